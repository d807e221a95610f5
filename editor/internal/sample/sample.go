// Package sample builds the scene that the editor opens when it is given none. It is made
// of built-in shapes alone, so it needs no file and can be saved anywhere.
package sample

import (
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const (
	stone  = 0xaab1bd
	slate  = 0x727d96
	steel  = 0x566078
	copper = 0xe8853a

	floor = 0.4 // metres above the ground
)

// Middle is the point that the sample's camera looks at.
var Middle = math32.Vec3(-0.3, 1.5, 0)

// Fill adds a yard in which a wrecking ball is about to swing through a wall of crates,
// and a marble to roll into a row of dominoes.
func Fill(s *scene.Scene) {
	b := builder{s}
	b.add(ecs.None, "Camera", scene.At(-3.7, 5.6, 10).LookAt(Middle), scene.Camera{})
	b.add(ecs.None, "Sun", scene.At(-6, 8, 3.5).LookAt(math32.Vec3(0, 0, 0)),
		scene.Sun{Color: opt.Of(math32.Hex(0xffe6c4)), ShadowResolution: 1024, ShadowDistance: 24})
	b.add(ecs.None, "Environment", scene.Environment{
		Sky: opt.Of(math32.Hex(0x8a9cc4)), Ground: opt.Of(math32.Hex(0x4a4650)), Background: opt.Of(math32.Hex(0x4b5262)),
	})
	b.yard()
	b.crane()
	b.crates()
	b.dominoes()
}

type builder struct{ scene *scene.Scene }

func (b builder) add(parent ecs.Entity, name string, components ...any) ecs.Entity {
	e := b.scene.Spawn(append(components, scene.Name{Text: name})...)
	if parent != ecs.None {
		if err := b.scene.World().SetParent(e, parent); err != nil {
			panic(err) // a new entity is in no cycle
		}
	}
	return e
}

// solid adds a shape that things collide with.
func (b builder) solid(parent ecs.Entity, name string, shape library.Model, color uint32, at scene.Transform, more ...any) ecs.Entity {
	model := scene.Model{Asset: shape, Tint: opt.Of(math32.Hex(color).Alpha(1))}
	return b.add(parent, name, append(more, at, model, scene.Collider{})...)
}

func place(x, y, z, width, height, depth float32) scene.Transform {
	return scene.Transform{Position: math32.Vec3(x, y, z), Scale: math32.Vec3(width, height, depth)}
}

func (b builder) yard() {
	yard := b.add(ecs.None, "Yard", scene.At(0, floor, 0))
	b.solid(yard, "Floor", library.Box, stone, place(0, -0.1, 0, 11, 0.2, 7))
	b.solid(yard, "Plinth", library.Box, slate, place(0, -0.3, 0, 11.6, 0.2, 7.6))
	b.solid(yard, "Back wall", library.Box, slate, place(0, 0.3, -3.35, 11, 0.6, 0.3))
	b.solid(yard, "End wall", library.Box, slate, place(5.35, 0.3, 0.15, 0.3, 0.6, 6.7))
	for i, x := range []float32{-5, 4.6} {
		lamp := b.add(yard, fmt.Sprint("Lamp ", i+1), scene.At(x, 0, -2.6))
		b.solid(lamp, "Post", library.Cylinder, steel, place(0, 1, 0, 0.12, 2, 0.12))
		glow := math32.Hex(0xffb866)
		b.add(lamp, "Globe", place(0, 2.2, 0, 0.45, 0.45, 0.45), scene.Model{Asset: library.Sphere, Glow: glow.Scale(3), NoShadow: true},
			scene.PointLight{Color: opt.Of(glow), Intensity: opt.Float(8), Range: 6})
	}
}

func (b builder) crane() {
	const height, reach = 4, 3.1
	crane := b.add(ecs.None, "Crane", scene.At(-0.4, floor, -0.8))
	b.solid(crane, "Back leg", library.Box, steel, place(0, height/2, -1.7, 0.25, height, 0.25))
	b.solid(crane, "Front leg", library.Box, steel, place(0, height/2, 1.7, 0.25, height, 0.25))
	b.solid(crane, "Beam", library.Box, steel, place(0, height+0.15, 0, 0.3, 0.3, 3.9))

	arm := b.add(crane, "Wrecking ball", scene.At(0, height-0.2, 0).WithAngle(math32.DegToRad(-68)),
		scene.Body{Mass: 400}, scene.Joint{Kind: physics.JointHinge, Axis: math32.Vec3(0, 0, 1)})
	b.solid(arm, "Rod", library.Cylinder, slate, place(0, -reach/2, 0, 0.08, reach, 0.08))
	b.solid(arm, "Ball", library.Sphere, copper, place(0, -reach, 0, 1.1, 1.1, 1.1))
}

func (b builder) crates() {
	const rows, side = 4, 0.6
	colors := [rows]uint32{0x3f8fd6, 0x45b5b0, 0x8cc95e, 0xf2c94c}
	stack, count := b.add(ecs.None, "Crates", scene.At(1.6, floor, -0.8)), 0
	for row := range rows {
		for i := range rows - row {
			count++
			z := (float32(i) - float32(rows-row-1)/2) * (side + 0.06)
			b.solid(stack, fmt.Sprint("Crate ", count), library.Box, colors[row],
				place(0, side*(float32(row)+0.5), z, side, side, side), scene.Body{Mass: 15})
		}
	}
}

func (b builder) dominoes() {
	const count = 9
	run := b.add(ecs.None, "Dominoes", scene.At(-4, floor, 2.4))
	b.solid(run, "Ramp", library.Box, slate, place(0, 0.4, 0, 2.4, 0.1, 0.9).WithAngle(math32.DegToRad(-20)))
	b.solid(run, "Marble", library.Sphere, 0xe5534b, place(-0.8, 1.07, 0, 0.6, 0.6, 0.6), scene.Body{Mass: 20})
	for i := range count {
		b.solid(run, fmt.Sprint("Domino ", i+1), library.Box, 0xf3efe6, place(2.2+0.6*float32(i), 0.45, 0, 0.14, 0.9, 0.5), scene.Body{Mass: 2})
	}
}
