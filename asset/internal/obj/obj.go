package obj

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
)

// File is the contents of an OBJ file. Every index in it is in range.
type File struct {
	Positions []math32.Vector3
	Colors    []math32.Vector3 // as written; empty, or one for each position with X < 0 for none
	UVs       []math32.Vector2 // as written, with V up
	Normals   []math32.Vector3

	Parts     []*Part  // in order of first use
	Libraries []string // the text of each mtllib
	Ignored   []string // the first few unknown keywords
}

// Kind is the statement that an element came from.
type Kind uint8

// The kinds of element.
const (
	Face Kind = iota
	Line
	Point
)

// Key is what the elements of a part have in common.
type Key struct {
	Object, Material string
	Kind             Kind
}

// Part is the elements that can be drawn together.
type Part struct {
	Key

	Elements []Element
	Corners  []Corner // those of each element in turn
}

// Element is a polygon, a chain of lines or a list of points.
type Element struct {
	Line, Corners int
	Smoothing     uint32 // the group; 0 for flat
}

// Corner holds indices that count from 0, or None.
type Corner struct{ Position, UV, Normal int32 }

// None is the index of an attribute that a corner lacks.
const None = -1

type parser struct {
	File

	budget           *source.Budget
	object, material string
	hasObjects       bool // so groups do not divide the model
	smoothing        uint32
	parts            map[Key]*Part
	current          [Point + 1]*Part // nil until looked up
}

// Parse reads a file. It tells advance of the bytes consumed, and stops if that fails.
func Parse(data []byte, budget *source.Budget, advance func(n int) error) (*File, error) {
	// The shortest statements store several times their text; usual ones, less than it.
	const bytesPerByte, reportEvery = 6, 1 << 16
	if err := budget.Spend(bytesPerByte * int64(len(data))); err != nil {
		return nil, err
	}
	p, unreported := &parser{budget: budget, parts: map[Key]*Part{}}, 0
	err := eachStatement(data, func(s statement) error {
		if unreported += s.size; unreported >= reportEvery {
			if err := advance(unreported); err != nil {
				return err
			}
			unreported = 0
		}
		return p.read(s)
	})
	if err != nil {
		return nil, err
	}
	return &p.File, p.finish()
}

func (p *parser) read(s statement) error {
	var v [7]float32
	switch s.keyword {
	case "v":
		n, err := s.numbers(v[:], 3)
		if p.Positions = append(p.Positions, math32.Vec3(v[0], v[1], v[2])); n >= 6 {
			p.padColors(len(p.Positions) - 1)
			p.Colors = append(p.Colors, math32.Vec3(v[3], v[4], v[5]).Max(math32.Vector3{}))
		}
		return err
	case "vt":
		_, err := s.withoutNaN().numbers(v[:2], 1)
		p.UVs = append(p.UVs, math32.Vec2(v[0], v[1]))
		return err
	case "vn":
		_, err := s.withoutNaN().numbers(v[:3], 3)
		p.Normals = append(p.Normals, math32.Vec3(v[0], v[1], v[2]))
		return err
	case "f", "fo":
		return p.readElement(s, Face)
	case "l":
		return p.readElement(s, Line)
	case "p":
		return p.readElement(s, Point)
	case "o", "g":
		if p.hasObjects = p.hasObjects || s.keyword == "o"; s.keyword == "o" || !p.hasObjects {
			p.object = name(s.rest)
			clear(p.current[:])
		}
	case "usemtl":
		p.material = name(s.rest)
		clear(p.current[:])
	case "mtllib":
		p.Libraries = append(p.Libraries, name(s.rest))
	case "s":
		word, _ := cutWord(s.values())
		group, _ := strconv.ParseUint(word, 10, 32)
		if p.smoothing = uint32(group); strings.EqualFold(word, "on") {
			p.smoothing = 1
		}
	default:
		if len(p.Ignored) < 8 && !slices.Contains(p.Ignored, s.keyword) {
			p.Ignored = append(p.Ignored, s.keyword)
		}
	}
	return nil
}

func (p *parser) padColors(length int) {
	for len(p.Colors) < length {
		p.Colors = append(p.Colors, math32.Vec3(-1, 0, 0))
	}
}

func (p *parser) part(kind Kind) (*Part, error) {
	if p.current[kind] == nil {
		key := Key{p.object, p.material, kind}
		// A part becomes a mesh, and perhaps a node and a material.
		const partBytes = 1536
		cost := int64(len(key.Object) + len(key.Material))
		if p.parts[key] == nil {
			cost += partBytes
			p.parts[key] = &Part{Key: key}
			p.Parts = append(p.Parts, p.parts[key])
		}
		if err := p.budget.Expand(cost); err != nil {
			return nil, err
		}
		p.current[kind] = p.parts[key]
	}
	return p.current[kind], nil
}

func (p *parser) readElement(s statement, kind Kind) error {
	part, err := p.part(kind)
	if err != nil {
		return err
	}
	e := Element{Line: s.line, Smoothing: p.smoothing}
	for word, rest := cutWord(s.values()); word != ""; word, rest = cutWord(rest) {
		position, after, _ := strings.Cut(word, "/")
		uv, normal, _ := strings.Cut(after, "/")
		c, ok := Corner{}, [3]bool{}
		c.Position, ok[0] = index(position, len(p.Positions))
		c.UV, ok[1] = index(uv, len(p.UVs))
		c.Normal, ok[2] = index(normal, len(p.Normals))
		if ok != [3]bool{true, true, true} || c.Position == None {
			return fmt.Errorf("%s: %.40q is not a corner such as 7, 7/2, 7//3 or 7/2/3, with indices that count from 1, or back from -1 over those read so far", s.keyword, word)
		}
		part.Corners, e.Corners = append(part.Corners, c), e.Corners+1
	}
	if least := 3 - int(kind); e.Corners < least {
		return fmt.Errorf("%s has %d corners where %d are needed", s.keyword, e.Corners, least)
	}
	part.Elements = append(part.Elements, e)
	return nil
}

// index resolves a negative index against the count so far. Some exporters write
// 0 for an attribute that is absent.
func index(word string, count int) (i int32, ok bool) {
	if word == "" {
		return None, true
	}
	n, err := strconv.ParseInt(word, 10, 32)
	if n < 0 {
		return int32(n + int64(count)), err == nil && n+int64(count) >= 0
	}
	return int32(n - 1), err == nil
}

// finish checks the indices, which may have pointed ahead. A file with vertices
// alone is a cloud of points.
func (p *parser) finish() error {
	if len(p.Positions) == 0 && len(p.Parts) == 0 {
		return errors.New("it has no vertices, so is not an OBJ model")
	}
	if len(p.Colors) > 0 {
		p.padColors(len(p.Positions))
	}
	if len(p.Parts) == 0 {
		cloud := &Part{Key: Key{p.object, p.material, Point}, Elements: []Element{{Corners: len(p.Positions)}}}
		for i := range p.Positions {
			cloud.Corners = append(cloud.Corners, Corner{int32(i), None, None})
		}
		p.Parts = []*Part{cloud}
	}
	for _, part := range p.Parts {
		for e, corners := range part.All {
			for _, c := range corners {
				switch {
				case int(c.Position) >= len(p.Positions):
					return fmt.Errorf("line %d: index %d is past the %d vertices", e.Line, c.Position+1, len(p.Positions))
				case int(c.UV) >= len(p.UVs):
					return fmt.Errorf("line %d: index %d is past the %d texture coordinates", e.Line, c.UV+1, len(p.UVs))
				case int(c.Normal) >= len(p.Normals):
					return fmt.Errorf("line %d: index %d is past the %d normals", e.Line, c.Normal+1, len(p.Normals))
				}
			}
		}
	}
	return nil
}

// All yields each element with its corners.
func (p *Part) All(yield func(Element, []Corner) bool) {
	corners := p.Corners
	for _, e := range p.Elements {
		if !yield(e, corners[:e.Corners]) {
			return
		}
		corners = corners[e.Corners:]
	}
}
