package shoshi_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"shoshi"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// fixture names a file in the folder that tests/bindings/run.sh prepares.
func fixture(name string) string { return filepath.Join(os.Getenv("SHOSHI_FIXTURES"), name) }

func lines(path string) []string {
	return strings.Split(strings.TrimSuffix(string(must(os.ReadFile(path))), "\n"), "\n")
}

// fromC returns the references, and the spans that C found in each.
func fromC() (texts, spans []string) {
	for _, line := range lines(fixture("spans.txt")) {
		found, text, _ := strings.Cut(line, "\t")
		texts, spans = append(texts, text), append(spans, found)
	}
	return texts, spans
}

func describe(spans []shoshi.Span) (all string) {
	for _, span := range spans {
		all += fmt.Sprintf("%v:%d:%d ", span.Label, span.Start, span.End)
	}
	return all
}

func TestSpansAreThoseOfC(t *testing.T) {
	model := must(shoshi.Default())
	texts, spans := fromC()
	var many []string
	for i := 0; i < 30; i++ {
		many = append(many, texts...)
	}
	for i, parse := range must(model.ParseBatch(many)) {
		equal(t, describe(parse.Spans), spans[i%len(texts)])
		equal(t, must(model.Parse(many[i])), parse)
	}
	equal(t, must(model.Parse(texts[1])).Spans[0].Text, "𠮷田太郎")
}

func TestARefusedReferenceFailsAlone(t *testing.T) {
	texts, _ := fromC()
	model := must(shoshi.Default())
	parses := must(model.ParseBatch([]string{"\xff", strings.Repeat("田", 9000), texts[0]}, shoshi.WithConfidence))
	equal(t, errors.Is(parses[0].Err, shoshi.ErrEncoding), true)
	equal(t, errors.Is(parses[1].Err, shoshi.ErrLimit), true)
	equal(t, parses[2].Confidence > 0, true)
	equal(t, len(must(model.ParseBatch([]string{""}))[0].Spans), 0)
}

func TestABadFileIsNamed(t *testing.T) {
	_, err := shoshi.Open("missing.model", shoshi.Options{})
	equal(t, errors.Is(err, fs.ErrNotExist) && strings.Contains(err.Error(), "missing.model"), true)
	_, err = shoshi.OpenIndex(fixture("page.txt"), shoshi.Options{Copy: true})
	equal(t, errors.Is(err, shoshi.ErrForeign), true)
}

func TestRecordsAndExports(t *testing.T) {
	texts, _ := fromC()
	list := must(must(shoshi.Default()).NewBibliography(texts[0], "Ibid., p. 380.", "\xff"))
	references := must(list.References())
	record := references[0].Record
	equal(t, []any{record.Authors.List[0].Family, record.Issued.Year, record.Pages}, []any{"Codd", 1970, "377-387"})
	equal(t, references[1].Record.Title, record.Title)
	equal(t, references[2].Record == nil && references[2].Refusal != "", true)
	equal(t, strings.HasPrefix(must(list.Export(shoshi.BibTeX)), "@article"), true)
}

func TestExtractingAndLinking(t *testing.T) {
	model := must(shoshi.Default())
	extractor, list := must(model.NewExtractor()), must(model.NewBibliography())
	page := lines(fixture("page.txt"))
	equal(t, extractor.AddDocument(strings.Join(page, "\n")), nil)
	for i, line := range page {
		text, top := strings.TrimSpace(line), float32(12*i)
		box := shoshi.Box{Left: float32(6 * (len(line) - len(text))), Top: top, Right: float32(6 * len(line)), Bottom: top + 10}
		equal(t, extractor.AddLine(text, &box), nil)
	}
	equal(t, extractor.Finish(), nil)
	equal(t, extractor.Take(list), nil)
	equal(t, list.Link(must(shoshi.OpenIndex(fixture("catalogue.index"), shoshi.Options{})), shoshi.DefaultThreshold), nil)

	references := must(list.References())
	equal(t, len(references), 8)
	equal(t, references[0].Match.Record.DOI, "10.1145/362384.362685")
	equal(t, references[2].Match == nil, true)
	place := references[4].Places[0]
	equal(t, []any{place.Span, place.Line, place.Box.Top}, []any{shoshi.Whole, 7, float32(84)})
	equal(t, strings.Contains(must(list.ExportCorrected(shoshi.RIS)), "10.1145"), true)
}

func TestExportsAreReadAndDeduplicated(t *testing.T) {
	texts, _ := fromC()
	list := must(must(shoshi.Default()).NewBibliography())
	equal(t, list.ReadFile(fixture("export.ris"), shoshi.AsPages), nil)
	equal(t, list.Read([]byte(texts[0]+"\n"+texts[1]), shoshi.AsLines), nil)
	equal(t, list.Read(nil, shoshi.AsPages), nil)
	first := must(list.References())[0]
	equal(t, []any{first.ID, first.File, first.Line, first.Cluster}, []any{"codd70", fixture("export.ris"), 1, shoshi.NoCluster})
	equal(t, []string{first.Record.Volume, first.Record.Keywords}, []string{"13", "databases; relations"})
	equal(t, list.Dedupe(), nil)
	var clusters []int
	for _, reference := range must(list.References()) {
		clusters = append(clusters, reference.Cluster)
	}
	equal(t, clusters, []int{0, 1, 0, 2})
	equal(t, list.Unique(), nil)
	equal(t, len(must(list.References())), 3)
}

func TestBytesInAnotherEncoding(t *testing.T) {
	list := must(must(shoshi.Default()).NewBibliography())
	equal(t, list.SetEncoding("windows-1252"), nil)
	equal(t, list.Read([]byte("Caf\xe9"), shoshi.AsLines), nil)
	equal(t, must(list.References())[0].Text, "Café")
}

func TestAnIndexIsBuilt(t *testing.T) {
	bad, index := filepath.Join(t.TempDir(), "bad.ris"), filepath.Join(t.TempDir(), "書誌.index")
	equal(t, os.WriteFile(bad, []byte("TY  - JOUR\nER  - \n"), 0o600), nil)
	skipped := must(shoshi.BuildIndex([]string{fixture("export.ris"), bad}, index))
	equal(t, skipped.Records == 1 && strings.Contains(skipped.First, "bad.ris:1"), true)
	equal(t, must(shoshi.OpenIndex(index, shoshi.Options{})).Close(), nil)
	_, err := shoshi.BuildIndex(nil, index)
	equal(t, errors.Is(err, shoshi.ErrInvalid), true)
}

func TestAListModelOfOnesOwn(t *testing.T) {
	model := must(shoshi.Default())
	list := must(must(model.WithLists(fixture("lists.model"))).NewBibliography())
	equal(t, list.ReadFile(fixture("page.txt"), shoshi.AsPages), nil)
	equal(t, len(must(list.References())), 4)
	_, err := model.WithLists(fixture("page.txt"))
	equal(t, errors.Is(err, shoshi.ErrForeign), true)
}

func TestGoroutinesShareEverythingUntilItCloses(t *testing.T) {
	texts, spans := fromC()
	model := must(shoshi.Default())
	list, index := must(model.NewBibliography(texts...)), must(shoshi.OpenIndex(fixture("catalogue.index"), shoshi.Options{}))
	var warm, done sync.WaitGroup
	for i := 0; i < 32; i++ {
		warm.Add(1)
		done.Add(1)
		go func() {
			defer done.Done()
			equal(t, list.Link(index, shoshi.DefaultThreshold), nil)
			equal(t, must(list.References())[1].Match.ID, "yoshida")
			equal(t, describe(must(model.Parse(texts[1])).Spans), spans[1])
			warm.Done()
			parses, err := model.ParseBatch(texts)
			for ; err == nil; parses, err = model.ParseBatch(texts) {
				equal(t, describe(parses[1].Spans), spans[1])
			}
			equal(t, err, shoshi.ErrClosed)
		}()
	}
	warm.Wait()
	model.Close()
	done.Wait()

	equal(t, list.Add(texts[0]), nil)
	index.Close()
	equal(t, list.Link(index, shoshi.DefaultThreshold), shoshi.ErrClosed)
	equal(t, []error{list.Close(), list.Close(), list.Clear()}, []error{nil, nil, shoshi.ErrClosed})
}
