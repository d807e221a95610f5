package main

import (
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// piece is something to pour.
type piece struct {
	model  scene.Model
	scale  float32
	center math32.Vector3 // in the model's own units
	radius float32        // around center, in metres
}

func loadPieces(assets *library.Library, path string) ([]piece, error) {
	if path == "" {
		return makePieces(assets)
	}
	model, err := assets.LoadModel(path)
	if err != nil {
		return nil, err
	}
	p := fit(assets, scene.Model{Asset: model}, 1)
	if !(p.radius > 0) {
		return nil, fmt.Errorf("%s: it has no triangles to pour; choose another model", path)
	}
	return []piece{p}, nil
}

// fit scales a model so that its longest side is length metres.
func fit(assets *library.Library, model scene.Model, length float32) piece {
	points := assets.Model(model.Asset).Points()
	bounds := math32.BoundPoints(points)
	p := piece{model: model, scale: length / bounds.Size().MaxComponent(), center: bounds.Center()}
	for _, point := range points {
		p.radius = max(p.radius, point.Distance(p.center)*p.scale)
	}
	return p
}

func makePieces(assets *library.Library) ([]piece, error) {
	gold := &asset.Material{BaseColor: opt.Of(math32.RGBA(1, 0.62, 0.14, 1)), Metallic: 0.7, Roughness: opt.Float(0.32)}
	ingot, err := assets.AddModel(asset.NewModel(asset.Primitive{Mesh: ingotMesh(), Material: gold}))
	if err != nil {
		return nil, err
	}
	enamel, err := assets.AddPBR(asset.Material{Roughness: opt.Float(0.35)})
	if err != nil {
		return nil, err
	}
	painted := func(model library.Model, color uint32, length float32) piece {
		return fit(assets, scene.Model{Asset: model, Material: enamel, Tint: opt.Of(math32.Hex(color).Alpha(1))}, length)
	}
	bar := fit(assets, scene.Model{Asset: ingot}, 1)
	return []piece{
		bar, painted(library.Box, 0x2a9d8f, 0.6), bar, painted(library.Sphere, 0xe9e4d8, 0.62),
		bar, painted(library.Capsule, 0xd9534a, 0.95), painted(library.Cylinder, 0x3d7cc9, 0.6),
	}, nil
}

// ingotMesh returns a box that narrows towards its top.
func ingotMesh() *asset.Mesh {
	m := asset.NewBox(asset.BoxOptions{Size: math32.Vec3(1, 0.3, 0.5)})
	for i, p := range m.Positions {
		if p.Y > 0 {
			m.Positions[i] = p.Mul(math32.Vec3(0.84, 1, 0.68))
		}
	}
	for i := 0; i < len(m.Indices); i += 3 {
		a, b, c := m.Indices[i], m.Indices[i+1], m.Indices[i+2]
		normal := m.Positions[b].Sub(m.Positions[a]).Cross(m.Positions[c].Sub(m.Positions[a])).Normalize()
		m.Normals[a], m.Normals[b], m.Normals[c] = normal, normal, normal
	}
	m.Tangents = nil
	return m
}
