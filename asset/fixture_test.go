package asset_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

var vec3 = math32.Vec3

// triangleJSON is a textured triangle in the XY plane that faces +Z.
const triangleJSON = `{
	"asset": {"version": "2.0"},
	"scene": 0,
	"scenes": [{"nodes": [0]}],
	"nodes": [{"name": "ship", "mesh": 0}],
	"meshes": [{"name": "hull", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
	"materials": [{"name": "paint", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
	"textures": [{"source": 0}],
	"images": [{"uri": "maps/paint.png"}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
		{"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}
	],
	"bufferViews": [
		{"buffer": 0, "byteLength": 36},
		{"buffer": 0, "byteOffset": 36, "byteLength": 6}
	],
	"buffers": [{"uri": "ship.bin", "byteLength": 42}]
}`

var triangleBin = pack([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, []uint16{0, 1, 2})

// fixture is a glTF document that a test edits, and the files around it.
type fixture struct {
	t     testing.TB
	doc   map[string]any
	files fstest.MapFS
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	f := &fixture{t: t, files: fstest.MapFS{
		"models/ship.bin":       {Data: triangleBin},
		"models/maps/paint.png": {Data: dotPNG(t, color.NRGBA{R: 10, G: 20, B: 30, A: 40})},
	}}
	require.NoError(t, json.Unmarshal([]byte(triangleJSON), &f.doc))
	return f
}

// set takes pairs of a dotted path and the JSON to put there; "" deletes it.
func (f *fixture) set(pairs ...string) *fixture {
	for i := 0; i < len(pairs); i += 2 {
		put(f.doc, strings.Split(pairs[i], "."), pairs[i+1])
	}
	return f
}

func put(parent any, path []string, text string) any {
	if len(path) == 0 {
		return json.RawMessage(text)
	}
	if list, ok := parent.([]any); ok {
		i, _ := strconv.Atoi(path[0])
		if i == len(list) {
			list = append(list, nil)
		}
		list[i] = put(list[i], path[1:], text)
		return list
	}
	object, ok := parent.(map[string]any)
	if !ok {
		object = map[string]any{}
	}
	object[path[0]] = put(object[path[0]], path[1:], text)
	if len(path) == 1 && text == "" {
		delete(object, path[0])
	}
	return object
}

// view adds a buffer and a view of all of it, and returns the view's index.
func (f *fixture) view(data []byte, stride int) string {
	buffer, view := f.length("buffers"), f.length("bufferViews")
	size := strconv.Itoa(len(data))
	f.set("buffers."+buffer, `{"byteLength":`+size+`,"uri":`+dataURI(data)+`}`,
		"bufferViews."+view, `{"buffer":`+buffer+`,"byteLength":`+size+`,"byteStride":`+strconv.Itoa(stride)+`}`)
	return view
}

// floats adds an accessor of the given type, and returns its index.
func (f *fixture) floats(kind string, values ...float32) string {
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	accessor := f.length("accessors")
	f.set("accessors."+accessor, `{"bufferView":`+f.view(pack(values), 0)+`,"componentType":5126,"type":"`+kind+`","count":`+strconv.Itoa(len(values)/width)+`}`)
	return accessor
}

// skinned binds the triangle's first two vertices to node 1, and its third half
// to that and half to node 2, which rests one above it.
func (f *fixture) skinned() *fixture {
	identity, down := math32.Mat4Identity(), math32.Mat4Translation(vec3(0, -1, 0))
	return f.attribute("JOINTS_0", `"componentType": 5121, "count": 3, "type": "VEC4"`, []byte{0, 9, 9, 9, 0, 0, 0, 0, 0, 1, 0, 0}, 0).
		attribute("WEIGHTS_0", `"componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"`, []byte{255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0}, 0).
		set("nodes.1", `{"children": [2]}`, "nodes.2", `{"translation": [0, 1, 0]}`, "nodes.0.skin", "0",
			"skins", `[{"name": "rig", "joints": [1, 2], "inverseBindMatrices": `+f.floats("MAT4", append(identity[:], down[:]...)...)+`}]`)
}

// morphed adds a target that tips the triangle back by 45 degrees.
func (f *fixture) morphed() *fixture {
	return f.set("meshes.0.primitives.0.targets", `[{"POSITION": `+f.floats("VEC3", 0, 0, 0, 0, 0, 0, 0, 0, -1)+`}, {}]`,
		"meshes.0.weights", "[0.25, 0]", "meshes.0.extras", `{"targetNames": ["tip", "idle"]}`)
}

// animate adds a clip of one channel on node 0, with keys at 1 and 3 seconds.
func (f *fixture) animate(path, interpolation, kind string, values ...float32) *fixture {
	if f.length("animations") == "0" {
		f.doc["animations"] = []any{}
	}
	return f.set("animations."+f.length("animations"), `{"name": "`+path+`", "channels": [{"sampler": 0, "target": {"node": 0, "path": "`+path+`"}}],
		"samplers": [{"interpolation": "`+interpolation+`", "input": `+f.floats("SCALAR", 1, 3)+`, "output": `+f.floats(kind, values...)+`}]}`)
}

// attribute gives the primitive an attribute whose accessor has the given fields.
func (f *fixture) attribute(name, fields string, data []byte, stride int) *fixture {
	accessor := f.length("accessors")
	return f.set("accessors."+accessor, `{"bufferView":`+f.view(data, stride)+`,`+fields+`}`,
		"meshes.0.primitives.0.attributes."+name, accessor)
}

func (f *fixture) length(list string) string {
	elements, _ := f.doc[list].([]any)
	return strconv.Itoa(len(elements))
}

func (f *fixture) text() []byte {
	text, err := json.MarshalIndent(f.doc, "", " ")
	require.NoError(f.t, err)
	return text
}

func (f *fixture) loadBytes(data []byte) (*asset.Model, error) {
	f.files["models/ship.gltf"] = &fstest.MapFile{Data: data}
	return asset.Load(f.files, "models/ship.gltf", asset.Options{})
}

func (f *fixture) load() (*asset.Model, error) { return f.loadBytes(f.text()) }

func (f *fixture) model() *asset.Model {
	f.t.Helper()
	model, err := f.load()
	require.NoError(f.t, err)
	requireSound(f.t, model)
	return model
}

func (f *fixture) mesh() *asset.Mesh {
	f.t.Helper()
	return f.model().Meshes[0]
}

func (f *fixture) move(from, to string) {
	f.files[to] = f.files[from]
	delete(f.files, from)
}

func pack(values ...any) []byte {
	var data []byte
	for _, v := range values {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	return data
}

func dataURI(data []byte) string {
	return `"data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(data) + `"`
}

// glb takes pairs of a chunk's type and contents.
func glb(chunks ...string) []byte {
	var body []byte
	for i := 0; i < len(chunks); i += 2 {
		data := chunks[i+1] + strings.Repeat(" ", -len(chunks[i+1])&3)
		body = append(body, pack(uint32(len(data)), []byte(chunks[i]), []byte(data))...)
	}
	return pack([]byte("glTF"), uint32(2), uint32(12+len(body)), body)
}

func encodePNG(t testing.TB, img image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, img))
	return data.Bytes()
}

func dotPNG(t testing.TB, c color.NRGBA) []byte {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, c)
	return encodePNG(t, img)
}

// requireSound checks what the documentation promises of every loaded model.
func requireSound(t testing.TB, model *asset.Model) {
	t.Helper()
	for _, mesh := range model.Meshes {
		require.NoError(t, mesh.Validate())
		if mesh.Topology == asset.Triangles {
			require.Len(t, mesh.Normals, len(mesh.Positions))
		}
		for _, n := range mesh.Normals {
			if length := n.Length(); !(length > 0.9999 && length < 1.0001) {
				t.Fatalf("normal %v is not of unit length", n)
			}
		}
	}
	pose := asset.NewPose(model)
	for _, a := range model.Animations {
		for _, time := range []float32{-1, 0, a.Duration / 3, a.Duration, a.Duration + 1} {
			a.Sample(time, pose)
		}
	}
	world := pose.World()
	for _, node := range model.Nodes {
		for _, p := range node.Primitives {
			require.Contains(t, []int{0, len(node.Weights)}, len(p.Mesh.Targets))
			if !node.Skinned(p.Mesh) {
				continue
			}
			joints := len(node.Skin.AppendMatrices(nil, world))
			for v, w := range p.Mesh.Weights {
				if sum := w.X + w.Y + w.Z + w.W; !(sum > 0.9999 && sum < 1.0001) || int(slices.Max(p.Mesh.Joints[v][:])) >= joints {
					t.Fatalf("vertex %d has weights %v for joints %v of %d", v, w, p.Mesh.Joints[v], joints)
				}
			}
		}
	}
	for _, img := range model.Images {
		require.NoError(t, img.Validate())
	}
}

// assertRefused checks that err is one line that names the file and the cause.
func assertRefused(t testing.TB, err error, cause string) {
	t.Helper()
	require.ErrorContains(t, err, cause)
	assert.True(t, strings.HasPrefix(err.Error(), "models/ship.gltf: "), err)
	assert.NotContains(t, err.Error(), "\n")
	assert.Less(t, len(err.Error()), 600)
}

func assertNear(t testing.TB, want, got math32.Vector3, tolerance float32) {
	t.Helper()
	if !(want.Sub(got).Abs().MaxComponent() <= tolerance) || !got.IsFinite() {
		t.Errorf("got %v, want %v within %v", got, want, tolerance)
	}
}

// windingNormal is twice the area of a triangle, along the way that it faces.
func windingNormal(m *asset.Mesh, triangle int) math32.Vector3 {
	i := m.Indices[3*triangle:]
	return m.Positions[i[1]].Sub(m.Positions[i[0]]).Cross(m.Positions[i[2]].Sub(m.Positions[i[0]]))
}
