package main

import (
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const (
	wormJoints = 24
	wormLink   = 1.0 / (wormJoints - 1)
)

// worm is a character that stands a metre tall on a chain of joints, and has the clip "Sway".
func worm() *asset.Model {
	surface := &asset.Material{BaseColor: opt.Of(math32.RGBA(0.9, 0.35, 0.15, 1)), Roughness: opt.Float(0.5)}
	model := asset.NewModel(asset.Primitive{Mesh: wormMesh(), Material: surface})
	skin, clip := &asset.Skin{}, &asset.Animation{Name: "Sway", Duration: 1}
	for joint := range wormJoints {
		node := len(model.Nodes)
		model.Nodes[node-1].Children = []int{node}
		model.Nodes = append(model.Nodes, asset.Node{Position: math32.Vec3(0, wormLink*float32(min(joint, 1)), 0)})
		skin.Joints = append(skin.Joints, node)
		skin.InverseBind = append(skin.InverseBind, math32.Mat4Compose(math32.Vec3(0, -wormLink*float32(joint), 0), math32.Quaternion{}, math32.Vector3{}))
		clip.Channels = append(clip.Channels, sway(node))
	}
	model.Nodes[0].Skin, model.Skins, model.Animations = skin, []*asset.Skin{skin}, []*asset.Animation{clip}
	return model
}

func wormMesh() *asset.Mesh {
	mesh := asset.NewSphere(asset.SphereOptions{Segments: 24})
	shape := math32.Vec3(0.2, 1, 0.2)
	for i, p := range mesh.Positions {
		along := math32.Clamp(p.Y+0.5, 0, 1) / wormLink
		below := min(uint16(along), wormJoints-2)
		share := min(along-float32(below), 1)
		mesh.Positions[i], mesh.Normals[i] = p.Mul(shape).Add(math32.Vec3(0, 0.5, 0)), mesh.Normals[i].Div(shape).Normalize()
		mesh.Joints, mesh.Weights = append(mesh.Joints, [4]uint16{below, below + 1}), append(mesh.Weights, math32.Vec4(1-share, share, 0, 0))
	}
	mesh.Tangents, mesh.UVs = nil, nil
	return mesh
}

// sway is one joint's part in a wave that climbs the chain once a second.
func sway(node int) asset.Channel {
	const keys = 30
	c := asset.Channel{Node: node, Property: asset.PropertyRotation}
	for key := range keys + 1 {
		time := float32(key) / keys
		q := math32.QuatAxisAngle(math32.Vec3(0, 0, 1), 0.15*math32.Sin(2*math.Pi*(time-float32(node)/wormJoints)))
		c.Times, c.Values = append(c.Times, time), append(c.Values, q.X, q.Y, q.Z, q.W)
	}
	return c
}
