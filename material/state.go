package material

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/material/internal/glsl"
	"github.com/ingot3d/ingot/math32/opt"
)

// State is the fixed-function part of a pipeline.
type State struct {
	Blend      Blend
	Cull       Cull
	DepthTest  Compare
	DepthWrite bool
}

// StateOverride changes some of a [State]. Unless something sets DepthWrite,
// depth is written exactly when blending is off.
type StateOverride struct {
	Blend      opt.Value[Blend]
	Cull       opt.Value[Cull]
	DepthTest  opt.Value[Compare]
	DepthWrite opt.Value[bool]
}

// Blend says how a fragment's colour s, with alpha a, joins the colour d already there.
type Blend uint8

// The blend modes.
const (
	BlendOff           Blend = iota // s
	BlendAlpha                      // s*a + d*(1-a)
	BlendPremultiplied              // s + d*(1-a)
	BlendAdd                        // s*a + d
	BlendMultiply                   // s*d
)

// Cull says which triangles are not drawn. Front faces wind anticlockwise.
type Cull uint8

// The cull modes.
const (
	CullBack Cull = iota
	CullFront
	CullNone
)

// Compare is a depth test, where less means nearer. A renderer with reversed depth mirrors it.
type Compare uint8

// The depth tests.
const (
	CompareLess Compare = iota
	CompareLessEqual
	CompareEqual
	CompareGreaterEqual
	CompareGreater
	CompareNotEqual
	CompareAlways
	CompareNever
)

var (
	blendWords   = []string{"off", "alpha", "premultiplied", "add", "multiply"}
	cullWords    = []string{"back", "front", "none"}
	compareWords = []string{"less", "lequal", "equal", "gequal", "greater", "notequal", "always", "never"}

	stateWords = map[string][]string{
		"blend": blendWords, "cull": cullWords, "depth": append([]string{"off", "write", "nowrite"}, compareWords...),
	}
)

// String returns the word for it in a pragma.
func (b Blend) String() string { return wordOf(blendWords, int(b)) }

// String returns the word for it in a pragma.
func (c Cull) String() string { return wordOf(cullWords, int(c)) }

// String returns the word for it in a pragma.
func (c Compare) String() string { return wordOf(compareWords, int(c)) }

func wordOf(words []string, i int) string {
	if i < len(words) {
		return words[i]
	}
	return strconv.Itoa(i)
}

// state applies o to base, and fills what neither sets with the defaults.
func (o StateOverride) state(base StateOverride) State {
	blend := o.Blend.Or(base.Blend.Or(BlendOff))
	return State{
		Blend:      blend,
		Cull:       o.Cull.Or(base.Cull.Or(CullBack)),
		DepthTest:  o.DepthTest.Or(base.DepthTest.Or(CompareLess)),
		DepthWrite: o.DepthWrite.Or(base.DepthWrite.Or(blend == BlendOff)),
	}
}

// settings spells o as pairs of a pragma and one word, which is how it is stored.
func (o StateOverride) settings() [][2]string {
	list := [][2]string{}
	if b, ok := o.Blend.Get(); ok {
		list = append(list, [2]string{"blend", b.String()})
	}
	if c, ok := o.Cull.Get(); ok {
		list = append(list, [2]string{"cull", c.String()})
	}
	if c, ok := o.DepthTest.Get(); ok {
		list = append(list, [2]string{"depth", c.String()})
	}
	if write, ok := o.DepthWrite.Get(); ok && write {
		list = append(list, [2]string{"depth", "write"})
	} else if ok {
		list = append(list, [2]string{"depth", "nowrite"})
	}
	return list
}

// set applies one word of a pragma. It reports whether the word is known, and
// whether it agrees with what was set before.
func (o *StateOverride) set(pragma, word string) (known, agrees bool) {
	switch pragma + " " + word {
	case "blend none":
		word = "off"
	case "cull off":
		word = "none"
	case "depth off":
		return true, setOnce(&o.DepthTest, CompareAlways) && setOnce(&o.DepthWrite, false)
	case "depth write", "depth nowrite":
		return true, setOnce(&o.DepthWrite, word == "write")
	}
	if i := slices.Index(blendWords, word); pragma == "blend" && i >= 0 {
		return true, setOnce(&o.Blend, Blend(i))
	}
	if i := slices.Index(cullWords, word); pragma == "cull" && i >= 0 {
		return true, setOnce(&o.Cull, Cull(i))
	}
	if i := slices.Index(compareWords, word); pragma == "depth" && i >= 0 {
		return true, setOnce(&o.DepthTest, Compare(i))
	}
	return false, false
}

func setOnce[T comparable](field *opt.Value[T], value T) bool {
	agrees := field.Or(value) == value
	*field = opt.Of(value)
	return agrees
}

// stateOf reads the pragmas of all the stages of one program.
func stateOf(pragmas []glsl.Pragma) (StateOverride, error) {
	var o StateOverride
	last := map[string]glsl.Pos{}
	for _, p := range pragmas {
		if len(p.Args) == 0 {
			return o, errorAt(p.Pos, "#pragma %s needs one of %s", p.Name, strings.Join(stateWords[p.Name], ", "))
		}
		for _, word := range p.Args {
			switch known, agrees := o.set(p.Name, word); {
			case !known:
				return o, errorAt(p.Pos, "#pragma %s has no mode %q; %s", p.Name, word, suggest.Advice(word, stateWords[p.Name]))
			case !agrees:
				return o, errorAt(p.Pos, "#pragma %s %s contradicts the one at %s; keep one", p.Name, word, last[p.Name])
			}
			last[p.Name] = p.Pos
		}
	}
	return o, nil
}
