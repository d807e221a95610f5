package engine

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// The soak's assets. Each serial gives other contents of the same size.

func soakImage(serial, width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetRGBA(i%width, i/width, color.RGBA{uint8(serial), uint8(serial >> 8), uint8(i), 255})
	}
	return img
}

func soakPNG(serial, side int) []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, soakImage(serial, side, side)) // to memory
	return b.Bytes()
}

// soakOBJ is a tetrahedron.
func soakOBJ(serial int) []byte {
	return fmt.Appendf(nil, "v 0 0 0\nv 1 0 0\nv 0 1.%06d 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", serial)
}

// soakPuppet is a textured box with a joint, a morph target, and a clip for each.
func soakPuppet(serial int) *asset.Model {
	mesh := asset.NewBox(asset.BoxOptions{})
	n := len(mesh.Positions)
	mesh.Joints, mesh.Weights = make([][4]uint16, n), slices.Repeat([]math32.Vector4{{X: 1}}, n)
	mesh.Targets = []asset.MorphTarget{{Positions: slices.Repeat([]math32.Vector3{{X: -1}}, n)}}
	surface := &asset.Material{BaseColorTexture: asset.TextureRef{Image: asset.NewImage(soakImage(serial, 8, 8))}}
	model := asset.NewModel(asset.Primitive{Mesh: mesh, Material: surface})
	model.Skins = []*asset.Skin{{Joints: []int{1}, InverseBind: []math32.Matrix4{math32.Mat4Identity()}}}
	model.Nodes[0].Skin, model.Nodes[0].Weights = model.Skins[0], []float32{0}
	model.Nodes, model.Scenes[0].Roots = append(model.Nodes, asset.Node{}), []int{0, 1}
	clip := func(name string, node int, p asset.Property, values ...float32) *asset.Animation {
		return &asset.Animation{Name: name, Duration: 1, Channels: []asset.Channel{{Node: node, Property: p, Times: []float32{0, 1}, Values: values}}}
	}
	model.Animations = []*asset.Animation{clip("walk", 1, asset.PropertyPosition, 0, 0, 0, 1, 0, 0), clip("lean", 0, asset.PropertyWeights, 0, 1)}
	return model
}

func words(order binary.AppendByteOrder, values ...int) (b []byte) {
	for _, v := range values {
		b = order.AppendUint16(b, uint16(v))
	}
	return b
}

// soakWAV is a tenth of a second of a sawtooth, in 16-bit mono at 48000 Hz.
func soakWAV(serial int) []byte {
	const samples = 4800
	le := binary.LittleEndian
	b := slices.Concat(
		[]byte("RIFF"), words(le, 36+2*samples, 0),
		[]byte("WAVEfmt "), words(le, 16, 0, 1, 1, 48000, 0, 96000&0xffff, 1, 2, 16),
		[]byte("data"), words(le, 2*samples, 0),
	)
	for i := range samples {
		b = le.AppendUint16(b, uint16((serial+100*i)%8000))
	}
	return b
}

// soakTTF is a TrueType font in which each digit is a triangle.
func soakTTF(serial int) []byte {
	const glyphs = 11
	be := binary.BigEndian
	var glyf, loca, hmtx []byte
	for i := range glyphs {
		loca, hmtx = append(loca, words(be, len(glyf)/2)...), append(hmtx, words(be, 600, 0)...)
		apex := (serial + 40*i) % 500
		glyf = slices.Concat(glyf, words(be, 1, 0, 0, 500, 700, 2, 0), []byte{1, 1, 1}, words(be, 0, apex, 500-apex, 0, 700, -700), []byte{0})
	}
	tables := []struct {
		tag  string
		data []byte
	}{
		{"cmap", words(be, 0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, '0', 0, '9', 0, 1)},
		{"glyf", glyf},
		{"head", slices.Concat(words(be, 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000), make([]byte, 16), words(be, 0, 0, 500, 700, 0, 8, 2, 0, 0))},
		{"hhea", slices.Concat(words(be, 1, 0, 800, -200, 0, 600), make([]byte, 22), words(be, glyphs))},
		{"hmtx", hmtx},
		{"loca", append(loca, words(be, len(glyf)/2)...)},
		{"maxp", slices.Concat(words(be, 1, 0, glyphs, 3, 1), make([]byte, 22))},
	}
	header, body := words(be, 1, 0, len(tables), 64, 2, 16*len(tables)-64), []byte(nil)
	for _, t := range tables {
		header = slices.Concat(header, []byte(t.tag), words(be, 0, 0, 0, 12+16*len(tables)+len(body), 0, len(t.data)))
		body = slices.Concat(body, t.data, make([]byte, -len(t.data)&3))
	}
	return append(header, body...)
}

// soakGLSL has a uniform that its serial names, and draws another colour.
func soakGLSL(serial int) []byte {
	return fmt.Appendf(nil, `#pragma stage fragment
#include "ingot/standard_fragment.glsl"
uniform P {
	vec3 ink%06[1]d; // @default(1, 1, 1)
};
uniform sampler2D paint;
void main() { ingotOutput(0.5%06[1]d * ink%06[1]d * texture(paint, ingotUV()).rgb); }
`, serial)
}
