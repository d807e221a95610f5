package ldtk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"strings"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

// fields takes points to the middles of their cells in a grid.
func (r *reader) fields(records []fieldRecord, grid *tilemap.Grid) (all tilemap.Properties, err error) {
	for _, f := range records {
		p, err := r.field(f.Type, f.Value, grid)
		if err != nil {
			return nil, fmt.Errorf("field %.80q: %w", f.Identifier, err)
		}
		p.Name = f.Identifier
		all = append(all, p)
	}
	return all, nil
}

func (r *reader) field(kind string, value json.RawMessage, grid *tilemap.Grid) (p tilemap.Property, err error) {
	item, isArray := strings.CutPrefix(kind, "Array<")
	if !isArray || string(value) == "null" {
		return r.value(kind, value, grid)
	}
	items, err := parse[[]json.RawMessage](kind, value)
	p.Kind = tilemap.List
	for i := 0; i < len(items) && err == nil; i++ {
		var one tilemap.Property
		one, err = r.value(strings.TrimSuffix(item, ">"), items[i], grid)
		p.Items = append(p.Items, one)
	}
	return p, err
}

func parse[T any](kind string, value json.RawMessage) (v T, err error) {
	if json.Unmarshal(value, &v) != nil {
		err = fmt.Errorf("%.40q is no %.40s", value, kind)
	}
	return v, err
}

func (r *reader) value(kind string, value json.RawMessage, grid *tilemap.Grid) (p tilemap.Property, err error) {
	if err := r.SpendValues(1); err != nil || len(value) == 0 || string(value) == "null" {
		return p, err
	}
	switch {
	case kind == "Int" || kind == "Float":
		p.Kind = tilemap.Number
		p.Number, err = parse[float64](kind, value)
	case kind == "Bool":
		var set bool
		if set, err = parse[bool](kind, value); set {
			p.Number = 1
		}
		p.Kind = tilemap.Bool
	case kind == "Point":
		at, err := parse[struct{ CX, CY int32 }](kind, value)
		return tilemap.Property{Kind: tilemap.Point, Point: grid.Box(image.Pt(int(at.CX), int(at.CY))).Center()}, err
	case kind == "EntityRef":
		to, err := parse[struct{ EntityIID string }](kind, value)
		return tilemap.Property{Kind: tilemap.Reference, Text: to.EntityIID}, err
	case kind == "Tile":
		at, err := parse[rectRecord](kind, value)
		c, refused := r.cell(at)
		return tilemap.Property{Kind: tilemap.Number, Number: float64(c)}, cmp.Or(err, refused)
	case value[0] == '"':
		return r.text(kind, value)
	default:
		r.Warn(fmt.Sprintf("fields of type %.40q are not supported, and are null", kind))
	}
	return p, err
}

func (r *reader) text(kind string, value json.RawMessage) (tilemap.Property, error) {
	text, err := parse[string](kind, value)
	switch kind {
	case "Color":
		color, wrong := files.ParseColor(text, math32.Color4{})
		return tilemap.Property{Kind: tilemap.Color, Color: color}, cmp.Or(err, wrong)
	case "FilePath":
		return tilemap.Property{Kind: tilemap.File, Text: r.FromMap(r.file, text)}, err
	}
	return tilemap.Property{Kind: tilemap.String, Text: text}, err
}
