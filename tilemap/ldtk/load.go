// Package ldtk reads the projects of the LDtk editor, from version 1.0, with their levels and images.
package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

type reader struct {
	*files.Reader
	file        string
	sheets      map[int]*sheet      // by uid
	definitions map[int]*definition // likewise
	heights     map[*tilemap.Layer]int
}

// definition is what a layer has in all levels.
type definition struct {
	*layerDefinition
	height int // from the bottom, where 0 is the background
	values int // the index of its IntGrid's tile set, or -1
}

// Load reads all of a project's levels, each at its place in its world. Paths may use backslashes and another letter case, and cannot leave fsys.
// An error is one line that begins with name. It wraps [fs.ErrNotExist] if a file is missing.
//
// An IntGrid layer's cells are its values, whose tiles have the values as ids and their names as classes. The tiles
// that its rules paint are in the next layer, whose name ends in "/tiles".
func Load(fsys fs.FS, name string) (*tilemap.Map, error) {
	shared, file, text, err := files.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	r := &reader{shared, file, map[int]*sheet{}, map[int]*definition{}, map[*tilemap.Layer]int{}}
	if err := r.readProject(text); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	m := r.Map
	slices.SortStableFunc(m.Layers, func(a, b *tilemap.Layer) int {
		return cmp.Or(cmp.Compare(m.Levels[a.Level].Depth, m.Levels[b.Level].Depth), r.heights[a]-r.heights[b])
	})
	return &m, nil
}

func (r *reader) readProject(text []byte) error {
	var p projectRecord
	if err := files.DecodeJSON(text, &p); err != nil {
		return err
	} else if p.JSONVersion == "" {
		return errors.New("it is not an LDtk project; for a level in a file of its own, open its .ldtk file")
	} else if strings.HasPrefix(p.JSONVersion, "0.") {
		return fmt.Errorf("it is from LDtk %.20s; save it again with 1.0 or later", p.JSONVersion)
	}
	for i := range p.Defs.Tilesets {
		if err := r.readTileset(&p.Defs.Tilesets[i]); err != nil {
			return fmt.Errorf("tile set %.80q: %w", p.Defs.Tilesets[i].Identifier, err)
		}
	}
	for i := range p.Defs.Layers {
		d := &definition{layerDefinition: &p.Defs.Layers[i], height: len(p.Defs.Layers) - i}
		if err := r.readValues(d); err != nil {
			return fmt.Errorf("layer %.80q: %w", d.Identifier, err)
		}
		r.definitions[d.UID] = d
	}
	for _, w := range append(p.Worlds, p.worldRecord) {
		if err := r.readWorld(&w); err != nil {
			return err
		}
	}
	if len(r.Map.Levels) == 0 {
		return errors.New("it has no levels")
	}
	return nil
}

func (r *reader) readWorld(w *worldRecord) error {
	var next math32.Vector2 // in a linear layout
	for _, l := range w.Levels {
		name := l.Identifier
		err := r.readExternal(&l)
		switch w.WorldLayout {
		case "LinearHorizontal":
			l.WorldX, l.WorldY, next.X = next.X, 0, next.X+l.Width
		case "LinearVertical":
			l.WorldX, l.WorldY, next.Y = 0, next.Y, next.Y+l.Height
		}
		if err == nil {
			err = r.readLevel(&l, w.Identifier)
		}
		if err != nil {
			return fmt.Errorf("level %.80q: %w", name, err)
		}
	}
	return nil
}

func (r *reader) readExternal(l *levelRecord) error {
	name := l.ExternalRelPath
	if name == "" || l.Layers != nil {
		return nil
	}
	_, text, err := r.ReadText(r.file, name)
	if err != nil {
		return err
	}
	if err := files.DecodeJSON(text, l); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (r *reader) readLevel(record *levelRecord, world string) (err error) {
	level := tilemap.Level{Name: record.Identifier, World: world, Depth: record.WorldDepth, Bounds: math32.Rect(record.WorldX, record.WorldY, record.Width, record.Height)}
	level.Background, err = files.ParseColor(record.Color, math32.Color4{})
	if err = cmp.Or(err, files.CheckLengths(record.WorldX, record.WorldY, record.Width, record.Height)); err != nil {
		return err
	}
	points := tilemap.Grid{Origin: level.Bounds.Min, Cell: math32.Vec2(16, 16)}
	if len(record.Layers) > 0 {
		points.Cell = math32.Vec2(record.Layers[0].GridSize, record.Layers[0].GridSize)
	}
	if level.Properties, err = r.fields(record.Fields, &points); err != nil {
		return err
	}
	r.Map.Levels = append(r.Map.Levels, level)
	if err := r.readBackground(record, &level); err != nil {
		return err
	}
	for i := range slices.Backward(record.Layers) {
		if err := r.readLayer(&record.Layers[i], &level); err != nil {
			return fmt.Errorf("layer %.80q: %w", record.Layers[i].Identifier, err)
		}
	}
	return nil
}

// newLayer returns one of the last level's.
func (r *reader) newLayer(name string, height int) *tilemap.Layer {
	l := &tilemap.Layer{Name: name, Path: name, Level: len(r.Map.Levels) - 1, Tint: math32.RGBA(1, 1, 1, 1), Parallax: math32.Vec2(1, 1)}
	r.heights[l] = height
	return l
}

func (r *reader) readBackground(record *levelRecord, level *tilemap.Level) error {
	fill := r.newLayer("background", 0)
	fill.Tint, fill.Picture = level.Background, &tilemap.Picture{Bounds: level.Bounds}
	if err := r.AddLayer(fill); err != nil || record.BgRelPath == "" {
		return err
	}
	im, err := r.Image(r.file, record.BgRelPath, "", "")
	pos := &record.BgPos
	if err = cmp.Or(err, files.CheckLengths(slices.Concat(pos.TopLeft[:], pos.Scale[:], pos.CropRect[:])...)); err != nil {
		return err
	}
	source := math32.Rect(pos.CropRect[0], pos.CropRect[1], pos.CropRect[2], pos.CropRect[3]).Intersect(files.Whole(im))
	corner := level.Bounds.Min.Add(math32.Vec2(pos.TopLeft[0], pos.TopLeft[1]))
	l := r.newLayer("background/image", 0)
	l.Picture = &tilemap.Picture{Image: im, Source: source, Bounds: math32.Box2{Min: corner, Max: corner.Add(source.Size().Mul(math32.Vec2(pos.Scale[0], pos.Scale[1])))}}
	if record.BgMode == "Repeat" {
		whole := files.Whole(im)
		corner = level.Bounds.Min.Add(level.Bounds.Size().Sub(whole.Max).Mul(math32.Vec2(record.BgPivotX, record.BgPivotY)))
		l.Picture = &tilemap.Picture{Image: im, Source: whole, Bounds: math32.Box2{Min: corner, Max: corner.Add(whole.Max)}, RepeatX: true, RepeatY: true, Clip: level.Bounds}
	}
	return r.AddLayer(l)
}
