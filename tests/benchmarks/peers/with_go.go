// Go's own parser: `with_go LIST` parses each file that LIST names, and prints as harness.hpp does.
// It keeps no comments and resolves no names, since a tree of plyx has neither.
package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"log"
	"math"
	"os"
	"strings"
	"time"
)

func read(path string) []byte {
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	return text
}

func main() {
	var texts [][]byte
	for _, path := range strings.Split(string(read(os.Args[1])), "\n") {
		texts = append(texts, read(path))
	}
	declarations, best := 0, math.Inf(1)
	for run := 0; run < 3; run++ {
		declarations = 0
		start := time.Now()
		for _, text := range texts {
			file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
			if err != nil {
				log.Fatal(err)
			}
			declarations += len(file.Decls)
		}
		best = math.Min(best, time.Since(start).Seconds())
	}
	fmt.Println(declarations, best, 0)
}
