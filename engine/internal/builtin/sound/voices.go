package sound

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32/opt"
)

// In seconds.
const (
	longSound = 2   // a sound with more than this to go is resumed, even if it has been heard to its end
	longTail  = 0.5 // a voice this near to its end may reach it after its playhead has
)

// voices is what is heard of one scene. It follows the playheads by comparing, at a cost in proportion to those.
type voices struct {
	output    *Output
	mixer     *audio.Mixer
	scene     *scene.Scene
	playheads *playheads
	listener  listener

	list    []voice
	indices side.Table[int] // into list, plus 1
	heard   ring[playing]
	away    bool // another scene runs
}

type voice struct {
	handle audio.Voice // zero for a source that has nothing more to be heard

	entity    ecs.Entity        // none for a one-shot, which has none of these
	settings  scene.SoundSource // as the mixer has them
	place     audio.Source
	recording *audio.Sound
	started   uint64
	due       float64 // the earliest that it could end by itself, on the output's clock

	ofPause bool // it was started during this pause, and so plays through it
	held    bool // paused on the scene's account
}

// news is what has happened to a source since the voices last followed it.
type news struct {
	began bool // other than in a replay
	ended bool // at the end of its sound
}

// play starts a voice that belongs to the scene, and to none of its entities.
func (s *voices) play(h library.Sound, o audio.PlayOptions, view view) audio.Voice {
	if source, placed := o.Source.Get(); placed {
		if l := s.listener.find(s.scene, view); !s.away {
			s.output.listen(l)
		}
		o.Source = opt.Of(s.listener.fit(source))
	}
	v := voice{ofPause: s.scene.Paused(), held: s.away && !o.Paused}
	o.Paused = o.Paused || v.held
	if v.handle = s.mixer.Play(s.scene.Assets().Sound(h), o); v.handle != (audio.Voice{}) {
		s.list = append(s.list, v)
	}
	return v.handle
}

// reap forgets the one-shots that have ended, and clears the Playing of sources that the mixer has cut
// short. It comes before scripts, so that one which sets Playing again is never overruled.
func (s *voices) reap(recent map[ecs.Entity]news) {
	now := s.output.now()
	for i := len(s.list) - 1; i >= 0; i-- {
		v := &s.list[i]
		if status, alive := s.mixer.Status(v.handle); alive {
			v.expect(status.Position, now)
			continue
		}
		if v.entity != ecs.None && (now >= v.due-s.output.latency() || recent[v.entity].began) {
			v.handle = audio.Voice{}
			continue
		}
		if source := s.playheads.sources.Read(v.entity); source != nil && source.Sound == v.settings.Sound {
			s.playheads.sources.Write(v.entity).Playing = false
			s.playheads.drop(v.entity)
		}
		s.forget(i)
	}
}

// reapShots is the part of reap that leaves the scene alone.
func (s *voices) reapShots() {
	for i := len(s.list) - 1; i >= 0; i-- {
		if _, alive := s.mixer.Status(s.list[i].handle); !alive && s.list[i].entity == ecs.None {
			s.forget(i)
		}
	}
}

func (v *voice) expect(position time.Duration, now float64) {
	switch {
	case v.recording == nil || v.recording.Frames() == 0:
		v.due = 0
	case v.settings.Loop:
		v.due = never
	default:
		v.due = now + (v.recording.Duration()-position).Seconds()/speed(v.settings.Pitch)
	}
}

// update brings the voices and the listener up to date with the playheads and the components.
func (s *voices) update(view view, recent map[ecs.Entity]news, restored bool) {
	s.output.listen(s.listener.find(s.scene, view))
	for i := len(s.list) - 1; i >= 0; i-- {
		v := &s.list[i]
		if v.entity == ecs.None {
			continue
		}
		switch h, n := s.playheads.find(v.entity), recent[v.entity]; {
		case h == nil || h.Sound != v.settings.Sound || n.began:
			s.retire(i, n.ended)
		case restored && v.handle == (audio.Voice{}) && s.isLong(h):
			s.forget(i)
		default:
			s.follow(v, h)
		}
	}
	for i := range s.playheads.list {
		if h := &s.playheads.list[i]; s.indices.Get(h.Source) == 0 {
			s.add(h, recent[h.Source].began)
		}
	}
}

func (s *voices) isLong(h *playhead) bool {
	return s.playheads.sources.Read(h.Source).Loop || h.Length-h.Position > longSound
}

// add gives a playhead its voice, which is silent if a restore has brought back a short sound that was heard out.
func (s *voices) add(h *playhead, began bool) {
	v := voice{entity: h.Source, started: h.Started, settings: *s.playheads.sources.Read(h.Source)}
	switch {
	case began:
		s.start(&v, h, 0)
	case s.isLong(h) || !slices.ContainsFunc(s.heard.values, func(p playing) bool { return p.covers(h, s.scene.Steps()) }):
		s.start(&v, h, duration(h.Position))
	}
	s.list = append(s.list, v)
	*s.indices.At(v.entity) = len(s.list)
}

// retire parts a voice from its source. The mixer and the steps keep slightly different time, so one whose
// playhead has reached the end plays on as a one-shot.
func (s *voices) retire(i int, ended bool) {
	v := s.list[i]
	s.forget(i)
	if ended || v.handle == (audio.Voice{}) {
		s.heard.add(playing{v.entity, v.settings.Sound, v.started, s.scene.Steps()})
	}
	if ended && v.due-s.output.now() < longTail {
		s.list = append(s.list, voice{handle: v.handle, held: v.held})
	} else {
		s.mixer.Stop(v.handle, 0)
	}
}

// playBrief sounds a source that began and ended between two updates.
func (s *voices) playBrief(e ecs.Entity, source *scene.SoundSource, view view) {
	s.listener.find(s.scene, view)
	s.play(source.Sound, s.options(e, source), view)
	s.heard.add(playing{e, source.Sound, 0, s.scene.Steps()})
}

func (s *voices) follow(v *voice, h *playhead) {
	was, now := v.settings, s.playheads.sources.Read(v.entity)
	v.settings = *now
	recording := s.scene.Assets().Sound(now.Sound)
	reloaded := recording != nil && recording != v.recording
	if reloaded || now.Loop != was.Loop || now.Spatial != was.Spatial || !strings.EqualFold(now.Bus, was.Bus) {
		// A voice cannot change these, so another takes over from the same place.
		if status, alive := s.mixer.Status(v.handle); alive {
			s.mixer.Stop(v.handle, 0)
			s.start(v, h, status.Position)
		} else if now.Loop {
			s.start(v, h, duration(h.Position))
		}
		return
	}
	if now.Volume != was.Volume {
		s.mixer.SetVolume(v.handle, now.Volume.Or(1))
	}
	if now.Pitch != was.Pitch {
		s.mixer.SetPitch(v.handle, cmp.Or(now.Pitch, 1))
		if status, alive := s.mixer.Status(v.handle); alive {
			v.expect(status.Position, s.output.now())
		}
	}
	if now.Pan != was.Pan {
		s.mixer.SetPan(v.handle, now.Pan)
	}
	if now.Spatial {
		if place := s.place(v.entity, now); place != v.place {
			v.place = place
			s.mixer.SetSource(v.handle, place)
		}
	}
}

func (s *voices) start(v *voice, h *playhead, from time.Duration) {
	o := s.options(v.entity, &v.settings)
	v.held, v.recording = s.scene.Paused(), cmp.Or(s.scene.Assets().Sound(h.Sound), v.recording)
	v.place, _ = o.Source.Get()
	o.Paused, o.Start = v.held, from
	v.handle = s.mixer.Play(v.recording, o)
	v.expect(from, s.output.now())
}

func (s *voices) options(e ecs.Entity, source *scene.SoundSource) audio.PlayOptions {
	o := audio.PlayOptions{Volume: source.Volume, Pan: source.Pan, Pitch: source.Pitch, Loop: source.Loop, Bus: s.output.Bus(source.Bus)}
	if source.Spatial {
		o.Source = opt.Of(s.place(e, source))
	}
	return o
}

func (s *voices) place(e ecs.Entity, source *scene.SoundSource) audio.Source {
	m := s.scene.DrawnMatrix(e)
	return s.listener.fit(audio.Source{
		Position: m.Translation(), MinDistance: source.MinDistance, MaxDistance: source.MaxDistance, Rolloff: source.Rolloff,
	})
}

// hold pauses the voices if the scene is paused or away, and otherwise lets go of those that it paused.
func (s *voices) hold(away bool) {
	s.away = away
	paused := s.scene.Paused()
	for i := range s.list {
		v := &s.list[i]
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

func (s *voices) close() {
	for _, v := range s.list {
		s.mixer.Stop(v.handle, 0)
	}
	s.list, s.indices = nil, side.Table[int]{}
}

// forget moves the last voice into the gap.
func (s *voices) forget(i int) {
	last := len(s.list) - 1
	gone, moved := s.list[i].entity, s.list[last].entity
	if moved != ecs.None {
		*s.indices.At(moved) = i + 1
	}
	if gone != ecs.None {
		*s.indices.At(gone) = 0
	}
	s.list[i] = s.list[last]
	s.list = s.list[:last]
}

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
