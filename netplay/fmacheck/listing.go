package fmacheck

import (
	"regexp"
	"strconv"
	"strings"
)

// instruction matches a line of a listing from the compiler or assembler:
//
//	0x0004 00004 (/src/vector.go:12)	FMADDS	F0, F2, F1, F0
var instruction = regexp.MustCompile(`^\s+0x[0-9a-f]+ \d+ \((.+?):(\d+)[^\t]*\)\t(.+)`)

// abi matches what follows the name of a function.
var abi = regexp.MustCompile(`<\d+>$`)

// inexact lists the instructions whose results differ between machines.
var inexact = []struct {
	pattern *regexp.Regexp
	problem string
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
		regexp.MustCompile(`(?i)[\t$]math(/cmplx)?\.(arch)?(a?sin|a?cos|a?tan|[sx]atan|exp|log[^b]|pow[^1]|cbrt|hypot|erf|l?gamma|[jy][01n]\b|FMA)`),
		"differs between platforms; use the function in math32",
	},
	{
		regexp.MustCompile(`[\t$]math/rand(/v2)?\.(\(\*Rand\)\.)?(Norm|Exp)Float64`),
		"differs between platforms; make the distribution from uniform numbers, with math32",
	},
}

// read returns the findings in a listing, and how many instructions it has.
func read(listing string, skip *regexp.Regexp) (findings []Finding, instructions int) {
	function, skipped := "", false
	for line := range strings.Lines(listing) {
		if name, _, ok := strings.Cut(line, " STEXT"); ok {
			function = abi.ReplaceAllString(name, "")
			skipped = skip != nil && skip.MatchString(function)
		}
		match := instruction.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		instructions++
		for _, kind := range inexact {
			if code := match[3]; !skipped && kind.pattern.MatchString(code) {
				number, _ := strconv.Atoi(match[2]) // it is digits
				findings = append(findings, Finding{match[1], number, function, strings.ReplaceAll(code, "\t", " "), kind.problem})
			}
		}
	}
	return findings, instructions
}
