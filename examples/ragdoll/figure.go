package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

var vec = math32.Vec3

// figureHeight is that of the figure, which stands on the origin and faces -Z.
const figureHeight = 1.8

// figure is the upright capsules that both dolls and the walker are made of, parents first.
type figure []bone

type bone struct {
	parent         int // or -1
	middle         math32.Vector3
	radius, height float32
	joint          scene.Joint // to the parent
	swing          float32     // of the joint in a full stride, in radians
	bare           bool        // skin, not cloth
	model          library.Model
}

func newFigure(assets *library.Library) (figure, error) {
	f := figure{
		{parent: -1, middle: vec(0, 1, 0), radius: 0.15, height: 0.32},
		{parent: 0, middle: vec(0, 1.29, 0), radius: 0.17, height: 0.48, joint: ball(-0.17, 0.5)},
		{parent: 1, middle: vec(0, 1.66, 0), radius: 0.115, height: 0.28, joint: ball(-0.13, 0.6), bare: true},
	}
	for _, side := range []float32{-1, 1} {
		arm, leg := len(f), len(f)+2
		f = append(f,
			bone{parent: 1, middle: vec(0.235*side, 1.29, 0), radius: 0.06, height: 0.38, joint: ball(0.14, 2), swing: -0.6 * side},
			bone{parent: arm, middle: vec(0.235*side, 0.98, 0), radius: 0.05, height: 0.4, joint: hinge(0.16, 0, 2.4), swing: -0.5 * side, bare: true},
			bone{parent: 0, middle: vec(0.1*side, 0.7, 0), radius: 0.085, height: 0.52, joint: ball(0.2, 1.2), swing: 0.6 * side},
			bone{parent: leg, middle: vec(0.1*side, 0.27, 0), radius: 0.07, height: 0.54, joint: hinge(0.22, -2.3, 0), swing: 0.8 * side},
		)
	}
	for i := range f {
		mesh := asset.NewCapsule(asset.CapsuleOptions{Radius: f[i].radius, Height: f[i].height})
		var err error
		if f[i].model, err = assets.AddModel(asset.NewModel(asset.Primitive{Mesh: mesh})); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// stiffness is the friction in every joint, without which a doll never comes to rest.
var stiffness = physics.Motor{MaxForce: 1.5}

// ball is a joint at height y on its bone, which may swing within a cone and twist a little.
func ball(y, cone float32) scene.Joint {
	return scene.Joint{
		Kind: physics.JointBall, Anchor: vec(0, y, 0), Axis: vec(0, 1, 0), Motor: stiffness,
		Cone: opt.Of(cone), Limit: opt.Of(physics.Range{Min: -0.5, Max: 0.5}),
	}
}

// hinge is an elbow or a knee.
func hinge(y, least, most float32) scene.Joint {
	return scene.Joint{Kind: physics.JointHinge, Anchor: vec(0, y, 0), Motor: stiffness, Limit: opt.Of(physics.Range{Min: least, Max: most})}
}

func (b *bone) look(cloth uint32) scene.Model {
	if b.bare {
		return painted(b.model, 0xe8c9a0)
	}
	return painted(b.model, cloth)
}

func painted(model library.Model, rgb uint32) scene.Model {
	return scene.Model{Asset: model, Tint: opt.Of(math32.Hex(rgb).Alpha(1))}
}
