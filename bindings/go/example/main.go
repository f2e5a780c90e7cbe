// Prints the fields of a reference, then its BibTeX.
package main

import (
	"fmt"
	"log"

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
