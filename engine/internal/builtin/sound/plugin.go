package sound

import (
	"log/slog"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// Feature is an engine's sound: a mixer that is made when it is first needed, and the voices of each scene.
type Feature struct {
	Record func([]float32) // if not nil, takes the samples of each frame

	options Options
	output  *Output
	scenes  []*subsystem // those that have voices
	status  plugin.Status
	undo    *func() // during Play, where to leave what restores a mixer that is made late
}

// Options are what a [Feature] needs of its engine.
type Options struct {
	Speaker audio.Speaker
	Logger  *slog.Logger
	Fail    func(error)
	Size    func() (width, height int)
}

// New returns the feature for one engine.
func New(o Options) *Feature { return &Feature{options: o, status: plugin.Status{Mode: plugin.Play}} }

// Plugin returns what the engine is to use.
func (f *Feature) Plugin() plugin.Plugin {
	return plugin.Plugin{
		Name:       plugin.Sound,
		Components: components(),
		Subsystem:  f.start, Observe: f.observe, Checkpoint: f.checkpoint, Close: f.close,
	}
}

// Output returns the mixer, opening the speaker if this is the first call.
func (f *Feature) Output() *Output {
	if f.output == nil {
		f.output = NewOutput(f.options.Speaker, f.options.Logger, f.options.Fail)
		if f.undo != nil {
			*f.undo = f.output.Checkpoint()
		}
		f.hold()
	}
	return f.output
}

// Play starts a voice that belongs to the context's scene, unless an earlier run of this fixed step has.
func Play(ctx *script.Context, h library.Sound, o audio.PlayOptions) audio.Voice {
	if ctx.Scene().Closed() {
		return audio.Voice{}
	}
	return scene.Service[*subsystem](ctx.Scene()).play(ctx, h, o)
}

// Mute keeps a scene from starting one-shots, for steps that are long past by the time that anyone could hear them.
func Mute(s *scene.Scene, muted bool) {
	if sub := scene.Service[*subsystem](s); sub != nil {
		sub.muted = muted
	}
}

func (f *Feature) busPaused(name string) bool { return f.output != nil && f.output.paused(name) }

func (f *Feature) view() view {
	width, height := f.options.Size()
	return view{width, height}
}

func (f *Feature) observe(status plugin.Status) {
	f.status = status
	if f.output != nil || f.Record != nil {
		f.Output()
		if f.hold(); status.Seconds > 0 {
			f.output.Advance(status.Seconds, f.Record)
		}
	}
	if status.Served && !status.Scene.Closed() {
		scene.Service[*subsystem](status.Scene).served()
	}
}

// hold pauses what should not be heard in the present state, and frees the rest.
func (f *Feature) hold() {
	for _, s := range f.scenes {
		s.voices.hold(s.scene != f.status.Scene)
	}
	f.output.Hold(f.status.Mode != plugin.Play)
}

func (f *Feature) checkpoint() (restore func()) {
	undo := func() {}
	if f.undo = &undo; f.output != nil {
		undo = f.output.Checkpoint()
	}
	return func() {
		f.undo = nil
		undo()
	}
}

func (f *Feature) close() {
	if f.options.Speaker = (audio.Speaker{}); f.output != nil {
		_ = f.output.Mixer.Close() // a device that will not close is no longer the game's concern
	}
}
