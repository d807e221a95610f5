package engine

import (
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine/internal/sound"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// Audio returns the mixer, which outlives scenes, and which the engine advances and
// closes. It is made, and Options.Speaker is opened, when it is first needed.
// Its master bus is held while editing or simulating, and while Play is frozen.
func (e *Engine) Audio() *audio.Mixer { return e.output().Mixer }

// Bus returns the bus of that name, in any letter case, which is made under the master
// when it is first named. "" is the master. A [scene.SoundSource] knows its bus by name.
func (e *Engine) Bus(name string) audio.Bus { return e.output().Bus(name) }

// PlaySound starts a voice that belongs to no scene, such as music or a menu's click.
// It returns the zero Voice if the sound is not alive.
func (e *Engine) PlaySound(h library.Sound, o audio.PlayOptions) audio.Voice {
	return e.Audio().Play(e.assets.Sound(h), o)
}

func (e *Engine) output() *sound.Output {
	if e.sound == nil {
		speaker := e.options.Speaker
		if e.closed {
			speaker = audio.Speaker{}
		}
		e.sound = sound.NewOutput(speaker, e.options.Logger, e.Fail)
		if e.trial != nil {
			e.trial.restoreSound = e.sound.Checkpoint()
		}
		e.holdSounds()
	}
	return e.sound
}

func (h scriptHost) PlayInScene(s *scene.Scene, sound library.Sound, o audio.PlayOptions) audio.Voice {
	if s.Closed() {
		return audio.Voice{}
	}
	st := h.stageOf(s)
	return h.soundsOf(st).Play(sound, o, h.soundView(st))
}

func (e *Engine) soundsOf(st *stage) *sound.Scene {
	if st.sounds == nil {
		st.sounds = sound.NewScene(e.output(), st.scene)
		st.sounds.Hold(st != e.current)
	}
	return st.sounds
}

func (e *Engine) soundView(st *stage) sound.View {
	return sound.View{Width: e.display.width, Height: e.display.height}
}

// updateSounds follows a scene that has sources, or any scene once there is a mixer, for its listener.
func (e *Engine) updateSounds(st *stage) {
	if !st.scene.Closed() && (e.sound != nil || st.sources.Len() > 0) {
		e.soundsOf(st).Update(e.soundView(st))
	}
}

// holdSounds pauses what should not be heard in the present state, and frees the rest.
func (e *Engine) holdSounds() {
	if e.sound == nil {
		return
	}
	for _, st := range e.stages {
		if st.sounds != nil {
			st.sounds.Hold(st != e.current)
		}
	}
	e.sound.Hold(!e.runsGame() || e.Host().Frozen())
}

func (e *Engine) advanceSound(seconds float64) {
	if e.sound != nil || e.record != nil {
		e.holdSounds()
		e.output().Advance(seconds, e.record)
	}
}

func (e *Engine) closeSound() {
	if e.sound != nil {
		_ = e.sound.Mixer.Close() // a device that will not close is no longer the game's concern
	}
}
