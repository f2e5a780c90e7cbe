module shoshi

go 1.19
