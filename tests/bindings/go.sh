#!/usr/bin/env bash
# go.sh PREFIX GO_FLAGS...
# Runs the Go binding's tests with the `go` on the path, and its example as a module outside the checkout.
source tests/bindings/fixtures.sh

# Go's cache sees neither pkg-config's answer nor the header, but it does see this.
CGO_CPPFLAGS=-DSHOSHI_INSTALLATION=$(cat - "$prefix/include/shoshi.h" <<<"$prefix" | cksum | tr -d ' ')
export CGO_CPPFLAGS
go version
(cd bindings/go && go test "${@:2}" -count=1 .)

cd "$scratch"
cp -r "$root/bindings/go" module
mkdir user
cp module/example/main.go user
cd user
quietly go mod init user
go mod edit -require shoshi@v0.0.0 -replace shoshi=../module
prints '^@article' go run "${@:2}" .
prints '^@article' go run "${@:2}" . ../paper.pdf
