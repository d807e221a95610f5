package tween

import (
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Plugin runs each [Sequence]. Every engine starts with it.
func Plugin() plugin.Plugin {
	var blended *interpolator // the one that ran in this frame
	return plugin.Plugin{
		Name:       plugin.Tweens,
		Components: []plugin.Component{plugin.ComponentOf("ingot.Sequence", scene.TypeOptions[Sequence]{Fields: fields()})},
		Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
			p := newPlayer(s)
			blend := func(*script.Context) {
				blended = &p.drawn
				blended.blend()
			}
			return plugin.Subsystem{Tasks: []plugin.Task{{Phase: plugin.PreStep, Run: p.step}, {Phase: plugin.Pose, Run: blend}}},
				ecs.Keep(s.World(), plugin.Tweens, &p.drawn.moves)
		},
		Observe: func(plugin.Status) {
			if blended != nil {
				blended.undo()
				blended = nil
			}
		},
	}
}

func fields() scene.Fields {
	seconds := scene.Field{Max: math.Inf(1), Unit: "s"}
	loops := scene.Field{Min: Forever, Max: math.Inf(1), Placeholder: 1, Tooltip: "-1 never ends"}
	return scene.Fields{"Loops": loops, "Steps": {Fields: scene.Fields{
		"Action":   {Tooltip: "move-to, move-by, turn-to, turn-by, scale-to or tint-to; empty waits"},
		"Vector":   {Tooltip: "A position, an offset, a scale, or an axis whose length is the angle in radians"},
		"Ease":     {Tooltip: "in-, out- or in-out-, then sine, quad, cubic, quart, quint, expo, circ, back, elastic or bounce; empty is linear"},
		"Together": {Tooltip: "Starts with the step before"},
		"Duration": seconds, "Delay": seconds, "Loops": loops,
	}}}
}

// player runs the sequences of one scene.
type player struct {
	scene      *scene.Scene
	all        *ecs.Query1[Sequence]
	sequences  *ecs.Store[Sequence]
	transforms *ecs.Store[scene.Transform]
	models     *ecs.Store[scene.Model]
	sprites    *ecs.Store[scene.Sprite]
	texts      *ecs.Store[scene.Text]
	drawn      interpolator
}

func newPlayer(s *scene.Scene) *player {
	w := s.World()
	return &player{
		scene: s, all: ecs.NewQuery1(w, ecs.Write[Sequence]()), sequences: ecs.StoreOf[Sequence](w), transforms: ecs.StoreOf[scene.Transform](w),
		models: ecs.StoreOf[scene.Model](w), sprites: ecs.StoreOf[scene.Sprite](w), texts: ecs.StoreOf[scene.Text](w),
		drawn: newInterpolator(s),
	}
}

func (p *player) step(ctx *script.Context) {
	p.drawn.moves = p.drawn.moves[:0]
	for e, sequence := range p.all.All() {
		was := p.scene.Local(e)
		tint, tintable := p.tint(e)
		if sequence.at == (cursor{}) {
			p.check(e, sequence, tintable)
		}
		now := look{was.Position, was.Rotation, was.Scale, tint}
		if sequence.advance(&now, float64(ctx.Delta())) {
			p.sequences.Remove(e)
			script.Send(ctx, e, Finished{sequence.Name})
		}
		if now.Tint != tint {
			p.setTint(e, now.Tint)
		}
		to := scene.Transform{Position: now.Position, Rotation: now.Rotation}.WithScale(now.Scale)
		if to != was && p.transforms.Has(e) {
			*p.transforms.Write(e) = to
			p.drawn.moves = append(p.drawn.moves, move{e, was, to})
		}
	}
}

func (p *player) check(e ecs.Entity, sequence *Sequence, tintable bool) {
	for i := range sequence.Steps {
		if mistake := sequence.Steps[i].mistake(tintable); mistake != "" {
			p.scene.Warn(e, mistake)
		}
	}
}

func (p *player) tint(e ecs.Entity) (c math32.Color4, tintable bool) {
	white := math32.RGBA(1, 1, 1, 1)
	if model := p.models.Read(e); model != nil {
		return model.Tint.Or(white), true
	}
	if sprite := p.sprites.Read(e); sprite != nil {
		return sprite.Tint.Or(white), true
	}
	if text := p.texts.Read(e); text != nil {
		return text.Tint.Or(white), true
	}
	return white, false
}

func (p *player) setTint(e ecs.Entity, c math32.Color4) {
	if model := p.models.Write(e); model != nil {
		model.Tint = opt.Of(c)
	}
	if sprite := p.sprites.Write(e); sprite != nil {
		sprite.Tint = opt.Of(c)
	}
	if text := p.texts.Write(e); text != nil {
		text.Tint = opt.Of(c)
	}
}
