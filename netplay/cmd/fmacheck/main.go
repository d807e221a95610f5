// Fmacheck names the lines of some packages whose floating-point results differ between processors.
//
//	fmacheck [-arch arm64|amd64] [-skip REGEXP] [PACKAGE...]
//
// It exits with 1 if there are any, and 2 if it cannot check. See package [fmacheck].
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"regexp"

	"github.com/ingot3d/ingot/netplay/fmacheck"
)

func main() {
	var o fmacheck.Options
	flag.StringVar(&o.Arch, "arch", "arm64", "the `processor` to compile for: arm64, or amd64 with GOAMD64=v3")
	flag.Func("skip", "pass over the functions whose names match a `regexp`", func(text string) (err error) {
		o.Skip, err = regexp.Compile(text)
		return err
	})
	flag.Parse()
	findings, err := fmacheck.Check(context.Background(), o, flag.Args()...)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	for _, f := range findings {
		fmt.Println(f)
	}
	if len(findings) > 0 {
		os.Exit(1)
	}
}
