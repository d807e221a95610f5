// Package tiled reads the maps of the Tiled editor, as TMX or JSON, with their tile sets, templates and images.
package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

type reader struct {
	*files.Reader
	file   string
	record mapRecord
	grid   tilemap.Grid

	ranges    []gidRange // ascending
	sets      []setFacts // for each of the map's tile sets
	external  map[string]int
	templates map[string]*template

	declared   image.Rectangle // the cells of an infinite map's chunks
	offsets    math32.Box2     // holds those of all layers, and zero
	unnumbered int             // objects
}

// Load reads a map in either format, whatever its name ends in. Paths may use backslashes and another letter case, and cannot leave fsys.
// An error is one line that begins with name. It wraps [fs.ErrNotExist] if a file is missing.
func Load(fsys fs.FS, name string) (*tilemap.Map, error) {
	shared, file, text, err := files.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	r := &reader{Reader: shared, file: file, external: map[string]int{}, templates: map[string]*template{}}
	if err := r.readMap(text); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	m := r.Map
	return &m, nil
}

func decode[T any](text []byte, into *T) error {
	switch start := bytes.TrimSpace(text); {
	case bytes.HasPrefix(start, []byte("{")):
		return files.DecodeJSON(text, into)
	case !bytes.HasPrefix(start, []byte("<")):
		return errors.New("it is neither XML nor JSON")
	}
	d := xml.NewDecoder(bytes.NewReader(text))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	err := d.Decode(into)
	if _, hasLine := errors.AsType[*xml.SyntaxError](err); err != nil && !hasLine {
		line, _ := d.InputPos()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

func (r *reader) readMap(text []byte) (err error) {
	m := &r.record
	if err := decode(text, m); err != nil {
		return err
	}
	if kind := cmp.Or(m.XMLName.Local, m.Type, "map"); kind != "map" || m.Orientation == "" {
		return errors.New("it is not a Tiled map; open the map that uses it")
	}
	if err := r.readGrid(); err != nil {
		return err
	}
	for i := range m.Tilesets {
		if err := r.addTileset(&m.Tilesets[i]); err != nil {
			return err
		}
	}
	root := group{tint: [4]float32{1, 1, 1, 1}, parallax: math32.Vec2(1, 1)}
	if err := r.readLayers(m.Layers, root, 0); err != nil {
		return err
	}
	level := tilemap.Level{Name: strings.TrimSuffix(path.Base(r.file), path.Ext(r.file)), Bounds: r.bounds()}
	if level.Background, err = files.ParseColor(m.BackgroundColor, math32.Color4{}); err != nil {
		return err
	}
	level.Properties, err = r.properties(r.file, m.Properties, 0)
	r.Map.Levels = []tilemap.Level{level}
	return err
}

func (r *reader) readGrid() error {
	m, g := &r.record, &r.grid
	if min(m.TileWidth, m.TileHeight) < 1 || min(m.Width, m.Height, m.HexSideLength) < 0 {
		return fmt.Errorf("it has %d x %d tiles of %d x %d pixels, and a side of %d; none may be negative, and a tile needs a size", m.Width, m.Height, m.TileWidth, m.TileHeight, m.HexSideLength)
	}
	g.Cell = math32.Vec2(float32(m.TileWidth), float32(m.TileHeight))
	switch m.Orientation {
	case "orthogonal":
		g.Leftward, g.Upward = strings.HasPrefix(m.RenderOrder, "left"), strings.HasSuffix(m.RenderOrder, "up")
	case "isometric":
		g.Orientation, g.Origin.X = tilemap.Isometric, float32(m.Height*m.TileWidth/2)-float32(g.Cell.X/2)
	case "staggered", "hexagonal":
		if g.Orientation = tilemap.Staggered; m.Orientation == "hexagonal" {
			g.Orientation, g.Side = tilemap.Hexagonal, float32(m.HexSideLength)
		}
		g.Cell = math32.Vec2(float32(max(m.TileWidth&^1, 2)), float32(max(m.TileHeight&^1, 2)))
		g.StaggerX, g.StaggerEven = m.StaggerAxis == "x", m.StaggerIndex == "even"
	default:
		return fmt.Errorf("its orientation %.40q is not supported; use orthogonal, isometric, staggered or hexagonal", m.Orientation)
	}
	return files.CheckLengths(float32(m.Width), float32(m.Height), g.Cell.X, g.Cell.Y, g.Side, m.ParallaxOriginX, m.ParallaxOriginY)
}

// bounds is the rectangle that Tiled exports as an image.
func (r *reader) bounds() math32.Box2 {
	cells := image.Rect(0, 0, r.record.Width, r.record.Height)
	if r.record.Infinite {
		cells = r.declared
	}
	if cells.Empty() {
		cells = image.Rect(0, 0, 1, 1)
	}
	area := r.grid.Area(cells)
	if g := &r.grid; g.Orientation == tilemap.Hexagonal && int(g.Side)%2 == 1 && g.StaggerX { // Tiled rounds the last cell down
		area.Max.X--
	} else if g.Orientation == tilemap.Hexagonal && int(g.Side)%2 == 1 {
		area.Max.Y--
	}
	area.Min = area.Min.Add(math32.Vec2(math32.Floor(r.offsets.Min.X), math32.Floor(r.offsets.Min.Y)))
	area.Max = area.Max.Add(math32.Vec2(math32.Ceil(r.offsets.Max.X), math32.Ceil(r.offsets.Max.Y)))
	return area
}

// image returns nil if the record names none.
func (r *reader) image(from string, p *pictured, normals string) (*tilemap.Image, error) {
	name := cmp.Or(p.XMLImage.Source, p.Image)
	if name == "" && p.XMLImage.Format != "" {
		return nil, errors.New("its image is embedded, which is not supported; save that as a file")
	} else if name == "" {
		return nil, nil //nolint:nilnil // an image is optional
	}
	return r.Image(from, name, cmp.Or(p.XMLImage.Trans, p.TransparentColor), normals)
}
