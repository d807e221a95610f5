// Package shadergen is the body of a go generate command that compiles shaders
// for embedding, so that a shipped program needs no glslc. A renderer publishes
// such a command for its own includes and variants:
//
//	func main() { os.Exit(shadergen.Run(host, os.Args[1:], os.Stderr)) }
package shadergen

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ingot3d/ingot/internal/atomicfile"
	"github.com/ingot3d/ingot/material"
)

const usage = "arguments: [-o FILE] [-root DIR] [-D NAME=VALUE] [-glslc PATH] [-check] FILE.glsl..."

type settings struct {
	options      material.Options
	output, root string
	check        bool
}

// Run compiles each FILE.glsl in args to FILE.shader beside it, which
// [material.ParseShader] reads. It returns the exit status, after writing one line to
// stderr if that is not 0. The flags are:
//
//	-o FILE        write here instead; for one shader only
//	-root DIR      the folder that includes may not leave; by default the current
//	               one, or the shader's own if it lies outside that
//	-D NAME=VALUE  define a macro; -D NAME means 1
//	-glslc PATH    the compiler
//	-check         write nothing, and fail if a file is stale; needs no glslc
func Run(host *material.Host, args []string, stderr io.Writer) int {
	s := settings{options: material.Options{Host: host, Defines: map[string]string{}}}
	files, err := s.parse(args)
	if errors.Is(err, flag.ErrHelp) {
		_, _ = fmt.Fprintln(stderr, usage)
		return 0
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "%v; %s\n", err, usage)
		return 2
	}
	for _, file := range files {
		if err := s.generate(file); err != nil {
			_, _ = fmt.Fprintln(stderr, err)
			return 1
		}
	}
	return 0
}

// parse takes flags before, between and after the files.
func (s *settings) parse(args []string) (files []string, err error) {
	flags := flag.NewFlagSet("shadergen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&s.output, "o", "", "")
	flags.StringVar(&s.root, "root", "", "")
	flags.StringVar(&s.options.Compiler, "glslc", "", "")
	flags.BoolVar(&s.check, "check", false, "")
	flags.Func("D", "", func(define string) error {
		name, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			value = "1"
		}
		s.options.Defines[name] = value
		return nil
	})
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			break
		}
		files, args = append(files, expand(flags.Arg(0))...), flags.Args()[1:]
	}
	switch {
	case len(files) == 0:
		return nil, errors.New("no shader named")
	case len(files) > 1 && s.output != "":
		return nil, errors.New("-o takes one shader")
	}
	return files, nil
}

// expand matches a pattern such as *.glsl, since go generate runs no shell.
func expand(name string) []string {
	if _, err := os.Stat(name); err != nil {
		if matches, _ := filepath.Glob(name); len(matches) > 0 { // a bad pattern is just a name
			return matches
		}
	}
	return []string{name}
}

func (s *settings) generate(file string) error {
	root, name, err := s.locate(file)
	if err != nil {
		return err
	}
	output := s.output
	if output == "" {
		output = strings.TrimSuffix(file, filepath.Ext(file)) + ".shader"
	}
	if sameFile(file, output) {
		return fmt.Errorf("%s: the output would replace the source; name another with -o", file)
	}
	if s.check {
		digest, err := material.Digest(os.DirFS(root), name, s.options)
		if err != nil {
			return err
		}
		return check(output, digest)
	}
	shader, err := material.Compile(os.DirFS(root), name, s.options)
	if err != nil {
		return err
	}
	data, err := shader.MarshalBinary()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(output, data); err != nil {
		return fmt.Errorf("%s: cannot write the compiled shader: %w", output, err)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// locate returns the root for a file, and its name within that.
func (s *settings) locate(file string) (root, name string, err error) {
	if root, err = filepath.Abs(s.root); err != nil {
		return "", "", err
	}
	absolute, err := filepath.Abs(file)
	if err != nil {
		return "", "", err
	}
	switch name, err = filepath.Rel(root, absolute); {
	case err == nil && filepath.IsLocal(name):
		return root, filepath.ToSlash(name), nil
	case s.root == "":
		return filepath.Dir(absolute), filepath.Base(absolute), nil
	}
	return "", "", fmt.Errorf("%s: not inside -root %s", file, s.root)
}

func check(output, digest string) error {
	data, err := os.ReadFile(output)
	if err != nil {
		return fmt.Errorf("%w; run go generate", err)
	}
	stored, err := material.ParseShader(data)
	if err != nil {
		return fmt.Errorf("%s: %w", output, err)
	}
	if stored.Digest() != digest {
		return fmt.Errorf("%s: its source, includes or options have changed; run go generate", output)
	}
	return nil
}
