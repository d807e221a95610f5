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

// ingotMesh returns a bar with round edges that narrows towards its top: a
// small sphere, whose eighths are moved out to the corners.
func ingotMesh() *asset.Mesh {
	const slope = 0.28 // of the sides
	m := asset.NewSphere(asset.SphereOptions{Radius: 0.035})
	for i, n := range m.Normals {
		y := 0.115 * sign(n.Y)
		m.Positions[i] = m.Positions[i].Add(math32.Vec3((0.44-slope*y)*sign(n.X), y, (0.19-slope*y)*sign(n.Z)))
		n.Y += slope * (math32.Abs(n.X) + math32.Abs(n.Z))
		m.Normals[i] = n.Normalize()
	}
	m.Tangents = nil
	return m
}

// sign takes what is nearly zero as zero.
func sign(x float32) float32 { return math32.Round(math32.Clamp(1000*x, -1, 1)) }
