package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// instruction matches a line of a listing from the compiler or assembler:
//
//	0x0004 00004 (/src/vector.go:12)	FMADDS	F0, F2, F1, F0
var instruction = regexp.MustCompile(`^\s+0x[0-9a-f]+ \d+ \((.+?:\d+)[^\t]*\)\t(.+)`)

// inexact lists the instructions whose results differ between machines.
var inexact = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{
		regexp.MustCompile(`^(V?FN?M(ADD|SUB)|VFML[AS])`),
		"is a fused multiply-add; write the product as float32(a*b) or float64(a*b)",
	},
	{
		regexp.MustCompile(`^V?(RCP|RSQRT|FRECP|FRSQRT)`),
		"is an approximate reciprocal; divide instead",
	},
	{
		regexp.MustCompile(`(?i)^(CALL|JMP)\tmath\.(arch)?(a?sin|a?cos|a?tan|satan|exp|log|pow[^1]|cbrt|hypot|erf|l?gamma|FMA)`),
		"differs between platforms; use the function in math32",
	},
}

// Arithmetic reads the machine code of the packages in some folders, from both Go
// and assembly, for instructions whose results differ between machines. It
// leaves out their commands and tests. Generic code is seen only where those
// packages instantiate it.
func Arithmetic(w *workspace.Workspace, t Target, folders ...string) []string {
	var breaches []string
	for _, folder := range folders {
		listing, err := t.listing(w, folder)
		if err != nil {
			breaches = append(breaches, err.Error())
			continue
		}
		found, read := findInexact(listing)
		if read == 0 {
			found = append(found, fmt.Sprintf("%s: the listing for %v has no instructions, so nothing was checked", folder, t))
		}
		breaches = append(breaches, found...)
	}
	slices.Sort(breaches)
	return slices.Compact(breaches)
}

func (t Target) listing(w *workspace.Workspace, folder string) (string, error) {
	packages, err := t.list(w, workspace.Prefix+folder+"/...")
	if err != nil {
		return "", err
	}
	packages = slices.DeleteFunc(packages, func(p string) bool { return strings.Contains(p+"/", "/cmd/") })
	if len(packages) == 0 {
		return "", nil
	}
	// A plain build first, so that a compile error is not buried in a listing.
	out, err := t.build(w, packages)
	if err == nil {
		out, err = t.build(w, packages, "-gcflags=-S", "-asmflags=-S")
	}
	if err != nil {
		return "", fmt.Errorf("%s: does not build for %v: %w: %s", folder, t, err, out)
	}
	return out, nil
}

// findInexact returns the breaches in a listing and how many instructions it read.
func findInexact(listing string) (breaches []string, read int) {
	for line := range strings.Lines(listing) {
		match := instruction.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		read++
		place, code := match[1], match[2]
		for _, kind := range inexact {
			if kind.pattern.MatchString(code) {
				breaches = append(breaches, fmt.Sprintf("%s: %s %s", place, strings.ReplaceAll(code, "\t", " "), kind.advice))
			}
		}
	}
	return breaches, read
}
