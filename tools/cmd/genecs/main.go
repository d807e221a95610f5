// Command genecs writes the queries and spawners of package ecs, one file for
// each number of components, from a single template.
//
//	genecs -dir ecs
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

const maxArity = 6

//go:embed arity.go.tmpl
var source string

// An arity is the template's input: the type parameters of one file.
type arity []string

// Each joins pattern over the type parameters, with commas. In pattern, $T is
// the parameter and $t is its name in lower case.
func (a arity) Each(pattern string) string {
	parts := make([]string, len(a))
	for i, name := range a {
		parts[i] = strings.NewReplacer("$T", name, "$t", strings.ToLower(name)).Replace(pattern)
	}
	return strings.Join(parts, ", ")
}

func main() {
	dir := flag.String("dir", ".", "the folder of package ecs")
	flag.Parse()
	if err := write(*dir); err != nil {
		fmt.Fprintln(os.Stderr, "genecs:", err)
		os.Exit(1)
	}
}

func write(dir string) error {
	files, err := generate()
	if err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the text of each file by its name.
func generate() (map[string][]byte, error) {
	tmpl, err := template.New("arity").Funcs(template.FuncMap{
		"lower":    strings.ToLower,
		"maxArity": func() int { return maxArity },
	}).Parse(source)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	var params arity
	for i := range maxArity {
		params = append(params, string(rune('A'+i)))
		name := fmt.Sprintf("arity%d_gen.go", len(params))
		var text bytes.Buffer
		if err := tmpl.Execute(&text, params); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if files[name], err = format.Source(text.Bytes()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}
