package main

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

const (
	fullFlash = 6    // the impulse that gives the brightest flash, in newton seconds
	fadeTime  = 0.12 // seconds in which a flash falls to 1/e
)

var flashColor = math32.RGB(2.6, 1.7, 0.7)

// Flash lights a body up when it is hit, and more the harder.
type Flash struct{ Level float32 }

// OnCollisionEnter starts a flash.
func (f *Flash) OnCollisionEnter(_ *script.Context, hit script.Collision) {
	f.Level = max(f.Level, math32.Clamp(hit.Impulse/fullFlash, 0.03, 1))
}

// OnUpdate shows it and fades it. A dark body's Model is left alone, and so costs nothing to draw.
func (f *Flash) OnUpdate(ctx *script.Context) {
	if f.Level == 0 {
		return
	}
	if f.Level < 0.005 {
		f.Level = 0
	}
	script.Edit[scene.Model](ctx).Glow = flashColor.Scale(f.Level)
	f.Level *= math32.Exp(-ctx.Delta() / fadeTime)
}

// Totals is the resource in which scripts count what happened.
type Totals struct{ Enter, Stay, Exit, Thrown int }

// Tally counts a body's collision events into Totals.
type Tally struct{}

// OnCollisionEnter counts an Enter.
func (Tally) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	script.Resource[Totals](ctx).Enter += share(ctx, hit)
}

// OnCollisionStay counts a Stay.
func (Tally) OnCollisionStay(ctx *script.Context, hit script.Collision) {
	script.Resource[Totals](ctx).Stay += share(ctx, hit)
}

// OnCollisionExit counts an Exit.
func (Tally) OnCollisionExit(ctx *script.Context, hit script.Collision) {
	script.Resource[Totals](ctx).Exit += share(ctx, hit)
}

// share is 1 for just one of the scripts that hear of a contact.
func share(ctx *script.Context, hit script.Collision) int {
	if hit.Other < ctx.Entity() {
		if _, counts := scene.Get[Tally](ctx.Scene(), hit.Other); counts {
			return 0
		}
	}
	return 1
}
