package material

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/material/internal/glsl"
	"github.com/ingot3d/ingot/math32/opt"
)

// Hint is what the GLSL says about a parameter beyond its type.
type Hint struct {
	// Default holds the numbers of @default, as written.
	Default []float64
	// Texture is what stands in for a texture that is not set: "white", or by
	// @default "black", "transparent" or "normal" (a flat normal map).
	Texture string
	// Min and Max come from @range. They are for editors: values are not clamped.
	Min, Max opt.Value[float64]
	Color    bool // from @color
	Bool     bool // declared as bool or bvec, which SPIR-V stores as uint

	pos glsl.Pos
}

var (
	annotationWords = []string{"default", "range", "color", "colour"}
	textureWords    = []string{"white", "black", "transparent", "normal"}

	annotation  = regexp.MustCompile(`(?:^|[\s*/,;)])@(\w+)`)
	constructor = regexp.MustCompile(`\w+(?:\[\d*\])*\s*\(|[(),{}]`)
)

// hintKey is a global's name, or a member's after that of its block or struct.
func hintKey(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}

// hintsOf gathers the annotations of all stages and variants, which must not contradict each other.
func hintsOf(units []*glsl.Unit) (map[string]Hint, error) {
	hints := map[string]Hint{}
	for _, u := range units {
		for _, n := range u.Scan.Strays {
			// A comment that opens with an annotation was meant as one; prose may mention them.
			if m := annotation.FindStringSubmatch(n.Text); m != nil && slices.Contains(annotationWords, m[1]) &&
				strings.HasPrefix(strings.TrimLeft(n.Text, " \t*/"), "@") {
				return nil, errorAt(n.Pos, "@%s is beside no parameter; put it after a block's member or a texture, or on the line above", m[1])
			}
		}
		for _, d := range u.Scan.Declarations {
			if len(d.Notes) == 0 && !d.Bool {
				continue
			}
			key := hintKey(d.Owner, d.Name)
			h := hints[key]
			h.Bool = d.Bool
			for _, n := range d.Notes {
				if err := h.annotate(n, d.Owner == ""); err != nil {
					return nil, errorAt(n.Pos, "%s: %w", d.Name, err)
				}
			}
			hints[key] = h
		}
	}
	return hints, nil
}

func (h *Hint) annotate(n glsl.Note, texture bool) error {
	matches := annotation.FindAllStringSubmatchIndex(n.Text, -1)
	for i, m := range matches {
		word, rest := strings.ToLower(n.Text[m[2]:m[3]]), n.Text[m[3]:]
		if i+1 < len(matches) {
			rest = n.Text[m[3]:matches[i+1][2]]
		}
		var err error
		switch meant, near := suggest.Closest(word, annotationWords); {
		case word == "srgb" && texture:
			err = fmt.Errorf("unknown annotation @srgb; a texture marked @color is decoded from sRGB")
		case !near:
			continue // another tool's, such as @brief
		case meant != word:
			err = fmt.Errorf("unknown annotation @%s; did you mean @%s?", word, meant)
		case word == "default":
			err = h.setDefault(rest)
		case word == "range":
			err = h.setRange(rest)
		default:
			h.Color = true
		}
		if err != nil {
			return err
		}
		h.pos = n.Pos
	}
	return nil
}

func (h *Hint) setDefault(text string) error {
	words, err := arguments("default", text)
	if err != nil {
		return err
	}
	var next Hint
	if first := strings.ToLower(words[0]); len(words) == 1 && glsl.IsIdentifier(first) && first != "true" && first != "false" {
		if next.Texture = first; !slices.Contains(textureWords, first) {
			return fmt.Errorf("@default(%s) is neither a number nor a texture; %s", words[0], suggest.Advice(first, textureWords))
		}
	} else if next.Default, err = numbers(words); err != nil {
		return err
	}
	if (h.Default != nil || h.Texture != "") && (h.Texture != next.Texture || !slices.Equal(h.Default, next.Default)) {
		return fmt.Errorf("this @default contradicts the one at %s; keep one", h.pos)
	}
	h.Default, h.Texture = next.Default, next.Texture
	return nil
}

func (h *Hint) setRange(text string) error {
	words, err := arguments("range", text)
	if err != nil {
		return err
	}
	ends, err := numbers(words)
	switch {
	case err != nil:
		return err
	case len(ends) != 2 || ends[0] > ends[1]:
		return fmt.Errorf("@range takes the least and the greatest value, such as @range(0, 1)")
	case !setOnce(&h.Min, ends[0]) || !setOnce(&h.Max, ends[1]):
		return fmt.Errorf("this @range contradicts the one at %s; keep one", h.pos)
	}
	return nil
}

// arguments returns the words within the brackets that text starts with, without constructors such as vec3.
func arguments(name, text string) ([]string, error) {
	text = strings.TrimSpace(text)
	depth := 0
	for i := 0; i < len(text) && text[0] == '('; i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth > 0 {
			continue
		}
		if words := strings.Fields(constructor.ReplaceAllString(text[:i], " ")); len(words) > 0 {
			return words, nil
		}
		break
	}
	return nil, fmt.Errorf("@%s needs its values in brackets, such as @%[1]s(0, 1)", name)
}

func numbers(words []string) ([]float64, error) {
	values := make([]float64, len(words))
	for i, word := range words {
		word = strings.ToLower(word)
		var err error
		switch hex, isHex := strings.CutPrefix(strings.TrimSuffix(word, "u"), "0x"); {
		case word == "true":
			values[i] = 1
		case word == "false":
		case isHex:
			var n uint64
			n, err = strconv.ParseUint(hex, 16, 32)
			values[i] = float64(n)
		default:
			values[i], err = strconv.ParseFloat(strings.TrimRight(word, "lfu"), 64)
		}
		if err != nil || math.IsNaN(values[i]) || math.IsInf(values[i], 0) {
			return nil, fmt.Errorf("%q is not a number; annotations take literals, not macros or expressions", words[i])
		}
	}
	return values, nil
}
