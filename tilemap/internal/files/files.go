// Package files is what the readers of maps share: finding and reading a map's files, within limits, and its warnings.
package files

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/textfile"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
)

// The limits of a map, which README.md gives.
const (
	MaxText       = 256 << 20 // bytes, in all of its files
	MaxImageBytes = 2 << 30
	MaxCells      = 1 << 27
	MaxLayers     = 1 << 16
	MaxObjects    = 1 << 20
	MaxValues     = 1 << 22 // properties and points, with those that objects inherit
	MaxDepth      = 64
	MaxLength     = 1 << 24 // pixels or cells from the origin

	maxWarnings = 32
)

// Reader makes one map.
type Reader struct {
	Map tilemap.Map

	fsys                               fs.FS
	folder                             string // the map's
	images                             map[imageKey]*tilemap.Image
	text, pixels, cells, tiles, values int
	objects, stored                    int
}

type imageKey struct{ path, key, normals string }

// Open returns a reader, with the map's own path and text.
func Open(fsys fs.FS, name string) (r *Reader, found string, text []byte, err error) {
	r = &Reader{fsys: fsys, images: map[imageKey]*tilemap.Image{}}
	found, text, err = r.ReadText("", name)
	r.folder = path.Dir(found)
	return r, found, text, err
}

// Find returns the path of a file that another names. One whose path leads nowhere, as those of another computer do, may be beside that.
func (r *Reader) Find(from, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	found, err := asset.FindFile(r.fsys, path.Join(path.Dir(from), name))
	if err != nil && from != "" {
		if beside, missing := asset.FindFile(r.fsys, path.Join(path.Dir(from), path.Base(name))); missing == nil {
			return beside, nil
		}
	}
	return found, err
}

// FromMap returns the path, from the map's folder, of a file that another names. It need not exist.
func (r *Reader) FromMap(from, name string) string {
	if name == "" {
		return ""
	}
	whole := path.Join(path.Dir(from), strings.ReplaceAll(name, `\`, "/"))
	relative, _ := filepath.Rel(r.folder, whole)
	return cmp.Or(filepath.ToSlash(relative), whole)
}

// ReadText returns a file's path and its contents, as UTF-8.
func (r *Reader) ReadText(from, name string) (found string, text []byte, err error) {
	if found, err = r.Find(from, name); err != nil {
		return "", nil, err
	}
	file, err := r.fsys.Open(found)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	tooLong := fmt.Errorf("%s: the map's files have over %d MB of text; compress its layers", name, MaxText>>20)
	if info, err := file.Stat(); err == nil && info.Size() > int64(MaxText-r.text) {
		return "", nil, tooLong
	}
	if text, err = io.ReadAll(io.LimitReader(file, int64(MaxText-r.text)+1)); err != nil {
		return "", nil, fmt.Errorf("%s: %w", name, err)
	}
	if r.text += len(text); r.text > MaxText {
		return "", nil, tooLong
	}
	text = bytes.ReplaceAll(textfile.Decode(text), []byte("\r\n"), []byte("\n"))
	r.Map.Checksum = crc32.Update(r.Map.Checksum, crc32.IEEETable, text)
	return found, text, nil
}

// DecodeJSON gives the line of an error.
func DecodeJSON[T any](text []byte, into *T) error {
	err := json.Unmarshal(text, into)
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %q cannot be a JSON %s", line(wrong.Offset), wrong.Field, wrong.Value)
	}
	return err
}

// Image reads an image once. Key, if it is not empty, is a colour to make clear. Normals is a path from the map's folder, or empty.
func (r *Reader) Image(from, name, key, normals string) (*tilemap.Image, error) {
	found, err := r.Find(from, name)
	if err != nil {
		return nil, err
	}
	if im := r.images[imageKey{found, key, normals}]; im != nil {
		return im, nil
	}
	im := &tilemap.Image{Path: r.FromMap("", found), Keyed: key != ""}
	if im.Pixels, err = asset.LoadImage(r.fsys, found, asset.Options{}); err != nil {
		return nil, err
	}
	if r.pixels += len(im.Pixels.Pix); r.pixels > MaxImageBytes {
		return nil, fmt.Errorf("%s: the map's images take over %d MB", name, MaxImageBytes>>20)
	} else if im.Pixels.Format != asset.RGBA8 {
		return nil, fmt.Errorf("%s: tiles cannot be HDR; save it as a PNG", name)
	}
	if key != "" {
		argb, err := parseARGB(key)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for pixel := range slices.Chunk(im.Pixels.Pix, 4) {
			if [3]byte(pixel) == [3]byte{byte(argb >> 16), byte(argb >> 8), byte(argb)} {
				clear(pixel)
			}
		}
	}
	for i := 3; i < len(im.Pixels.Pix) && !im.Translucent; i += 4 {
		im.Translucent = im.Pixels.Pix[i]+1 > 1
	}
	if normals != "" {
		bumps, err := r.Image(path.Join(r.folder, "map"), normals, "", "")
		if err != nil {
			return nil, err
		}
		im.Normals = bumps.Pixels
	}
	r.images[imageKey{found, key, normals}] = im
	return im, nil
}

// Whole returns the box of all of an image.
func Whole(im *tilemap.Image) math32.Box2 {
	return math32.Rect(0, 0, float32(im.Pixels.Width), float32(im.Pixels.Height))
}

func parseARGB(text string) (uint32, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 && len(digits) != 8 {
		return 0, fmt.Errorf("%.40q is no colour; write #RRGGBB or #AARRGGBB", text)
	}
	if len(digits) == 6 {
		n |= 0xff << 24
	}
	return uint32(n), nil
}

// ParseColor returns otherwise for no text.
func ParseColor(text string, otherwise math32.Color4) (math32.Color4, error) {
	if text == "" {
		return otherwise, nil
	}
	argb, err := parseARGB(text)
	return math32.Hex(argb & 0xffffff).Alpha(float32(argb>>24) / 255), err
}

// Warn notes something that the map does without, once.
func (r *Reader) Warn(line string) {
	if all := &r.Map.Warnings; len(*all) < maxWarnings && !slices.Contains(*all, line) {
		*all = append(*all, line)
	}
}

func spend(count *int, more, limit int, what string) error {
	if more < 0 || more > limit-*count {
		return fmt.Errorf("the map has over %d %s", limit, what)
	}
	*count += more
	return nil
}

// SpendCells returns an error once the map has too many, as do the rest of its kind.
func (r *Reader) SpendCells(n int) error { return spend(&r.cells, n, MaxCells, "cells") }

// SpendTiles is described at [Reader.SpendCells].
func (r *Reader) SpendTiles(n int) error {
	return spend(&r.tiles, n, tilemap.MaxTiles, "tiles in its tile sets")
}

// SpendObjects is described at [Reader.SpendCells].
func (r *Reader) SpendObjects(n int) error { return spend(&r.objects, n, MaxObjects, "objects") }

// SpendValues is described at [Reader.SpendCells].
func (r *Reader) SpendValues(n int) error {
	return spend(&r.values, n, MaxValues, "properties and points")
}

// AddLayer puts a layer on top.
func (r *Reader) AddLayer(l *tilemap.Layer) error {
	if r.Map.Layers = append(r.Map.Layers, l); len(r.Map.Layers) > MaxLayers {
		return fmt.Errorf("the map has over %d layers", MaxLayers)
	}
	return nil
}

// AddTileset returns the set's index.
func (r *Reader) AddTileset(s *tilemap.Tileset) (int, error) {
	if r.Map.Tilesets = append(r.Map.Tilesets, s); len(r.Map.Tilesets) > tilemap.MaxTilesets {
		return 0, fmt.Errorf("the map has over %d tile sets", tilemap.MaxTilesets)
	}
	return len(r.Map.Tilesets) - 1, nil
}

// Set fills a cell, unless the map's scattered cells would then take too much memory.
func (r *Reader) Set(l *tilemap.Layer, at image.Point, c tilemap.Cell) error {
	before := l.Chunks()
	l.Set(at, c)
	return spend(&r.stored, (l.Chunks()-before)*tilemap.ChunkCells, MaxCells, "cells, counting those round each that is filled")
}

// CheckLengths refuses what is not finite, or absurd.
func CheckLengths(lengths ...float32) error {
	for _, x := range lengths {
		if !(math32.Abs(x) <= MaxLength) {
			return fmt.Errorf("the number %v is out of range; the limit is %d", x, MaxLength)
		}
	}
	return nil
}
