package asset_test

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

func assertIsTriangle(t *testing.T, model *asset.Model, err error) {
	t.Helper()
	require.NoError(t, err)
	assert.Equal(t, newFixture(t).model().Meshes, model.Meshes)
	require.Len(t, model.Images, 1)
	assert.Equal(t, []byte{10, 20, 30, 40}, model.Images[0].Pix)
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	utf16Text := func(order binary.ByteOrder) []byte {
		data, err := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+triangleJSON)))
		require.NoError(t, err)
		return data
	}
	for name, text := range map[string][]byte{
		"BOM and CRLF":     []byte("\ufeff" + strings.ReplaceAll(triangleJSON, "\n", "\r\n")),
		"UTF-16LE":         utf16Text(binary.LittleEndian),
		"UTF-16BE":         utf16Text(binary.BigEndian),
		"blank lines":      []byte("\n\n " + triangleJSON + "\n\n"),
		"decimal integers": []byte(strings.NewReplacer(`"count": 3`, `"count": 3.0`, "5126", "5.126e3").Replace(triangleJSON)),
		"later 2.x":        []byte(strings.Replace(triangleJSON, "2.0", "2.1", 1)),
	} {
		t.Run(name, func(t *testing.T) {
			model, err := newFixture(t).loadBytes(text)
			assertIsTriangle(t, model, err)
		})
	}
}

func TestURIsFindTheirFiles(t *testing.T) {
	for uri, file := range map[string]string{
		`"a%20b+c.bin"`:        "models/a b+c.bin",
		`"a b.bin"`:            "models/a b.bin",
		`"100%.bin"`:           "models/100%.bin",
		`"literal%20name.bin"`: "models/literal%20name.bin",
		`"%E2%9D%A4#1.bin"`:    "models/❤#1.bin",
		`".\\Data\\SHIP.Bin"`:  "models/data/ship.bin",
		`"data%5Cship.bin"`:    "models/data/ship.bin",
		`"ÉTÉ.bin"`:            "models/été.bin",
		`"../common/ship.bin"`: "common/ship.bin",
		dataURI(triangleBin):   "unused.bin",
	} {
		t.Run(file, func(t *testing.T) {
			f := newFixture(t).set("buffers.0.uri", uri, "images.0.uri", `"Maps\\Paint.PNG"`)
			f.move("models/ship.bin", file)
			model, err := f.load()
			assertIsTriangle(t, model, err)
		})
	}
}

func TestDataURIForms(t *testing.T) {
	padded := dataURI(append(bytes.Clone(triangleBin), 0))
	require.Contains(t, padded, "==")
	for _, uri := range []string{
		strings.ReplaceAll(padded, "=", ""),
		strings.ReplaceAll(padded, "=", "%3D"),
		strings.Replace(padded, "data:application/octet-stream", "DATA:", 1),
		`"data:,` + strings.Repeat("%00", 14) + "%80?" + strings.Repeat("%00", 14) + "%80?" + strings.Repeat("%00", 6) + `%01%00%02%00"`,
	} {
		model, err := newFixture(t).set("buffers.0.uri", uri).load()
		assertIsTriangle(t, model, err)
	}
}

func TestLetterCaseIsNeverGuessed(t *testing.T) {
	f := newFixture(t)
	f.files["models/SHIP.bin"] = &fstest.MapFile{Data: []byte("another")}
	model, err := f.load()
	assertIsTriangle(t, model, err)
	model, err = asset.Load(f.files, `.\Models\Ship.GLTF`, asset.Options{})
	assertIsTriangle(t, model, err)
	_, err = f.set("buffers.0.uri", `"Ship.bin"`).load()
	assertRefused(t, err, `"Ship.bin" could be "SHIP.bin" or "ship.bin"`)
}

func TestNothingOutsideTheRootIsRead(t *testing.T) {
	dir := t.TempDir()
	outside := filepath.Join(dir, "outside.bin")
	require.NoError(t, os.WriteFile(outside, triangleBin, 0o600))
	f := newFixture(t)
	require.NoError(t, os.CopyFS(filepath.Join(dir, "root"), f.files))
	for uri, cause := range map[string]string{
		"../../outside.bin":                   "outside the root",
		`..\\..\\outside.bin`:                 "outside the root",
		"maps/%2e%2e/%2E%2E%2f../outside.bin": "outside the root",
		filepath.ToSlash(outside):             "absolute",
		`C:\\outside.bin`:                     "absolute",
		"file://" + filepath.ToSlash(outside): "only relative paths",
	} {
		text := f.set("buffers.0.uri", `"`+uri+`"`).text()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "root", "models", "ship.gltf"), text, 0o600))
		_, err := asset.Load(os.DirFS(filepath.Join(dir, "root")), "models/ship.gltf", asset.Options{})
		assertRefused(t, err, cause)
	}
}

func TestMissingFilesAreNotExist(t *testing.T) {
	_, err := asset.Load(os.DirFS(t.TempDir()), "models/ship.gltf", asset.Options{})
	require.ErrorIs(t, err, fs.ErrNotExist)
	assertRefused(t, err, "does not exist")
	for _, file := range []string{"ship.bin", "maps/paint.png"} {
		f := newFixture(t)
		delete(f.files, "models/"+file)
		_, err := f.load()
		require.ErrorIs(t, err, fs.ErrNotExist)
		assertRefused(t, err, file)
	}
}

func TestAnUnusedBufferMayBeMissing(t *testing.T) {
	model, err := newFixture(t).set("buffers.1", `{"uri": "absent.bin", "byteLength": 4}`).load()
	assertIsTriangle(t, model, err)
}

func TestBadArguments(t *testing.T) {
	files := newFixture(t).files
	_, err := asset.Load(nil, "a.glb", asset.Options{})
	require.ErrorContains(t, err, "file system is nil")
	_, err = asset.Load(files, "a.glb", asset.Options{Workers: -1})
	require.ErrorContains(t, err, "negative")
	_, err = asset.Load(files, "models", asset.Options{})
	require.ErrorContains(t, err, "models: it is a folder")
	_, err = asset.Load(files, "a\nb", asset.Options{})
	require.ErrorContains(t, err, `"a\nb": `)
}

// packedGLB is the triangle with its buffer and texture in one file.
func packedGLB(f *fixture) []byte {
	picture := dotPNG(f.t, color.NRGBA{R: 10, G: 20, B: 30, A: 40})
	f.set("buffers.0.uri", "", "images.0", `{"bufferView":`+f.view(picture, 0)+`}`)
	return glb("JSON", string(f.text())+"\x00\x00\x00\x00"[len(f.text())%4:], "BIN\x00", string(triangleBin), "XTRA", "ignored")
}

func TestGLB(t *testing.T) {
	f := newFixture(t)
	data := packedGLB(f)
	clear(f.files)
	model, err := f.loadBytes(data)
	assertIsTriangle(t, model, err)
	for length := 4; length < len(data); length++ {
		_, err := f.loadBytes(data[:length])
		assertRefused(t, err, "cut short")
	}
}

func TestFilesThatAreNotGLTF2(t *testing.T) {
	for text, cause := range map[string]string{
		"":                  "the file is empty",
		"v 0 0 0\n":         "not a glTF or GLB file",
		`{"name": "other"}`: "no asset.version",
		"{\n \"asset\": ,}": "line 2, column 11: broken JSON",
		triangleJSON[:200]:  "unexpected end",
		"version https://git-lfs.github.com/spec/v1\n":       "git lfs pull",
		`{"scene": "main", "asset": {"version": "1.0"}}`:     `version "1.0" is not supported`,
		`{"asset": {"version": "2.1", "minVersion": "2.1"}}`: `needs a reader for glTF "2.1"`,
		`{"extras":` + strings.Repeat("[", 1000):             "nested more than 512 deep",
		"glTF" + string(pack([]uint32{1, 12})):               "GLB version 1",
		"glTF" + string(pack([]uint32{2, 0})):                "no JSON chunk",
		"glTF" + string(pack([]uint32{2, 20, 1 << 31, 0})):   "declares 2147483648 bytes",
	} {
		_, err := newFixture(t).loadBytes([]byte(text))
		assertRefused(t, err, cause)
	}
}

func TestBrokenDocuments(t *testing.T) {
	const primitive = "meshes.0.primitives.0."
	for _, c := range [][3]string{
		{"extensionsRequired", `["KHR_materials_unlit", "KHR_draco_mesh_compression"]`, `unsupported extensions: "KHR_draco_mesh_compression";`},
		{"scene", "1", "default scene 1 does not exist"},
		{"scenes.0.nodes", "[4]", "scene 0: node 4 does not exist"},
		{"scenes.0.nodes", "[0, 0]", "listed twice"},
		{"nodes", "{}", "nodes must be an array, not object"},
		{"nodes.0.mesh", "-1", `node 0 "ship": mesh -1 does not exist`},
		{"nodes.0.scale", "[1, 2]", "scale has 2 numbers where 3"},
		{"nodes.0.translation", "[1e99, 0, 0]", "nodes.translation must be a 32-bit number"},
		{"nodes.0.scale", "[1, null, 1]", "nodes.scale must be a 32-bit number, not null"},
		{"nodes.0.mesh", "[0, 1]", "nodes.mesh must be a whole number, not [ 0, 1 ]"},
		{"nodes.0.children", "[0]", `node 0 "ship" is its own ancestor`},
		{"nodes", `[{}, {}, {"children": [3]}, {"children": [2, 1]}]`, "node 3 is its own ancestor"},
		{"nodes", `[{"children": [1]}, {"children": [2]}, {"children": [1]}]`, "child of both node 0 and node 2"},
		{"nodes", `[{}, {"children": [0]}]`, "node 0 cannot be a root"},
		{primitive + "mode", "7", "mode 7"},
		{primitive + "material", "1", "material 1 does not exist"},
		{primitive + "indices", "0", "unsigned SCALAR"},
		{primitive + "attributes.NORMAL", "-1", "NORMAL: accessor -1 does not exist"},
		{primitive + "attributes.TEXCOORD_0", "0", `has type "VEC3" where VEC2`},
		{"accessors.0.count", "2", `mesh 0 "hull": primitive 0: index 2 is past the 2 vertices of accessor 0`},
		{"accessors.0.count", "2.5", `accessors.count must be a whole number, not 2.5`},
		{"accessors.0.count", "-3", "count -3"},
		{"accessors.0.byteOffset", "4", "do not fit"},
		{"accessors.0.byteOffset", "-4", "do not fit"},
		{"accessors.0.componentType", "5124", "componentType 5124"},
		{"bufferViews.0.byteStride", "8", "byteStride 8"},
		{"bufferViews.1.byteLength", "7", "lie outside"},
		{"buffers.0.byteLength", "43", "42 of the 43 bytes"},
		{"buffers.0.uri", "", "has no uri"},
		{"buffers.0.uri", `"data:;base64,!!"`, "data URI: illegal base64"},
		{"buffers.0.uri", dataURI(pack([]uint32{0x7fc00000}, make([]byte, 38))), "vertex 0 is at {NaN 0 0}"},
		{"materials.0.alphaMode", `"GLASS"`, `material 0 "paint": alphaMode "GLASS"`},
		{"materials.0.normalTexture", "{}", "normalTexture: index is missing"},
		{"textures.0.sampler", "0", "sampler 0 does not exist"},
		{"images.0.uri", `"ship.bin"`, `image 0 "models/ship.bin": not a PNG, JPEG or WebP`},
		{"images.0.uri", `"data:,"`, "empty"},
		{"images.0.uri", "", "neither a uri nor a bufferView"},
	} {
		_, err := newFixture(t).set(c[0], c[1]).load()
		assertRefused(t, err, c[2])
	}
}

func allocatedBy(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestDeclaredSizesAreRefusedBeforeAllocating(t *testing.T) {
	for cause, edits := range map[string][]string{
		"do not fit":            {"accessors.0.count", "2000000000"},
		"is outside 0 to":       {"accessors.0.count", "9000000000000000"},
		"out of all proportion": {"accessors.0.count", "100000000", "accessors.0.bufferView", ""},
		"buffer 0 is cut short": {"buffers.0.byteLength", "4000000000"},
		"cannot hold":           {"images.0.uri", dataURI(pngClaiming(t, 30000, 30000))},
		"outside 1 to 32768":    {"images.0.uri", dataURI(pngClaiming(t, 1, 40000))},
	} {
		f := newFixture(t).set(edits...)
		var err error
		assert.Less(t, allocatedBy(func() { _, err = f.load() }), uint64(1<<20), cause)
		assertRefused(t, err, cause)
	}
}

func TestMaxBytes(t *testing.T) {
	for _, grow := range []func(*fixture){
		func(f *fixture) { f.files["models/ship.bin"].Data = make([]byte, 2<<20) },
		func(f *fixture) { f.set("materials", "[{}"+strings.Repeat(",{}", 10000)+"]") },
		func(f *fixture) { f.set("accessors.0.count", "1000000", "accessors.0.bufferView", "") },
	} {
		f := newFixture(t)
		grow(f)
		f.model()
		var err error
		assert.Less(t, allocatedBy(func() { _, err = asset.Load(f.files, "models/ship.gltf", asset.Options{MaxBytes: 1 << 20}) }), uint64(1<<20))
		assertRefused(t, err, "raise Options.MaxBytes")
	}
}

func TestDamagedFilesLoadSoundlyOrAreRefused(t *testing.T) {
	f := newFixture(t).
		attribute("COLOR_0", `"componentType": 5121, "normalized": true, "count": 3, "type": "VEC3"`, make([]byte, 12), 4).
		set("accessors.0.sparse", `{"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}}`,
			"meshes.0.primitives.0.mode", "4", "nodes.1", `{"mesh": 0}`, "nodes.0.children", "[1]")
	clean := packedGLB(f)
	var digits []int
	for i, c := range clean {
		if '0' <= c && c <= '9' {
			digits = append(digits, i)
		}
	}
	random, loaded := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		data := bytes.Clone(clean)
		data[digits[random.IntN(len(digits))]] = '0' + byte(random.IntN(10))
		if random.IntN(2) == 0 {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		if model, err := f.loadBytes(data); err != nil {
			assertRefused(t, err, "")
		} else {
			requireSound(t, model)
			loaded++
		}
	}
	assert.Greater(t, loaded, 100)
}
