package game

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

var actions = []input.Action{
	{Name: "left", Buttons: []input.Button{input.KeyA, input.KeyLeft, input.PadLeftStickLeft}},
	{Name: "right", Buttons: []input.Button{input.KeyD, input.KeyRight, input.PadLeftStickRight}},
	{Name: "back", Buttons: []input.Button{input.KeyS, input.KeyDown, input.PadLeftStickDown}},
	{Name: "forward", Buttons: []input.Button{input.KeyW, input.KeyUp, input.PadLeftStickUp}},
	{Name: "jump", Buttons: []input.Button{input.KeySpace, input.PadSouth}},
}

// Player steers its entity's Character. The level gives its fields, and the editor shows them.
type Player struct {
	Speed float32 // metres a second
	Jump  float32 // the speed at which it leaves the ground
}

// OnFixedUpdate runs before each step of physics.
func (p *Player) OnFixedUpdate(ctx *script.Context) {
	character := script.Edit[scene.Character](ctx)
	way := ctx.Input().ActionVector("left", "right", "back", "forward")
	character.Walk = math32.Vec3(way.X, 0, -way.Y).Scale(p.Speed)
	if character.Grounded && ctx.Input().Action("jump").Pressed {
		character.Jump = p.Jump
	}
	if at, _ := script.Get[scene.Transform](ctx); at.Position.Y < -20 {
		ctx.Fail(ctx.ChangeScene(Level))
	}
}
