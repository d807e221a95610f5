package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/ldtk"
	"github.com/ingot3d/ingot/tilemap/tiled"
)

func folder(t testing.TB, text string) fstest.MapFS {
	var sheet bytes.Buffer
	require.NoError(t, png.Encode(&sheet, image.NewRGBA(image.Rect(0, 0, 32, 32))))
	return fstest.MapFS{"maps/m.tmx": {Data: []byte(text)}, "art/Sheet.png": {Data: sheet.Bytes()}}
}

func load(t testing.TB, text string) (*tilemap.Map, error) {
	return tiled.Load(folder(t, text), "maps/m.tmx")
}

func tmx(tiles, layers string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
	<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="..\art\sheet.png"/>` + tiles + `</tileset>` + layers + `</map>`
}

func tmj(layer string) string {
	return `{"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
	"tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "../art/Sheet.png"}], "layers": [` + layer + `]}`
}

func ground(data string) string {
	return tmx("", `<layer name="g" width="2" height="2">`+data+`</layer>`)
}

func packed(t testing.TB, compression string, gids []uint32) string {
	var b bytes.Buffer
	var w io.WriteCloser = zlib.NewWriter(&b)
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&b)
	case "zstd":
		w, _ = zstd.NewWriter(&b)
	}
	require.NoError(t, binary.Write(w, binary.LittleEndian, gids))
	require.NoError(t, w.Close())
	return base64.StdEncoding.EncodeToString(b.Bytes())
}

func TestEveryEncodingGivesTheSameCells(t *testing.T) {
	gids, csv := []uint32{1, 0, 1<<31 | 3, 4}, "1,0,\r\n2147483651,4"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(`<?xml version="1.0" encoding="UTF-16"?>` + ground(`<data encoding="csv">`+csv+`</data>`))) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	texts := []string{
		string(wide), "\ufeff" + tmj(`{"type": "tilelayer", "name": "g", "width": 2, "height": 2, "data": [`+csv+`]}`),
		ground(`<data><tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="4"/></data>`), ground(`<data encoding="base64"> AQAAAAAAAAADAACABAAAAA== </data>`),
		ground(`<data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,0</chunk><chunk x="0" y="1" width="2" height="1">2147483651,4</chunk></data>`),
	}
	for _, c := range []string{"zlib", "gzip", "zstd"} {
		texts = append(texts, ground(fmt.Sprintf(`<data encoding="base64" compression=%q>%s</data>`, c, packed(t, c, gids))),
			tmj(fmt.Sprintf(`{"type": "tilelayer", "name": "g", "compression": %q, "chunks": [{"width": 2, "height": 2, "data": %q}]}`, c, packed(t, c, gids))))
	}
	for _, text := range texts {
		m, err := load(t, text)
		require.NoError(t, err, text)
		l := m.Layer("g")
		assert.Equal(t, []tilemap.Cell{tilemap.NewCell(0, 0), 0, tilemap.NewCell(0, 2) | tilemap.FlipX, tilemap.NewCell(0, 3)},
			[]tilemap.Cell{l.At(image.Pt(0, 0)), l.At(image.Pt(1, 0)), l.At(image.Pt(0, 1)), l.At(image.Pt(1, 1))}, text)
	}
}

func TestBadMapsAreRefusedByTheirCause(t *testing.T) {
	for cause, text := range map[string]string{
		"neither XML nor JSON": "", "line 2": ground("<data>"), "not a Tiled map": "<tileset/>", "ends after 1 of": ground(`<data encoding="csv">1</data>`),
		"more than 2 x 2": ground(`<data encoding="base64" compression="zlib">` + packed(t, "", make([]uint32, 1<<20)) + `</data>`),
		`"lzma"`:          ground(`<data encoding="base64" compression="lzma"/>`), `"oblique"`: strings.Replace(ground(""), "orthogonal", "oblique", 1),
		"134217728 cells": tmx("", `<layer width="100000" height="100000"/>`), "1048576 tiles": tmx(`<tile id="2000000000"/>`, ""),
		"64 deep": tmx("", strings.Repeat("<group>", 99)+strings.Repeat("</group>", 99)), "out of range": tmx("", `<objectgroup><object x="NaN"/></objectgroup>`),
	} {
		_, err := load(t, text)
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "\n")
	}
	_, err := load(t, strings.Replace(ground(""), "sheet", "gone", 1))
	require.ErrorIs(t, err, fs.ErrNotExist)
	m, err := load(t, tmx("", `<layer name="g" mode="screen" width="1" height="1"><data encoding="csv">9</data></layer>`))
	require.NoError(t, err)
	assert.Len(t, m.Warnings, 2)
}

func TestTemplatesAndAnimationsOfRealMaps(t *testing.T) {
	corpus := os.DirFS(need.Shared(t, "corpus/maps/tiled"))
	m, err := tiled.Load(corpus, "sticker-knight/map/sandbox.tmx")
	require.NoError(t, err)
	block := m.Layer("game").Objects[0]
	assert.Equal(t, []string{"111", "block", "pushBlock3.png"}, []string{block.ID, block.Name, m.Tile(block.Cell).Image.Path})
	assert.InDelta(t, 0.45, block.Properties.Get("friction").Number, 1e-9)

	m, err = tiled.Load(corpus, "forest/forest.tmx")
	require.NoError(t, err)
	squirrel := m.Layer("characters").Objects[0].Cell
	for ms, id := range map[int]int{0: 10, 149: 10, 150: 11, 300: 10} {
		assert.Equal(t, id, m.Animate(squirrel, time.Duration(ms)*time.Millisecond).ID())
	}
}

func TestOutlinesHaveNoEdgeWhereTilesMeet(t *testing.T) {
	half := `<tile id="1"><objectgroup><object x="0" y="8.1" width="15.9" height="7.9"/></objectgroup></tile>`
	m, err := load(t, tmx(half+`<tile id="2" type="up"/><tile id="3"><properties><property name="collision" value="one way"/></properties></tile>`,
		`<layer name="g" width="4" height="3"><data encoding="csv">4,4,0,0, 3,1,2,0, 1,1,1,1</data></layer>
		<layer name="again" width="4" height="3"><data encoding="csv">0,0,0,0, 0,0,0,0, 0,1,1,0</data></layer>`))
	require.NoError(t, err)
	o := tilemap.NewOutliner(m, tilemap.OutlineOptions{Rules: tilemap.Rules{"g": tilemap.Solid, "again": tilemap.Solid, "up": tilemap.RampUp}})
	solid, oneWay := o.Outline(math32.Rect(-99, -99, 300, 300))
	v := math32.Vec2
	assert.Equal(t, []tilemap.Path{{Points: []math32.Vector2{v(16, 16), v(0, 32), v(0, 48), v(64, 48), v(64, 32), v(48, 32), v(48, 24), v(32, 24), v(32, 16)}}}, solid)
	assert.Equal(t, []tilemap.Path{{Points: []math32.Vector2{v(32, 0), v(0, 0)}, Open: true}}, oneWay)

	left, _ := o.Outline(math32.Rect(-99, -99, 99+33, 300))
	right, _ := o.Outline(math32.Rect(33, -99, 99, 300))
	require.True(t, len(left) == 1 && len(right) == 1)
	assert.Equal(t, left[0].Points[len(left[0].Points)-1], right[0].Points[0])
	assert.Equal(t, right[0].Points[len(right[0].Points)-1], left[0].Points[0])
}

func TestACellHoldsItsOwnMiddleOnEveryGrid(t *testing.T) {
	for n := range 16 {
		g := tilemap.Grid{Orientation: tilemap.Orientation(n % 4), Cell: math32.Vec2(32, 28), StaggerX: n&4 != 0, StaggerEven: n&8 != 0}
		if g.Orientation == tilemap.Hexagonal {
			g.Side = 14
		}
		for i := range 25 {
			at := image.Pt(i%5-2, i/5-2)
			for _, corner := range g.AppendOutline(nil, at) {
				require.Equal(t, at, g.CellAt(corner.Lerp(g.Box(at).Center(), 0.05)), "%+v", g)
			}
		}
	}
}

const project = `{"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock"}]}],
"tilesets": [{"uid": 2, "relPath": "../art/Sheet.png", "tileGridSize": 16, "__cWid": 2, "__cHei": 2}]}, "levels": [{"pxWid": 48}, {"pxWid": 32, "layerInstances": [
{"__identifier": "g", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1], "__tilesetDefUid": 2,
"autoLayerTiles": [{"px": [16, 0], "src": [16, 16], "f": 2}, {"px": [18, 0], "src": [0, 0], "a": 0.5}]}],
"fieldInstances": [{"__identifier": "way", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]}]}]}`

func TestLDtkLevelsLieSideBySideWithTheirStackedTiles(t *testing.T) {
	m, err := ldtk.Load(folder(t, project), "maps/m.tmx")
	require.NoError(t, err)
	at, art := image.Pt(1, 0), m.Layer("g/tiles")
	assert.Equal(t, m.Find("rock"), m.Layer("g").At(at))
	assert.Equal(t, tilemap.NewCell(0, 3)|tilemap.FlipY, art.At(at))
	assert.Equal(t, []tilemap.Stamp{{Cell: tilemap.NewCell(0, 0), Offset: math32.Vec2(2, 0), Opacity: 0.5, Order: 2}}, art.Stamps[at])
	assert.Equal(t, math32.Vec2(48+24, 8), m.Levels[1].Properties.Get("way").Items[0].Point)
}

func FuzzLoad(f *testing.F) {
	f.Add(project)
	f.Add(tmj(`{"type": "objectgroup", "objects": [{"gid": 2, "polygon": [{"x": 1}], "properties": [{"name": "a", "value": {"b": 1}}]}]}`))
	f.Add(tmx(`<tile id="0"><animation><frame tileid="1" duration="5"/></animation><objectgroup><object><polygon points="0,0 5,9 9,0"/></object></objectgroup></tile>`,
		`<group offsetx="2"><layer width="2" height="1"><data encoding="csv">1,2</data></layer><imagelayer><image source="../art/Sheet.png" trans="000000"/></imagelayer></group>`))
	files := folder(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		files["maps/m.tmx"].Data = []byte(text)
		for _, read := range []func(fs.FS, string) (*tilemap.Map, error){tiled.Load, ldtk.Load} {
			if m, err := read(files, "maps/m.tmx"); err == nil {
				require.NotEmpty(t, m.Levels)
				tilemap.NewOutliner(m, tilemap.OutlineOptions{}).Outline(math32.Rect(0, 0, 64, 64))
			}
		}
	})
}
