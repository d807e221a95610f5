package engine

import (
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine/internal/builtin/sound"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/internal/scenefile"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// Audio returns the mixer, which outlives scenes, and which the engine advances and
// closes. It is made, and Options.Speaker is opened, when it is first needed.
// Its master bus is held while editing or simulating, and while Play is frozen.
func (e *Engine) Audio() *audio.Mixer { return e.sound.Output().Mixer }

// Bus returns the bus of that name, in any letter case, which is made under the master
// when it is first named. "" is the master. A [scene.SoundSource] knows its bus by name.
func (e *Engine) Bus(name string) audio.Bus { return e.sound.Output().Bus(name) }

// PlaySound starts a voice that belongs to no scene, such as music or a menu's click.
// It returns the zero Voice if the sound is not alive.
func (e *Engine) PlaySound(h library.Sound, o audio.PlayOptions) audio.Voice {
	return e.Audio().Play(e.assets.Sound(h), o)
}

func (scriptHost) PlayInScene(c *frame.Context, h library.Sound, o audio.PlayOptions) audio.Voice {
	return sound.Play((*script.Context)(c), h, o)
}

func playheads(s *scene.Scene) (all []scenefile.Playhead) {
	for source, seconds := range sound.Positions(s) {
		all = append(all, scenefile.Playhead{Source: source, Seconds: seconds})
	}
	return all
}

func resumeSounds(s *scene.Scene, all []scenefile.Playhead) {
	for _, p := range all {
		sound.Resume(s, p.Source, p.Seconds)
	}
}
