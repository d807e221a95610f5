package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/ingot3d/ingot/math32"
)

// The materials, as glTF has them. Colour comes from the vertices.
const (
	matt  = `{"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.9}}`
	light = `{"alphaMode":"BLEND","extensions":{"KHR_materials_unlit":{}}}`
)

// document is a model with no normals, which glTF shades flat.
const document = `{"asset":{"version":"2.0"},"extensionsUsed":["KHR_materials_unlit"],
"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"materials":[%s],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":1},"material":0}]}],
"buffers":[{"byteLength":%d}],"bufferViews":[{"buffer":0,"byteLength":%[2]d,"byteStride":20,"target":34962}],
"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":%d,"min":[%g,%g,%g],"max":[%g,%g,%g]},
{"bufferView":0,"byteOffset":12,"componentType":5123,"normalized":true,"type":"VEC4","count":%[3]d}]}`

func (m mesh) glb(material string) []byte {
	le := binary.LittleEndian
	var data []byte
	lo, hi := m[0].at, m[0].at
	for _, v := range m {
		lo, hi = lo.Min(v.at), hi.Max(v.at)
		for _, f := range []float32{v.at.X, v.at.Y, v.at.Z} {
			data = le.AppendUint32(data, math.Float32bits(f))
		}
		for _, f := range []float32{v.color.R, v.color.G, v.color.B, v.color.A} {
			data = le.AppendUint16(data, uint16(math32.Round(f*math.MaxUint16)))
		}
	}
	text := fmt.Sprintf(document, material, len(data), len(m), lo.X, lo.Y, lo.Z, hi.X, hi.Y, hi.Z)
	text += strings.Repeat(" ", -len(text)&3)

	file := le.AppendUint32(le.AppendUint32([]byte("glTF"), 2), uint32(28+len(text)+len(data)))
	file = append(le.AppendUint32(file, uint32(len(text))), "JSON"+text...)
	file = append(le.AppendUint32(file, uint32(len(data))), "BIN\x00"...)
	return append(file, data...)
}
