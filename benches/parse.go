// Prints references per CPU second through the Go binding, garbage collection included, for a file of one a line.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"strings"
	"syscall"

	"shoshi"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func seconds() float64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func main() {
	texts := strings.Split(strings.TrimSuffix(string(must(os.ReadFile(os.Args[1]))), "\n"), "\n")
	model, best := must(shoshi.Default()), 0.0
	const repeats = 5
	for pass := 0; pass < 10; pass++ {
		start := seconds()
		for i := 0; i < repeats; i++ {
			must(model.ParseBatch(texts))
		}
		best = math.Max(best, float64(repeats*len(texts))/(seconds()-start))
	}
	fmt.Printf("%.0f\n", best)
}
