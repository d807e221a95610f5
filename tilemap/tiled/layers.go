package tiled

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

// group is what a layer has from those that it is in.
type group struct {
	path             string
	hidden           bool
	tint             [4]float32 // in sRGB, where Tiled multiplies them
	offset, parallax math32.Vector2
	properties       tilemap.Properties
}

func (r *reader) readLayers(records []layerRecord, in group, depth int) error {
	if depth > files.MaxDepth {
		return fmt.Errorf("its groups are over %d deep", files.MaxDepth)
	}
	for i := range records {
		record := &records[i]
		own, err := r.enter(record, in)
		if kind := cmp.Or(record.XMLName.Local, record.Type); err == nil && kind == "group" {
			if err := r.readLayers(record.Layers, own, depth+1); err != nil {
				return err
			}
		} else if err == nil {
			err = r.readLayer(record, kind, &own)
		}
		if err != nil {
			return fmt.Errorf("layer %.80q: %w", record.Name, err)
		}
	}
	return nil
}

func (r *reader) enter(record *layerRecord, in group) (group, error) {
	tint, err := files.ParseColor(record.TintColor, math32.RGBA(1, 1, 1, 1))
	if err != nil {
		return in, err
	}
	red, green, blue := math32.RGB(tint.R, tint.G, tint.B).SRGB()
	opacity := or(record.Opacity, 1)
	for i, factor := range [...]float32{red, green, blue, tint.A * math32.Clamp(opacity, 0, 1)} {
		in.tint[i] *= factor
	}
	in.path, in.hidden = path.Join(in.path, record.Name), in.hidden || !or(record.Visible, true)
	in.offset = in.offset.Add(math32.Vec2(record.OffsetX, record.OffsetY))
	in.parallax = in.parallax.Mul(math32.Vec2(or(record.ParallaxX, 1), or(record.ParallaxY, 1)))
	own, err := r.properties(r.file, record.Properties, 0)
	if err == nil {
		in.properties, err = r.inherit(own, in.properties)
	}
	return in, cmp.Or(err, files.CheckLengths(in.offset.X, in.offset.Y, in.parallax.X, in.parallax.Y, opacity, float32(record.X), float32(record.Y)))
}

func (r *reader) readLayer(record *layerRecord, kind string, g *group) (err error) {
	l := &tilemap.Layer{
		Name: record.Name, Class: record.Class, Path: g.path, Properties: g.properties, Hidden: g.hidden, Tint: math32.RGBA(1, 1, 1, g.tint[3]),
		Parallax: g.parallax, ParallaxOrigin: math32.Vec2(r.record.ParallaxOriginX, r.record.ParallaxOriginY),
	}
	if min(g.tint[0], g.tint[1], g.tint[2]) < 0.999 {
		l.Tint = math32.SRGB(g.tint[0], g.tint[1], g.tint[2]).Alpha(g.tint[3])
	}
	if record.Mode == "add" {
		l.Blend = tilemap.Add
	} else if record.Mode != "" && record.Mode != "normal" {
		r.Warn(fmt.Sprintf("layer %.80q: the blend mode %.40q is not supported, so it is drawn as normal", l.Path, record.Mode))
	}
	switch kind {
	case "layer", "tilelayer":
		l.Grid = r.grid
		l.Grid.Origin = l.Grid.Origin.Add(g.offset)
		err = r.readCells(record, l)
	case "objectgroup":
		err = r.readObjects(record, l, g.offset)
	case "imagelayer":
		err = r.readPicture(record, l, g.offset)
	default:
		r.Warn(fmt.Sprintf("a %.40q is not supported, and is left out", kind))
		return nil
	}
	r.offsets.Min, r.offsets.Max = r.offsets.Min.Min(g.offset), r.offsets.Max.Max(g.offset)
	return cmp.Or(err, r.AddLayer(l))
}

func (r *reader) readPicture(record *layerRecord, l *tilemap.Layer, offset math32.Vector2) error {
	im, err := r.image(r.file, &record.pictured, l.Properties.Get(normalMap).Text)
	if im != nil {
		whole, at := files.Whole(im), offset.Add(math32.Vec2(float32(record.X), float32(record.Y)))
		l.Picture = &tilemap.Picture{Image: im, Source: whole, Bounds: math32.Box2{Min: at, Max: at.Add(whole.Max)}, RepeatX: record.RepeatX, RepeatY: record.RepeatY}
	}
	return err
}

func (r *reader) readObjects(record *layerRecord, l *tilemap.Layer, offset math32.Vector2) error {
	for i := range record.Objects {
		o, err := r.readObject(r.file, &record.Objects[i], true)
		if err != nil {
			return fmt.Errorf("object %d: %w", record.Objects[i].ID, err)
		}
		if r.grid.Orientation == tilemap.Isometric {
			project(&o, r.grid.Cell, r.grid.Origin.Add(math32.Vec2(float32(r.grid.Cell.X/2), 0)))
		}
		if o.Shape == tilemap.Label {
			r.Warn(fmt.Sprintf("layer %.80q: text objects are read without their fonts, and are not drawn", l.Path))
		}
		o.Position = o.Position.Add(offset)
		l.Objects = append(l.Objects, o)
	}
	if record.DrawOrder != "index" {
		slices.SortStableFunc(l.Objects, func(a, b tilemap.Object) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	}
	return nil
}
