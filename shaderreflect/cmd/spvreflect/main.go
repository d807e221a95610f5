// Spvreflect prints the interface of a SPIR-V module.
//
//	spvreflect [-json] [-entry NAME] FILE
//
// FILE is a compiled module, or - for standard input. With -json the output has
// the form of spirv-cross --reflect. The exit status is 1 if the module cannot
// be read, and 2 if the command line is wrong.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/ingot3d/ingot/shaderreflect"
)

// readLimit is past the largest module that Parse takes, so an endless input is refused too.
const readLimit = 1<<28 + 4

const usage = `usage: spvreflect [-json] [-entry NAME] FILE

Prints the interface of a SPIR-V module. A FILE of - is standard input.

  -json        print JSON in the form of spirv-cross --reflect
  -entry NAME  describe only the entry points with this name
`

type options struct {
	file, entry string
	json        bool
}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	o, err := parseArgs(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, _ = io.WriteString(stdout, usage)
		return 0
	case err != nil:
		_, _ = fmt.Fprintf(stderr, "spvreflect: %v\n%s", err, usage)
		return 2
	}
	if err := describe(o, stdin, stdout); err != nil {
		_, _ = fmt.Fprintf(stderr, "spvreflect: %s: %v\n", o.file, err)
		return 1
	}
	return 0
}

// parseArgs takes flags on either side of the file.
func parseArgs(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("spvreflect", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.json, "json", false, "")
	flags.StringVar(&o.entry, "entry", "", "")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() == 0 {
		return o, errors.New("no file given")
	}
	o.file = flags.Arg(0)
	if err := flags.Parse(flags.Args()[1:]); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, errors.New("more than one file given")
	}
	return o, nil
}

func describe(o options, stdin io.Reader, stdout io.Writer) error {
	code, err := read(o.file, stdin)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	} else if err != nil {
		return err
	}
	m, err := shaderreflect.Parse(code)
	if err != nil {
		return err
	}
	if o.entry != "" {
		if m, err = withOnlyEntry(m, o.entry); err != nil {
			return err
		}
	}
	if o.json {
		return writeJSON(stdout, m)
	}
	return writeText(stdout, m)
}

func read(name string, stdin io.Reader) ([]byte, error) {
	if name == "-" {
		return io.ReadAll(io.LimitReader(stdin, readLimit))
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, readLimit))
}

func withOnlyEntry(m *shaderreflect.Module, name string) (*shaderreflect.Module, error) {
	only := *m
	only.EntryPoints = nil
	var names []string
	for _, e := range m.EntryPoints {
		if names = append(names, e.Name); e.Name == name {
			only.EntryPoints = append(only.EntryPoints, e)
		}
	}
	if only.EntryPoints == nil {
		return nil, fmt.Errorf("no entry point %q; the module has %q", name, slices.Compact(names))
	}
	return &only, nil
}
