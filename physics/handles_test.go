package physics_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestALoadedWorldCanBeRead(t *testing.T) {
	type save struct {
		Body  physics.Body
		Joint physics.Joint
	}
	r := newRig(t, physics.Options{})
	a, b := r.cube(0, 0, 0), r.cube(3, 0, 0)
	gone := r.join(joint{B: a})
	rod := r.join(joint{Kind: physics.JointDistance, A: a, B: b, BreakForce: 7, Collide: true})
	ball := r.join(joint{Kind: physics.JointBall, B: b, Cone: opt.Float(0.5), BreakTorque: 9})
	person := must(r.AddCharacter(physics.CharacterOptions{Radius: 0.35, Height: 1.7, Mass: opt.Float(60)}))
	r.ok(r.RemoveJoint(gone))

	var back save
	require.NoError(t, json.Unmarshal(must(json.Marshal(save{b, rod})), &back))
	loaded := newRig(t, weightless)
	loaded.load(r.bytes())
	assert.Equal(t, v3(3, 0, 0), loaded.state(back.Body).Position)
	assert.Equal(t, []physics.Joint{rod, ball}, slices.Collect(loaded.Joints()))
	s := loaded.joint(back.Joint)
	assert.Equal(t, []any{float32(3), float32(7), true}, []any{s.Length, s.BreakForce, s.Collide})
	s = loaded.joint(ball)
	assert.Equal(t, []any{opt.Float(0.5), float32(9), false}, []any{s.Cone, s.BreakTorque, s.Collide})
	c, _ := loaded.CharacterState(person)
	assert.Equal(t, []float32{0.35, 1.7, 60}, []float32{c.Radius, c.Height, loaded.state(person).Mass})
}

func TestKindsPrintAsWords(t *testing.T) {
	assert.Equal(t, "[dynamic kinematic static motion 3]", fmt.Sprintf("%v", []physics.Motion{physics.Dynamic, physics.Kinematic, physics.Static, 3}))
	assert.Equal(t, "[fixed ball hinge slider distance six-axis]",
		fmt.Sprintf("%v", []physics.JointKind{physics.JointFixed, physics.JointBall, physics.JointHinge, physics.JointSlider, physics.JointDistance, 5}))
}
