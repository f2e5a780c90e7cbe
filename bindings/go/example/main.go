// Prints the fields of a reference, then its BibTeX. Given a file, such as a PDF, it prints that file's references.
package main

import (
	"fmt"
	"log"
	"os"

	"shoshi"
)

const text = "𠮷田太郎, 髙橋花子: 𩸽の資源量の推定, 日本水産学会誌, Vol.77, No.3, pp.120-131 (2011)."

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	model, err := shoshi.Default()
	if err != nil {
		return err
	}
	defer model.Close()

	if len(os.Args) > 1 {
		return document(model, os.Args[1])
	}

	parse, err := model.Parse(text)
	if err != nil {
		return err
	}
	for _, span := range parse.Spans {
		fmt.Println(span.Label, span.Text)
	}

	references, err := model.NewBibliography(text)
	if err != nil {
		return err
	}
	defer references.Close()
	bibtex, err := references.Export(shoshi.BibTeX)
	fmt.Print(bibtex)
	return err
}

func document(model *shoshi.Model, path string) error {
	references, err := model.NewBibliography()
	if err != nil {
		return err
	}
	defer references.Close()
	if err := references.ReadFile(path, shoshi.AsPages); err != nil {
		return err
	}
	bibtex, err := references.Export(shoshi.BibTeX)
	fmt.Print(bibtex)
	return err
}
