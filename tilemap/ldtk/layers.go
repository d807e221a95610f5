package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

func (r *reader) readLayer(record *layerRecord, level *tilemap.Level) error {
	d := r.definitions[record.Definition]
	if d == nil {
		return errors.New("the project has no definition of it")
	} else if record.GridSize < 1 {
		return fmt.Errorf("its grid is of %v pixels", record.GridSize)
	}
	if err := files.CheckLengths(record.GridSize, record.OffsetX, record.OffsetY, d.ParallaxFactorX, d.ParallaxFactorY, d.TilePivotX, d.TilePivotY); err != nil {
		return err
	}
	start := func(name string) *tilemap.Layer {
		l := r.newLayer(name, d.height)
		if l.Hidden = record.Visible != nil && !*record.Visible; record.Opacity != nil {
			l.Tint.A = math32.Clamp(*record.Opacity, 0, 1)
		}
		l.Parallax, l.ParallaxOrigin = math32.Vec2(1-d.ParallaxFactorX, 1-d.ParallaxFactorY), level.Bounds.Center()
		l.Grid = tilemap.Grid{Origin: level.Bounds.Min.Add(math32.Vec2(record.OffsetX, record.OffsetY)), Cell: math32.Vec2(record.GridSize, record.GridSize)}
		return l
	}
	l := start(record.Identifier)
	if d.ParallaxScaling && d.ParallaxFactorX != 0 {
		r.Warn(fmt.Sprintf("layer %.80q: parallax scaling is not supported, so it keeps its size", l.Name))
	}
	switch record.Type {
	case "Entities":
		return cmp.Or(r.readEntities(record, l), r.AddLayer(l))
	case "IntGrid":
		if err := cmp.Or(r.readIntGrid(record, d, l), r.AddLayer(l)); err != nil || record.Tileset == nil {
			return err
		}
		l.Hidden = true
		l = start(record.Identifier + "/tiles")
	case "Tiles", "AutoLayer":
	default:
		r.Warn(fmt.Sprintf("layer %.80q: its type %.40q is not supported, and it is left out", l.Name, record.Type))
		return nil
	}
	return cmp.Or(r.readTiles(record, l), r.AddLayer(l))
}

func (r *reader) readIntGrid(record *layerRecord, d *definition, l *tilemap.Layer) error {
	if record.Columns < 0 || record.Columns > files.MaxLength || record.Rows < 0 || record.Rows > files.MaxLength || len(record.IntGrid) != record.Columns*record.Rows {
		return fmt.Errorf("it has %d values for %d x %d cells", len(record.IntGrid), record.Columns, record.Rows)
	}
	for i, value := range record.IntGrid {
		if value == 0 {
			continue
		}
		if d.values < 0 || value < 0 || int(value) >= len(r.Map.Tilesets[d.values].Tiles) {
			r.Warn(fmt.Sprintf("layer %.80q: values that it does not define are left out", l.Name))
		} else if err := r.Set(l, image.Pt(i%record.Columns, i/record.Columns), tilemap.NewCell(d.values, int(value))); err != nil {
			return err
		}
	}
	return nil
}

// readTiles makes a tile a plain cell if it is first in its place, and otherwise a stamp, so that the order of drawing is kept.
func (r *reader) readTiles(record *layerRecord, l *tilemap.Layer) error {
	tiles := slices.Concat(record.GridTiles, record.AutoLayerTiles)
	if len(tiles) == 0 {
		return nil
	} else if record.Tileset == nil || r.sheets[*record.Tileset] == nil {
		r.Warn(fmt.Sprintf("layer %.80q: its tile set has no file, as LDtk's own icons have none, so it is empty", l.Name))
		return nil
	}
	size, taken := r.sheets[*record.Tileset].record.TileGridSize, map[image.Point]bool{}
	for i, t := range tiles {
		c, err := r.cell(rectRecord{*record.Tileset, t.Source[0], t.Source[1], size, size})
		if err = cmp.Or(err, files.CheckLengths(t.At[:]...)); err != nil {
			return err
		}
		stamp := tilemap.Stamp{Cell: c | tilemap.Cell(t.Flips&1)*tilemap.FlipX | tilemap.Cell(t.Flips>>1&1)*tilemap.FlipY, Opacity: 1, Order: i + 1}
		if t.Opacity != nil {
			stamp.Opacity = math32.Clamp(*t.Opacity, 0, 1)
		}
		corner := l.Grid.Origin.Add(math32.Vec2(t.At[0], t.At[1]))
		at := l.Grid.CellAt(corner.AddScaled(l.Grid.Cell, 0.5))
		box := l.Grid.Box(at)
		stamp.Offset = corner.Sub(math32.Vec2(box.Min.X, box.Max.Y-float32(size)))
		if stamp.Offset == (math32.Vector2{}) && stamp.Opacity == 1 && !taken[at] && float32(size) == record.GridSize {
			err = r.Set(l, at, stamp.Cell)
		} else {
			if l.Stamps == nil {
				l.Stamps = map[image.Point][]tilemap.Stamp{}
			}
			l.Stamps[at], l.Bounds = append(l.Stamps[at], stamp), l.Bounds.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
			for _, step := range [...]image.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}} {
				taken[at.Add(image.Pt(step.X*cmp.Compare(stamp.Offset.X, 0), step.Y*cmp.Compare(stamp.Offset.Y, 0)))] = true
			}
		}
		if taken[at] = true; err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readEntities(record *layerRecord, l *tilemap.Layer) (err error) {
	if err := r.SpendObjects(len(record.Entities)); err != nil {
		return err
	}
	for _, e := range record.Entities {
		o := tilemap.Object{
			ID: e.IID, Name: e.Identifier, Class: e.Identifier, Opacity: 1, Position: l.Grid.Origin.Add(math32.Vec2(e.At[0], e.At[1])),
			Size: math32.Vec2(e.Width, e.Height), Pivot: math32.Vec2(e.Pivot[0], e.Pivot[1]),
		}
		if o.Properties, err = r.fields(e.Fields, &l.Grid); err == nil && e.Tile != nil {
			o.Cell, err = r.cell(*e.Tile)
		}
		if err = cmp.Or(err, files.CheckLengths(e.At[0], e.At[1], e.Width, e.Height, e.Pivot[0], e.Pivot[1])); err != nil {
			return fmt.Errorf("entity %.80q: %w", e.Identifier, err)
		}
		l.Objects = append(l.Objects, o)
	}
	l.Grid = tilemap.Grid{}
	return nil
}
