package ragdoll_test

import (
	"errors"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ragdoll"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

type Knight struct{}

func (*Knight) OnFixedUpdate(ctx *script.Context) {
	switch r := script.Edit[ragdoll.Ragdoll](ctx); {
	case !ctx.Input().Pressed(input.KeySpace):
	case !r.Active: // knock him down
		r.Active = true
		r.Push("head", math32.Vec3(0, 0, -200))
	default: // and have him get up where he lies
		script.Edit[scene.Animator](ctx).Play(scene.Playback{Clip: "Lie_StandUp", Once: true}, 0)
		ragdoll.MoveToLimbs(ctx.Scene(), ctx.Entity())
		r.Active = false
	}
}

func setup(e *engine.Engine) error {
	model, err := e.Assets().LoadModel("Knight.glb")
	if err := errors.Join(err, e.Use(ragdoll.Plugin()), engine.Register[Knight](e, "Knight")); err != nil {
		return err
	}
	e.Scene().Spawn(Knight{}, ragdoll.Ragdoll{}, scene.Character{AtFeet: true},
		scene.Model{Asset: model}, scene.Animator{Playback: scene.Playback{Clip: "Idle"}})
	return nil
}

func struck(s *scene.Scene, hit ecs.Entity) (owner ecs.Entity, bone string) {
	limb, _ := scene.Get[ragdoll.Limb](s, hit)
	return limb.Owner, limb.Bone
}
