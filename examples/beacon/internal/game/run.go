package game

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// Phase is a part of the game. It is broadcast as it begins, and scripts set
// themselves up for it, so that starting again needs no second copy of the level.
type Phase uint8

// The phases.
const (
	Title Phase = iota
	Playing
	Finished
)

// Run is the scene's resource: how this go at the level stands.
type Run struct {
	Phase         Phase
	Seconds       float32
	Embers, Total int // gathered, and in the level
	Falls         int
}

func runOf(ctx *script.Context) *Run { return script.Resource[Run](ctx) }

// inControl reports whether the player's input is for the world, and not for a menu.
func inControl(ctx *script.Context) bool { return ctx.UI().Top() == nil }

// byKeeper reports whether a contact is with the keeper, in play.
func byKeeper(ctx *script.Context, hit script.Collision) bool {
	_, ok := scene.Get[Keeper](ctx.Scene(), hit.Other)
	return ok && runOf(ctx).Phase == Playing
}

// position is where the script's entity is in the world.
func position(ctx *script.Context) math32.Vector3 {
	return ctx.Scene().WorldMatrix(ctx.Entity()).Translation()
}

// ease is the share of a gap to close in this frame or step, whatever its length.
func ease(ctx *script.Context, rate float32) float32 { return 1 - math32.Exp(-rate*ctx.Delta()) }
