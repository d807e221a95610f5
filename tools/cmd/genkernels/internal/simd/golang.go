package simd

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

var goFormats = map[op]string{
	opAdd: "(%s + %s)", opSub: "(%s - %s)", opMul: "float32(%s * %s)", opDiv: "(%s / %s)",
	opMin: "math32.Min(%s, %s)", opMax: "math32.Max(%s, %s)", opSqrt: "math32.Sqrt(%s)",
	opAbs: "math32.Abs(%s)", opNeg: "(-%s)", opCopysign: "math32.Copysign(1, %s)",
	opLess: "(%s < %s)", opAnd: "(%s && %s)", opOr: "(%s || %s)", opSelect: "pick(%s, %s, %s)",
	opKeepIndex: "pick(%s, %s, 0)",
}

// maxInline is the longest expression that is written into its only user.
const maxInline = 70

type goWriter struct {
	w       io.Writer
	text    map[*node]string
	records map[*Record]string
	names   int
}

// WriteGo writes the kernel as a Go function that visits one lane at a time.
func (k *Kernel) WriteGo(w io.Writer, name string) {
	g := goWriter{w: w, text: map[*node]string{}, records: map[*Record]string{}}
	g.line("func %s%s {", name, k.Signature())
	g.line("for j := range blocks {")
	g.line("b := &blocks[j]")
	cleared := map[string]bool{}
	for _, n := range k.nodes {
		if n.op == opStoreBits && !cleared[n.path] {
			cleared[n.path] = true
			g.line("b.%s.Set = 0", n.path)
		}
	}
	g.line("for i := range Width {")
	for _, n := range k.nodes {
		if n.op < opStore {
			g.value(n)
		} else {
			g.effect(n)
		}
	}
	g.line("}\n}\n}\n")
}

func (g *goWriter) line(format string, args ...any) {
	_, _ = fmt.Fprintf(g.w, format+"\n", args...) // the writer is a buffer
}

func (g *goWriter) bind(expression string) string {
	g.names++
	name := "t" + strconv.Itoa(g.names)
	g.line("%s := %s", name, expression)
	return name
}

func (g *goWriter) value(n *node) {
	switch n.op {
	case opConst:
		// A variable, so that the compiler rounds where the assembly does.
		g.text[n] = g.bind("float32(" + strconv.FormatFloat(float64(n.value), 'g', -1, 32) + ")")
	case opParam:
		g.text[n] = "env." + n.path
	case opLoad:
		g.text[n] = g.bind("b." + n.path + "[i]")
	case opBeside:
		g.text[n] = g.bind("env." + strings.Replace(n.path, ".", "[j].", 1) + "[i]")
	case opGather:
		r := n.record
		if g.records[r] == "" {
			g.records[r] = g.bind(fmt.Sprintf("&env.%s[b.%s[i]]", r.array, r.index))
		}
		g.text[n] = g.bind(g.records[r] + "." + n.path)
	case opExceeds:
		g.text[n] = fmt.Sprintf("(%s > %d)", g.text[n.args[0]], int(n.value))
	default:
		args := make([]any, len(n.args))
		for i, arg := range n.args {
			args[i] = g.text[arg]
		}
		g.text[n] = fmt.Sprintf(goFormats[n.op], args...)
		if n.uses > 1 || len(g.text[n]) > maxInline {
			g.text[n] = g.bind(g.text[n])
		}
	}
}

func (g *goWriter) effect(n *node) {
	switch n.op {
	case opStore:
		g.line("b.%s[i] = %s", n.path, g.text[n.args[0]])
	case opStoreBits:
		g.line("b.%s.put(i, %s)", n.path, g.text[n.args[0]])
	case opSkip:
		g.line("if !%s {\ncontinue\n}", g.text[n.args[0]])
	case opLive:
		g.line("if b.%s[i] == 0 {\ncontinue\n}", n.path)
	default:
		g.line("if at := b.%s[i]; at > 0 {\nr := &env.%s[at]", n.record.index, n.record.array)
		for i, path := range n.paths {
			g.line("r.%s = %s", path, g.text[n.args[i]])
		}
		g.line("}")
	}
}
