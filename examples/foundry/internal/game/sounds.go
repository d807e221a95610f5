package game

import (
	"errors"
	"time"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const fade = 300 * time.Millisecond

type sounds struct {
	theme, jump, catch, clink, thud, smash, hurt, hiss, heat, over, tick library.Sound

	engine         *engine.Engine
	music, effects audio.Bus
	tune           audio.Voice
}

func (s *sounds) load(e *engine.Engine) (failed error) {
	sound := func(name string) library.Sound {
		h, err := e.Assets().LoadSound("assets/" + name + ".wav")
		failed = errors.Join(failed, err)
		return h
	}
	*s = sounds{
		theme: sound("theme"), jump: sound("jump"), catch: sound("catch"), clink: sound("clink"), thud: sound("thud"),
		smash: sound("smash"), hurt: sound("hurt"), hiss: sound("hiss"), heat: sound("heat"), over: sound("over"), tick: sound("tick"),
		engine: e, music: e.Bus("music"), effects: e.Bus("effects"),
	}
	e.UI().OnCue(func(cue ui.Cue) {
		o := audio.PlayOptions{Bus: s.effects}
		if cue == ui.CueClick {
			o.Pitch = 1.335 // up a fourth
		}
		e.PlaySound(s.tick, o)
	})
	return failed
}

// setVolumes takes the places of the sliders. Squared, they sound evenly spaced.
func (s *sounds) setVolumes(music, effects float32) {
	s.engine.Audio().SetBusVolume(s.music, music*music)
	s.engine.Audio().SetBusVolume(s.effects, effects*effects)
}

// play sounds an effect from its side of the picture. The round behind the title is silent.
func (s *sounds) play(ctx *script.Context, sound library.Sound, at math32.Vector2, pitch float32) {
	if !roundOf(ctx).demo {
		pan := math32.Clamp((at.X-ctx.Camera2D().Position.X)/10, -0.8, 0.8)
		ctx.PlaySound(sound, audio.PlayOptions{Bus: s.effects, Pan: pan, Pitch: pitch})
	}
}

// begin starts the tune, unless it is playing.
func (s *sounds) begin() {
	if !s.engine.Audio().Playing(s.tune) {
		s.tune = s.engine.PlaySound(s.theme, audio.PlayOptions{Bus: s.music, Loop: true, FadeIn: fade})
	}
}

// end gives way from the tune to a lament.
func (s *sounds) end() {
	s.engine.Audio().Stop(s.tune, fade)
	s.tune = audio.Voice{}
	s.engine.PlaySound(s.over, audio.PlayOptions{Bus: s.music, Volume: opt.Float(1.2)})
}

// duck turns the tune down for a pause, or up again.
func (s *sounds) duck(down bool) {
	volume := float32(1)
	if down {
		volume = 0.5
	}
	s.engine.Audio().Fade(s.tune, volume, fade)
}
