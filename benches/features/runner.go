// The Go binding's runner. driver.py states the protocol.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"shoshi"
)

var formats = map[string]shoshi.Format{
	"jsonl": shoshi.JSONL, "csl": shoshi.CSL, "bibtex": shoshi.BibTeX, "biblatex": shoshi.BibLaTeX,
	"ris": shoshi.RIS, "tei": shoshi.TEI, "jats": shoshi.JATS, "csv": shoshi.CSV,
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func parse(model *shoshi.Model, batch []string, options ...shoshi.Option) (spans int) {
	if len(batch) == 1 {
		return len(must(model.Parse(batch[0], options...)).Spans)
	}
	for _, parse := range must(model.ParseBatch(batch, options...)) {
		spans += len(parse.Spans)
	}
	return spans
}

func worker(job, file string) func(batch []string) int {
	model := must(shoshi.Default())
	if job == "parse" && file != "" {
		model = must(shoshi.Open(file, shoshi.Options{}))
	}
	list, extractor := must(model.NewBibliography()), must(model.NewExtractor())
	var index *shoshi.Index
	if job == "link" {
		index = must(shoshi.OpenIndex(file, shoshi.Options{}))
	}
	return func(batch []string) (count int) {
		switch job {
		case "open":
			opened := must(shoshi.Default())
			defer opened.Close()
			return parse(opened, batch)
		case "parse":
			return parse(model, batch)
		case "confidence":
			return parse(model, batch, shoshi.WithConfidence)
		case "extract":
			check(list.Clear())
			check(extractor.AddDocument(strings.Join(batch, "\n")))
			check(extractor.Take(list))
		case "read", "read-dedupe":
			check(list.Clear())
			for _, path := range batch {
				check(list.ReadFile(path, shoshi.AsPages))
			}
		default:
			check(list.Clear())
			check(list.Add(batch...))
		}
		if strings.HasSuffix(job, "dedupe") {
			check(list.Dedupe())
		}
		if format, ok := formats[job]; ok {
			if must(list.Export(format)) != "" {
				count++
			}
			return count
		}
		if index != nil {
			check(list.Link(index, shoshi.DefaultThreshold))
		}
		for _, reference := range must(list.References()) {
			if reference.Match != nil || index == nil && reference.Record != nil {
				count++
			}
		}
		return count
	}
}

func main() {
	lines := strings.Split(strings.TrimSuffix(string(must(os.ReadFile(os.Args[2]))), "\n"), "\n")
	do, size := worker(os.Args[1], os.Args[4]), must(strconv.Atoi(os.Args[3]))
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		count := 0
		for at := 0; at < len(lines); at += size {
			count += do(lines[at : at+size])
		}
		fmt.Println(count)
	}
}
