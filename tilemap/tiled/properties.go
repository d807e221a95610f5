package tiled

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

func (r *reader) properties(file string, records []propertyRecord, depth int) (all tilemap.Properties, err error) {
	if depth > files.MaxDepth {
		return nil, fmt.Errorf("its properties are over %d deep", files.MaxDepth)
	} else if err := r.SpendValues(len(records)); err != nil {
		return nil, err
	}
	for _, record := range records {
		p, err := r.property(file, &record, depth)
		if err != nil && depth == 0 {
			err = fmt.Errorf("property %.80q: %w", record.Name, err)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	if p := all.Get(tilemap.CollisionProperty); p.Kind == tilemap.String && depth == 0 {
		if err := new(tilemap.Collision).UnmarshalText([]byte(p.Text)); err != nil {
			r.Warn(fmt.Sprintf("property %q: %v", p.Name, err))
		}
	}
	return all, nil
}

func (r *reader) property(file string, record *propertyRecord, depth int) (p tilemap.Property, err error) {
	if err := record.unpackJSON(); err != nil {
		return p, err
	}
	p.Name = record.Name
	switch text := or(record.Attribute, record.Text); record.Type {
	case "", "string":
		p.Kind, p.Text = tilemap.String, text
	case "int", "float":
		p.Kind = tilemap.Number
		if p.Number, err = strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64); err != nil || math.IsNaN(p.Number-p.Number) {
			return p, fmt.Errorf("%.40q is no number", text)
		}
	case "bool":
		if p.Kind = tilemap.Bool; strings.EqualFold(text, "true") || text == "1" {
			p.Number = 1
		}
	case "color":
		p.Kind = tilemap.Color
		p.Color, err = files.ParseColor(text, math32.Color4{})
	case "file":
		p.Kind, p.Text = tilemap.File, r.FromMap(file, text)
	case "object":
		if text != "0" && text != "" {
			p.Kind, p.Text = tilemap.Reference, text
		}
	case "class":
		p.Kind, p.Text = tilemap.Struct, record.PropertyType
		p.Items, err = r.properties(file, record.Members, depth+1)
	case "list":
		p.Kind = tilemap.List
		p.Items, err = r.properties(file, record.Items, depth+1)
	default:
		p.Kind, p.Text = tilemap.String, text
		r.Warn(fmt.Sprintf("property %.80q: its type %.40q is not supported, so it is read as a string", p.Name, record.Type))
	}
	return p, err
}

// unpackJSON fills in the fields that XML has. The members of a class do not give their types there, so their values decide.
func (p *propertyRecord) unpackJSON() error {
	if len(p.Value) == 0 {
		return nil
	}
	switch p.Value[0] {
	case '"':
		return json.Unmarshal(p.Value, &p.Text)
	case '[':
		p.Type = "list"
		return files.DecodeJSON(p.Value, &p.Items)
	case '{':
		var members map[string]json.RawMessage
		err := files.DecodeJSON(p.Value, &members)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			p.Members = append(p.Members, propertyRecord{Name: name, Value: members[name]})
		}
		p.Type = "class"
		return err
	case 't', 'f':
		p.Type, p.Text = "bool", string(p.Value)
	case 'n':
	default:
		p.Type, p.Text = cmp.Or(p.Type, "float"), string(p.Value)
	}
	return nil
}

// inherit adds the properties of a template, a tile or a group that are not overridden.
func (r *reader) inherit(own, from tilemap.Properties) (tilemap.Properties, error) {
	if len(own) == 0 || len(from) == 0 {
		if len(own) == 0 {
			return from, nil
		}
		return own, nil
	}
	overridden := make(map[string]bool, len(own))
	for _, p := range own {
		overridden[p.Name] = true
	}
	all := slices.DeleteFunc(slices.Clone(from), func(p tilemap.Property) bool { return overridden[p.Name] })
	return append(all, own...), r.SpendValues(len(from))
}
