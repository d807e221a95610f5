package ldtk

import (
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

// sheet is a tile set that has an image.
type sheet struct {
	*tilemap.Tileset
	record *tilesetRecord
	image  *tilemap.Image
	index  int
	larger map[rectRecord]int // the ids of the tiles that were added for entities
}

// readTileset passes over one with no file, such as LDtk's own icons.
func (r *reader) readTileset(t *tilesetRecord) (err error) {
	if t.RelPath == "" {
		return nil
	}
	if t.TileGridSize < 1 || min(t.Spacing, t.Padding, t.Columns, t.Rows) < 0 || max(t.TileGridSize, t.Spacing, t.Padding, t.Columns, t.Rows) > files.MaxLength {
		return fmt.Errorf("it has %d x %d tiles of %d pixels, with a padding of %d and a spacing of %d", t.Columns, t.Rows, t.TileGridSize, t.Padding, t.Spacing)
	}
	s := &sheet{Tileset: &tilemap.Tileset{Name: t.Identifier, KeepAspect: true}, record: t, larger: map[rectRecord]int{}}
	if s.image, err = r.Image(r.file, t.RelPath, "", ""); err != nil {
		return err
	} else if err := r.SpendTiles(t.Columns * t.Rows); err != nil {
		return err
	}
	s.Tiles = make([]tilemap.Tile, t.Columns*t.Rows)
	for i := range s.Tiles {
		pitch := t.TileGridSize + t.Spacing
		s.Tiles[i] = s.tile(rectRecord{X: t.Padding + i%t.Columns*pitch, Y: t.Padding + i/t.Columns*pitch, Width: t.TileGridSize, Height: t.TileGridSize})
	}
	for _, tag := range t.EnumTags {
		for _, id := range tag.TileIDs {
			if id >= 0 && id < len(s.Tiles) {
				s.Tiles[id].Tags = append(s.Tiles[id].Tags, tag.EnumValueID)
			}
		}
	}
	for _, c := range t.CustomData {
		if c.TileID >= 0 && c.TileID < len(s.Tiles) {
			s.Tiles[c.TileID].Properties = tilemap.Properties{{Name: "data", Kind: tilemap.String, Text: c.Data}}
		}
	}
	s.index, err = r.AddTileset(s.Tileset)
	r.sheets[t.UID] = s
	return err
}

func (s *sheet) tile(at rectRecord) tilemap.Tile {
	source := math32.Rect(float32(at.X), float32(at.Y), float32(at.Width), float32(at.Height)).Intersect(files.Whole(s.image))
	if source.IsEmpty() {
		return tilemap.Tile{}
	}
	return tilemap.Tile{Image: s.image, Source: source}
}

// cell returns the one that shows a rectangle of a sheet. One that is not a single tile becomes a new tile.
func (r *reader) cell(at rectRecord) (tilemap.Cell, error) {
	s := r.sheets[at.Tileset]
	if s == nil {
		return 0, nil
	}
	t := s.record
	pitch, x, y := t.TileGridSize+t.Spacing, at.X-t.Padding, at.Y-t.Padding
	if at.Width == t.TileGridSize && at.Height == at.Width && min(x, y) >= 0 && x%pitch == 0 && y%pitch == 0 && x/pitch < t.Columns && y/pitch < t.Rows {
		return tilemap.NewCell(s.index, y/pitch*t.Columns+x/pitch), nil
	}
	if _, known := s.larger[at]; !known {
		if err := r.SpendTiles(1); err != nil {
			return 0, err
		}
		s.larger[at], s.Tiles = len(s.Tiles), append(s.Tiles, s.tile(at))
	}
	return tilemap.NewCell(s.index, s.larger[at]), nil
}

// readValues makes a tile set of an IntGrid's values.
func (r *reader) readValues(d *definition) (err error) {
	if d.values = -1; len(d.IntGridValues) == 0 {
		return nil
	}
	set, groups := &tilemap.Tileset{Name: d.Identifier}, map[int]string{}
	for _, g := range d.IntGridValuesGroups {
		groups[g.UID] = g.Identifier
	}
	for _, v := range d.IntGridValues {
		if v.Value < 1 || v.Value >= tilemap.MaxTiles {
			return fmt.Errorf("the value %d is out of range", v.Value)
		} else if more := v.Value + 1 - len(set.Tiles); more > 0 {
			if err := r.SpendTiles(more); err != nil {
				return err
			}
			set.Tiles = append(set.Tiles, make([]tilemap.Tile, more)...)
		}
		t := &set.Tiles[v.Value]
		if t.Class = v.Identifier; groups[v.GroupUID] != "" {
			t.Tags = []string{groups[v.GroupUID]}
		}
		if t.Color, err = files.ParseColor(v.Color, math32.Color4{}); err != nil {
			return err
		}
	}
	d.values, err = r.AddTileset(set)
	return err
}
