package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

const normalMap = "normalMap"

type gidRange struct {
	first uint32
	set   int
}

type setFacts struct{ alignment string }

func (r *reader) addTileset(record *tilesetRecord) error {
	set, err := r.tileset(r.file, record)
	if err != nil {
		return err
	}
	if len(r.ranges) >= tilemap.MaxTilesets {
		return fmt.Errorf("the map has over %d tile sets", tilemap.MaxTilesets)
	}
	r.ranges = append(r.ranges, gidRange{record.FirstGID, set})
	slices.SortStableFunc(r.ranges, func(a, b gidRange) int { return cmp.Compare(a.first, b.first) })
	return nil
}

// cellOf returns 0 for a tile that the map lacks, as one does whose sheet has shrunk.
func (r *reader) cellOf(gid uint32) tilemap.Cell {
	for _, in := range slices.Backward(r.ranges) {
		if gid&^uint32(tilemap.Flips) >= in.first {
			return r.cellIn(in, gid)
		}
	}
	if gid&^uint32(tilemap.Flips) != 0 {
		r.Warn("some of its tiles are in no tile set, and are left out")
	}
	return 0
}

func (r *reader) cellIn(in gidRange, gid uint32) tilemap.Cell {
	id, set := gid&^uint32(tilemap.Flips)-in.first, r.Map.Tilesets[in.set]
	if id >= uint32(len(set.Tiles)) {
		r.Warn(fmt.Sprintf("tile set %.80q has %d tiles; those past its end are left out", set.Name, len(set.Tiles)))
		return 0
	}
	return tilemap.NewCell(in.set, int(id)) | tilemap.Cell(gid)&tilemap.Flips
}

// tileset returns the index of one that a file holds or names. Each file is read once.
func (r *reader) tileset(from string, record *tilesetRecord) (index int, err error) {
	if record.Source == "" {
		if index, err = r.readTileset(from, record); err != nil {
			return 0, fmt.Errorf("tile set %.80q: %w", record.Name, err)
		}
		return index, nil
	}
	file, err := r.Find(from, record.Source)
	if index, known := r.external[file]; known || err != nil {
		return index, err
	}
	_, text, err := r.ReadText("", file)
	if err != nil {
		return 0, err
	}
	var own tilesetRecord
	if err = decode(text, &own); err == nil && (cmp.Or(own.XMLName.Local, "tileset") != "tileset" || own.Source != "") {
		err = errors.New("it is not a tile set")
	}
	if err == nil {
		index, err = r.readTileset(file, &own)
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", record.Source, err)
	}
	r.external[file] = index
	return index, nil
}

func (r *reader) readTileset(file string, record *tilesetRecord) (index int, err error) {
	set := &tilemap.Tileset{
		Name: record.Name, Offset: math32.Vec2(record.TileOffset.X, record.TileOffset.Y),
		FitGrid: record.TileRenderSize == "grid", KeepAspect: record.FillMode == "preserve-aspect-fit",
	}
	if set.Properties, err = r.properties(file, record.Properties, 0); err != nil {
		return 0, err
	}
	sheet, err := r.image(file, &record.pictured, set.Properties.Get(normalMap).Text)
	if sheet != nil {
		err = r.cut(set, sheet, record)
	}
	if err = cmp.Or(err, files.CheckLengths(set.Offset.X, set.Offset.Y, record.Grid.Width, record.Grid.Height)); err != nil {
		return 0, err
	}
	for i := range record.Tiles {
		if err := r.readTile(file, set, record, &record.Tiles[i]); err != nil {
			return 0, fmt.Errorf("tile %d: %w", record.Tiles[i].ID, err)
		}
	}
	for i := range set.Tiles {
		if slices.ContainsFunc(set.Tiles[i].Frames, func(f tilemap.Frame) bool { return f.ID < 0 || f.ID >= len(set.Tiles) }) {
			set.Tiles[i].Frames = nil
			r.Warn(fmt.Sprintf("tile set %.80q: the animation of tile %d has a frame that the set lacks, and is left out", set.Name, i))
		}
	}
	r.sets = append(r.sets, setFacts{record.ObjectAlignment})
	return r.AddTileset(set)
}

// cut goes by the image as it is, and not by the size that the file remembers, as Tiled does.
func (r *reader) cut(set *tilemap.Tileset, sheet *tilemap.Image, t *tilesetRecord) error {
	if min(t.TileWidth, t.TileHeight) < 1 || min(t.Margin, t.Spacing) < 0 || max(t.TileWidth, t.TileHeight, t.Margin, t.Spacing) > files.MaxLength {
		return fmt.Errorf("its tiles are %d x %d, with a margin of %d and a spacing of %d", t.TileWidth, t.TileHeight, t.Margin, t.Spacing)
	}
	count := func(whole, tile int) int { return max(whole-t.Margin+t.Spacing, 0) / (tile + t.Spacing) }
	columns, rows := count(sheet.Pixels.Width, t.TileWidth), count(sheet.Pixels.Height, t.TileHeight)
	if err := r.SpendTiles(columns * rows); err != nil {
		return err
	}
	set.Tiles = make([]tilemap.Tile, columns*rows)
	for i := range set.Tiles {
		x, y := t.Margin+i%columns*(t.TileWidth+t.Spacing), t.Margin+i/columns*(t.TileHeight+t.Spacing)
		set.Tiles[i] = tilemap.Tile{Image: sheet, Source: math32.Rect(float32(x), float32(y), float32(t.TileWidth), float32(t.TileHeight))}
	}
	return nil
}

func (r *reader) readTile(file string, set *tilemap.Tileset, of *tilesetRecord, record *tileRecord) (err error) {
	if record.ID < 0 {
		return errors.New("its id is negative")
	} else if more := min(record.ID, tilemap.MaxTiles) + 1 - len(set.Tiles); more > 0 {
		if err := r.SpendTiles(more); err != nil {
			return err
		}
		set.Tiles = append(set.Tiles, make([]tilemap.Tile, more)...)
	}
	t := &set.Tiles[record.ID]
	t.Class = cmp.Or(record.Type, record.Class)
	if t.Properties, err = r.properties(file, record.Properties, 0); err != nil {
		return err
	}
	own, err := r.image(file, &record.pictured, t.Properties.Get(normalMap).Text)
	if err = cmp.Or(err, files.CheckLengths(record.X, record.Y, record.Width, record.Height)); err != nil {
		return err
	} else if own != nil {
		whole := files.Whole(own)
		t.Image, t.Source = own, math32.Rect(record.X, record.Y, cmp.Or(record.Width, whole.Max.X), cmp.Or(record.Height, whole.Max.Y)).Intersect(whole)
	}
	if t.Source.IsEmpty() {
		t.Image, t.Source = nil, math32.Box2{}
	}
	for _, f := range record.Animation {
		t.Frames = append(t.Frames, tilemap.Frame{ID: f.TileID, Duration: time.Duration(max(f.Duration, 0)) * time.Millisecond})
	}
	for i := range record.ObjectGroup.Objects {
		shape, err := r.readObject(file, &record.ObjectGroup.Objects[i], false)
		if err != nil {
			return err
		}
		if g, size := &of.Grid, t.Source.Size(); g.Orientation == "isometric" && g.Height > 0 {
			project(&shape, math32.Vec2(g.Width, g.Height), math32.Vec2(float32(g.Width/2), size.Y-g.Height).Sub(set.Offset))
		}
		if shape.Shape != tilemap.Dot && shape.Shape != tilemap.Label && t.Image != nil {
			t.Shapes = append(t.Shapes, shape)
		}
	}
	return nil
}

// pivot returns the point by which a tile object is placed.
func (r *reader) pivot(c tilemap.Cell) math32.Vector2 {
	name := r.sets[c.Tileset()].alignment
	if name == "" || name == "unspecified" {
		if name = "bottomleft"; r.grid.Orientation == tilemap.Isometric {
			name = "bottom"
		}
	}
	share := func(low, high string) float32 {
		if strings.Contains(name, low) {
			return 0
		} else if strings.Contains(name, high) {
			return 1
		}
		return 0.5
	}
	return math32.Vec2(share("left", "right"), share("top", "bottom"))
}
