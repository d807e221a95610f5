package sound

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32/opt"
)

// Scene holds the voices of one scene, at a cost in proportion to those that play.
type Scene struct {
	output *Output
	mixer  *audio.Mixer
	scene  *scene.Scene
	ears   ears

	sources *ecs.Store[scene.SoundSource]
	changed *ecs.Tracker[scene.SoundSource]

	voices  []voice
	indices side.Table[int] // into voices, plus 1
	away    bool            // another scene runs
}

type voice struct {
	handle   audio.Voice
	entity   ecs.Entity        // none for a one-shot
	settings scene.SoundSource // as the mixer has them
	place    audio.Source

	ofPause bool // it was started during this pause, and so plays through it
	held    bool // paused on the scene's account
}

// NewScene returns the voices of s, which may already hold entities.
func NewScene(o *Output, s *scene.Scene) *Scene {
	w := s.World()
	v := &Scene{
		output: o, mixer: o.Mixer, scene: s, ears: newEars(w),
		sources: ecs.StoreOf[scene.SoundSource](w), changed: ecs.NewTracker[scene.SoundSource](w),
	}
	v.sources.OnRemove(func(e ecs.Entity, _ *scene.SoundSource) { v.stop(e) })
	return v
}

// Play starts a voice that belongs to the scene, and to none of its entities.
func (s *Scene) Play(h library.Sound, o audio.PlayOptions, view View) audio.Voice {
	if source, placed := o.Source.Get(); placed {
		if l := s.ears.find(s.scene, view); !s.away {
			s.output.listen(l)
		}
		o.Source = opt.Of(s.ears.fit(source))
	}
	v := voice{ofPause: s.scene.Paused(), held: s.away && !o.Paused}
	o.Paused = o.Paused || v.held
	if v.handle = s.mixer.Play(s.scene.Assets().Sound(h), o); v.handle != (audio.Voice{}) {
		s.voices = append(s.voices, v)
	}
	return v.handle
}

// Reap forgets the voices that have ended, and clears their sources' Playing. It comes
// before scripts, so that one which sets Playing again is never overruled.
func (s *Scene) Reap() {
	for i, v := range slices.Backward(s.voices) {
		if !s.mixer.Playing(v.handle) {
			s.forget(i)
			if source := s.sources.Read(v.entity); source != nil && source.Sound == v.settings.Sound {
				s.sources.Write(v.entity).Playing = false
			}
		}
	}
}

// Update brings the voices and the listener up to date with the components.
func (s *Scene) Update(view View) {
	s.output.listen(s.ears.find(s.scene, view))
	for e, source := range s.changed.All() {
		s.follow(e, source)
	}
	for i := range s.voices {
		if v := &s.voices[i]; v.settings.Spatial {
			if place := s.place(v.entity, &v.settings); place != v.place {
				v.place = place
				s.mixer.SetSource(v.handle, place)
			}
		}
	}
}

// Hold pauses the voices if the scene is paused or away, and otherwise lets go of those that it paused.
func (s *Scene) Hold(away bool) {
	s.away = away
	paused := s.scene.Paused()
	for i := range s.voices {
		v := &s.voices[i]
		v.ofPause = v.ofPause && paused
		switch hold := away || paused && !v.ofPause; {
		case hold && !v.held:
			status, _ := s.mixer.Status(v.handle)
			v.held = !status.Paused && s.mixer.SetPaused(v.handle, true)
		case !hold && v.held:
			v.held = false
			s.mixer.SetPaused(v.handle, false)
		}
	}
}

// Close stops every voice.
func (s *Scene) Close() {
	for _, v := range s.voices {
		s.mixer.Stop(v.handle, 0)
	}
	s.voices, s.indices = nil, side.Table[int]{}
}

func (s *Scene) follow(e ecs.Entity, now *scene.SoundSource) {
	i := s.indices.Get(e) - 1
	if i < 0 || !now.Playing || now.Sound != s.voices[i].settings.Sound {
		s.stop(e)
		s.start(e, now, audio.Status{})
		return
	}
	v := &s.voices[i]
	was := v.settings
	if now.Loop != was.Loop || now.Spatial != was.Spatial || !strings.EqualFold(now.Bus, was.Bus) {
		// A voice cannot change these, so another takes over from the same place.
		status, _ := s.mixer.Status(v.handle)
		s.stop(e)
		s.start(e, now, status)
		return
	}
	if v.settings = *now; now.Volume != was.Volume {
		s.mixer.SetVolume(v.handle, now.Volume.Or(1))
	}
	if now.Pitch != was.Pitch {
		s.mixer.SetPitch(v.handle, cmp.Or(now.Pitch, 1))
	}
	if now.Pan != was.Pan {
		s.mixer.SetPan(v.handle, now.Pan)
	}
}

// start keeps even a voice that the mixer refused, for Reap to find.
func (s *Scene) start(e ecs.Entity, source *scene.SoundSource, from audio.Status) {
	if !source.Playing || source.Sound == 0 {
		return
	}
	v := voice{entity: e, settings: *source, held: s.scene.Paused()}
	o := audio.PlayOptions{
		Volume: source.Volume, Pan: source.Pan, Pitch: source.Pitch, Loop: source.Loop,
		Bus: s.output.Bus(source.Bus), Paused: v.held, Start: from.Position,
	}
	if source.Spatial {
		v.place = s.place(e, source)
		o.Source = opt.Of(v.place)
	}
	v.handle = s.mixer.Play(s.scene.Assets().Sound(source.Sound), o)
	s.voices = append(s.voices, v)
	*s.indices.At(e) = len(s.voices)
}

func (s *Scene) place(e ecs.Entity, source *scene.SoundSource) audio.Source {
	m := s.scene.DrawnMatrix(e)
	return s.ears.fit(audio.Source{
		Position: m.Translation(), MinDistance: source.MinDistance, MaxDistance: source.MaxDistance, Rolloff: source.Rolloff,
	})
}

func (s *Scene) stop(e ecs.Entity) {
	if i := s.indices.Get(e) - 1; i >= 0 {
		s.mixer.Stop(s.voices[i].handle, 0)
		s.forget(i)
	}
}

// forget moves the last voice into the gap.
func (s *Scene) forget(i int) {
	last := len(s.voices) - 1
	gone, moved := s.voices[i].entity, s.voices[last].entity
	if moved != ecs.None {
		*s.indices.At(moved) = i + 1
	}
	if gone != ecs.None {
		*s.indices.At(gone) = 0
	}
	s.voices[i] = s.voices[last]
	s.voices = s.voices[:last]
}
