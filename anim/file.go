package anim

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/math32/opt"
)

// MaxFileBytes is the size of the largest graph file.
const MaxFileBytes = 4 << 20

const fileVersion = 1

type node = jsontree.Node

// ParseGraph reads a graph file, which the README describes, and checks it as [Graph.Check] does.
func ParseGraph(data []byte) (*Graph, error) {
	g, err := parseGraph(data)
	if at, ok := errors.AsType[*jsontree.Error](err); ok && at.Line > 0 {
		err = fmt.Errorf("line %d: %w", at.Line, err)
	}
	return g, err
}

func parseGraph(data []byte) (*Graph, error) {
	top, err := jsontree.ParseWithin(data, MaxFileBytes, 16)
	if err != nil {
		return nil, err
	}
	if err := top.Expect(jsontree.Object); err != nil {
		return nil, err
	}
	var version float32
	if v := top.Get("version"); v.Kind == jsontree.Absent {
		return nil, top.Errorf(`this is no graph file: it lacks "version": %d`, fileVersion)
	} else if err := number(&version)(v); err != nil || version != fileVersion {
		return nil, cmp.Or(err, v.Errorf("the graph is of version %v, and this build reads version %d", version, fileVersion))
	}
	g := &Graph{}
	err = object(
		field{"version", number(&version)},
		field{"parameters", named(&g.Parameters, readParameter)},
		field{"spaces", named(&g.Spaces, readSpace)},
		field{"layers", named(&g.Layers, readLayer)},
		field{"events", list(&g.Events, func(e *Event) reader {
			return object(field{"clip", text(&e.Clip)}, field{"name", text(&e.Name)}, field{"time", number(&e.Time)})
		})},
		field{"root", object(field{"bone", text(&g.Root.Bone)}, field{"rise", flag(&g.Root.Rise)}, field{"turn", flag(&g.Root.Turn)})},
	)(top)
	if err == nil {
		err = g.Check()
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}

func readParameter(p *Parameter, name string) reader {
	p.Name = name
	return object(field{"default", number(&p.Default)}, field{"trigger", flag(&p.Trigger)}, field{"smooth", number(&p.Smooth)})
}

func readSpace(s *BlendSpace, name string) reader {
	s.Name = name
	return object(field{"x", text(&s.X)}, field{"y", text(&s.Y)}, field{"points", list(&s.Points, func(p *Point) reader {
		return object(field{"play", text(&p.Play)}, field{"x", number(&p.At.X)}, field{"y", number(&p.At.Y)})
	})})
}

func readLayer(l *Layer, name string) reader {
	l.Name = name
	return object(
		field{"states", named(&l.States, readState)}, field{"transitions", list(&l.Transitions, readTransition)},
		field{"weight", optional(&l.Weight)}, field{"weightBy", text(&l.WeightBy)},
		field{"additive", flag(&l.Additive)}, field{"reference", text(&l.Reference)},
		field{"mask", each(jsontree.Object, func(bone node) error {
			var weight float32
			err := number(&weight)(bone)
			if l.Mask == nil {
				l.Mask = map[string]float32{}
			}
			l.Mask[bone.Key] = weight
			return err
		})},
	)
}

func readState(s *State, name string) reader {
	s.Name = name
	return object(field{"play", text(&s.Play)}, field{"once", flag(&s.Once)}, field{"speed", optional(&s.Speed)}, field{"speedBy", text(&s.SpeedBy)})
}

func readTransition(t *Transition) reader {
	return object(
		field{"from", text(&t.From)}, field{"to", text(&t.To)}, field{"when", list(&t.When, text)},
		field{"after", number(&t.After)}, field{"fade", number(&t.Fade)}, field{"match", flag(&t.Match)},
	)
}

// reader stores one value of the file.
type reader func(node) error

type field struct {
	key  string
	read reader
}

func expect(n node, kind jsontree.Kind) error {
	if n.Kind != kind && n.Key != "" {
		return n.Errorf("%.80q must be %v, not %v", n.Key, kind, n.Kind)
	}
	return n.Expect(kind)
}

func each(kind jsontree.Kind, read reader) reader {
	return func(n node) error {
		err := expect(n, kind)
		for i := 0; i < len(n.Items) && err == nil; i++ {
			err = read(n.Items[i])
		}
		return err
	}
}

func object(fields ...field) reader {
	return each(jsontree.Object, func(member node) error {
		var keys []string
		for _, f := range fields {
			if keys = append(keys, f.key); f.key == member.Key {
				return f.read(member)
			}
		}
		return member.Errorf("%w", unknown("key", member.Key, keys))
	})
}

func list[T any](to *[]T, read func(*T) reader) reader {
	return each(jsontree.Array, func(item node) error { return read(grow(to))(item) })
}

func named[T any](to *[]T, read func(*T, string) reader) reader {
	return each(jsontree.Object, func(member node) error { return read(grow(to), member.Key)(member) })
}

func grow[T any](list *[]T) *T {
	var zero T
	*list = append(*list, zero)
	return &(*list)[len(*list)-1]
}

func text(to *string) reader {
	return func(n node) error {
		*to = n.Text
		return expect(n, jsontree.String)
	}
}

func flag(to *bool) reader {
	return func(n node) error {
		*to = n.Text == "true"
		return expect(n, jsontree.Bool)
	}
}

func number(to *float32) reader {
	return func(n node) error {
		if err := expect(n, jsontree.Number); err != nil {
			return err
		}
		x, err := strconv.ParseFloat(n.Text, 32)
		if *to = float32(x); err != nil {
			return n.Errorf("%.80q is too large", n.Key)
		}
		return nil
	}
}

func optional(to *opt.Value[float32]) reader {
	return func(n node) error {
		var x float32
		err := number(&x)(n)
		*to = opt.Of(x)
		return err
	}
}
