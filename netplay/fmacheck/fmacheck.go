// Package fmacheck names the lines of a program whose floating-point results differ between processors: fused
// multiply-adds (FMA), approximate reciprocals, and uses of functions such as [math.Sin]. Any of them can cause a desync.
//
//	func TestArithmeticIsPortable(t *testing.T) {
//		findings, err := fmacheck.Check(t.Context(), fmacheck.Options{}, ".")
//		if err != nil {
//			t.Fatal(err)
//		}
//		for _, f := range findings {
//			t.Error(f)
//		}
//	}
//
// It has the go command compile the packages, and reads their machine code, so it needs no such processor.
package fmacheck

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// Options say how to compile. The zero value suits a game.
type Options struct {
	Dir string   // in which the go command runs; "" means the working directory
	Env []string // added to its environment, as "GOFLAGS=-tags=demo"
	// Arch is "arm64", which "" means, or "amd64", compiled with GOAMD64=v3. Go fuses
	// more on arm64, so amd64 is needed only for files that are for it alone.
	Arch string
	// Skip passes over the functions whose names it matches, such as those that only draw. Nil skips none.
	Skip *regexp.Regexp
}

// Finding is a line whose result differs between processors.
type Finding struct {
	File        string
	Line        int    // of the call, if the code was inlined
	Function    string // as in "example.com/game.(*Ship).OnFixedUpdate"
	Instruction string
	Problem     string // with the way out
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d: %s %s", f.File, f.Line, f.Instruction, f.Problem)
}

// Check reads the Go and assembly of the packages that match the go command's patterns, for Linux with no cgo, and returns
// the findings by file and line. It reads neither their tests nor what they import, unless that is inlined, and generic
// code only where they instantiate it. It is an error if they do not compile, or have no code.
func Check(ctx context.Context, o Options, patterns ...string) ([]Finding, error) {
	if o.Arch = cmp.Or(o.Arch, "arm64"); o.Arch != "arm64" && o.Arch != "amd64" {
		return nil, fmt.Errorf("fmacheck: cannot read the code of %q; give arm64 or amd64", o.Arch)
	}
	// At level 2, inlined code is listed at the line of its call.
	listing, err := o.build(ctx, patterns, "-gcflags=-S=2", "-asmflags=-S")
	if err != nil {
		// Again, so that the error is not buried in a listing.
		out, _ := o.build(ctx, patterns)
		return nil, fmt.Errorf("fmacheck: the packages do not build for %s: %w: %s", o.Arch, err, strings.TrimSpace(out))
	}
	findings, instructions := read(listing, o.Skip)
	if instructions == 0 {
		return nil, fmt.Errorf("fmacheck: %s: there is no code for %s, so nothing was checked", cmp.Or(strings.Join(patterns, " "), "."), o.Arch)
	}
	// A game instantiates netplay's generic server and client, whose arithmetic is of clocks and never of the simulation.
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return strings.HasPrefix(f.Function, "github.com/ingot3d/ingot/netplay.") })
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Problem, b.Problem))
	}
	slices.SortStableFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 }), nil
}

// build keeps nothing, and returns what the tools printed.
func (o *Options) build(ctx context.Context, patterns []string, flags ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"build", "-buildvcs=false", "-race=false", "-o", os.DevNull}, flags, []string{"--"}, patterns)...)
	cmd.Dir = o.Dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"CGO_ENABLED=0", "GOOS=linux", "GOARCH=" + o.Arch, "GOAMD64=v3"}, o.Env)
	out, err := cmd.CombinedOutput()
	return string(out), err
}
