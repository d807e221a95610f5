package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

type template struct {
	record     objectRecord
	cell       tilemap.Cell
	properties tilemap.Properties
}

func (r *reader) template(from, name string) (*template, error) {
	if name == "" {
		return new(template), nil
	}
	if t := r.templates[name]; t != nil {
		return t, nil
	}
	file, text, err := r.ReadText(from, name)
	if err != nil {
		return nil, err
	}
	if r.templates[name], err = r.readTemplate(file, text); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r.templates[name], nil
}

func (r *reader) readTemplate(file string, text []byte) (t *template, err error) {
	var record templateRecord
	if err := decode(text, &record); err != nil {
		return nil, err
	} else if record.Object == nil {
		return nil, errors.New("it is not a template")
	}
	if t = (&template{record: *record.Object}); t.record.GID != 0 {
		set, err := r.tileset(file, &record.Tileset)
		if err != nil {
			return nil, err
		}
		t.cell = r.cellIn(gidRange{record.Tileset.FirstGID, set}, t.record.GID)
	}
	t.properties, err = r.properties(file, t.record.Properties, 0)
	return t, err
}

// readObject reads one of the map's, or else one of a tile's shapes, which have neither templates nor tiles.
func (r *reader) readObject(file string, own *objectRecord, ofMap bool) (o tilemap.Object, err error) {
	t := new(template)
	if ofMap {
		t, err = r.template(file, own.Template)
	}
	if err = cmp.Or(err, r.SpendObjects(1)); err != nil {
		return o, err
	}
	base := &t.record
	o = tilemap.Object{
		ID: strconv.Itoa(own.ID), Name: cmp.Or(own.Name, base.Name), Class: cmp.Or(own.Type, own.Class, base.Type, base.Class), Cell: t.cell,
		Position: math32.Vec2(own.X, own.Y), Rotation: or(cmp.Or(own.Rotation, base.Rotation), 0) * (math.Pi / 180),
		Size:   math32.Vec2(or(cmp.Or(own.Width, base.Width), 0), or(cmp.Or(own.Height, base.Height), 0)),
		Hidden: !or(cmp.Or(own.Visible, base.Visible), true), Opacity: math32.Clamp(or(cmp.Or(own.Opacity, base.Opacity), 1), 0, 1),
	}
	if own.ID == 0 { // the oldest files have none
		r.unnumbered++
		o.ID = "#" + strconv.Itoa(r.unnumbered)
	}
	if own.GID != 0 && ofMap {
		o.Cell = r.cellOf(own.GID)
	}
	if !readShape(&o, own) {
		readShape(&o, base)
	}
	if o.Properties, err = r.properties(file, own.Properties, 0); err == nil {
		o.Properties, err = r.inherit(o.Properties, t.properties)
	}
	if tile := r.Map.Tile(o.Cell); tile != nil && err == nil {
		o.Class, o.Size, o.Pivot = cmp.Or(o.Class, tile.Class), cmp.Or(o.Size, tile.Source.Size()), r.pivot(o.Cell)
		o.Properties, err = r.inherit(o.Properties, tile.Properties)
	}
	for _, p := range o.Points {
		err = cmp.Or(err, files.CheckLengths(p.X, p.Y))
	}
	return o, cmp.Or(err, r.SpendValues(len(o.Points)), files.CheckLengths(o.Position.X, o.Position.Y, o.Size.X, o.Size.Y, o.Rotation, o.Opacity))
}

// readShape reports whether a record names one.
func readShape(o *tilemap.Object, record *objectRecord) bool {
	points := record.Polygon
	switch {
	case len(points) > 0:
		o.Shape = tilemap.Polygon
	case len(record.Polyline) > 0:
		o.Shape, points = tilemap.Polyline, record.Polyline
	case bool(record.Ellipse):
		o.Shape = tilemap.Ellipse
	case bool(record.Capsule):
		o.Shape = tilemap.Capsule
	case bool(record.Point):
		o.Shape = tilemap.Dot
	case record.Text != nil:
		o.Shape, o.Text = tilemap.Label, record.Text.Text
	default:
		return false
	}
	for _, p := range points {
		o.Points = append(o.Points, math32.Vec2(p.X, p.Y))
	}
	return true
}

// project takes an object from an isometric grid's own space, in which a cell's side is its height, to the picture.
func project(o *tilemap.Object, cell, origin math32.Vector2) {
	toPicture := func(p math32.Vector2) math32.Vector2 {
		return math32.Vec2(p.X-p.Y, p.X+p.Y).Mul(math32.Vec2(cell.X/cell.Y/2, 0.5))
	}
	o.Position = origin.Add(toPicture(o.Position))
	if o.Cell != 0 || o.Shape == tilemap.Dot || o.Shape == tilemap.Label {
		return
	}
	if o.Points = o.AppendOutline(nil); o.Shape != tilemap.Polyline {
		o.Shape = tilemap.Polygon
	}
	for i, p := range o.Points {
		o.Points[i] = toPicture(p)
	}
}
