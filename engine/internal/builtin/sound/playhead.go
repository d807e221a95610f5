package sound

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// playhead is how far a source that plays has got, by the scene's fixed steps. Times are in seconds.
type playhead struct {
	Source   ecs.Entity
	Sound    library.Sound
	Started  uint64 // the steps that had been taken
	Position float64

	// These outlast the sound's release, as its voice does.
	Length, LoopStart, LoopEnd float64
}

// playheads is the simulation's side of a scene's sources. It, and not the mixer, decides when a sound has ended.
type playheads struct {
	list []playhead // sorted by Source; in snapshots

	scene    *scene.Scene
	sources  *ecs.Store[scene.SoundSource]
	disabled *ecs.Store[ecs.Disabled]
	changed  *ecs.Tracker[scene.SoundSource]
	began    func(ecs.Entity)
	ended    func(ecs.Entity, *scene.SoundSource)
}

func (p *playheads) attach(s *scene.Scene) error {
	w := s.World()
	p.scene, p.sources, p.disabled = s, ecs.StoreOf[scene.SoundSource](w), ecs.StoreOf[ecs.Disabled](w)
	p.changed = ecs.NewTracker[scene.SoundSource](w)
	// A source that replaces another starts afresh, which no comparison could tell.
	p.sources.OnRemove(func(e ecs.Entity, _ *scene.SoundSource) { p.drop(e) })
	w.BeforeSave(func() { p.sync(s.Steps()) })
	return ecs.Keep(w, "ingot.sound", &p.list)
}

func (p *playheads) search(e ecs.Entity) (int, bool) {
	return slices.BinarySearchFunc(p.list, e, func(h playhead, e ecs.Entity) int { return cmp.Compare(h.Source, e) })
}

func (p *playheads) find(e ecs.Entity) *playhead {
	if i, found := p.search(e); found {
		return &p.list[i]
	}
	return nil
}

func (p *playheads) drop(e ecs.Entity) {
	if i, found := p.search(e); found {
		p.list = slices.Delete(p.list, i, i+1)
	}
}

// sync gives a playhead to exactly the enabled sources that play. A restore leaves it nothing to do.
func (p *playheads) sync(steps uint64) {
	for e := range p.changed.Removed() {
		if !p.sources.Has(e) || p.disabled.Has(e) {
			p.drop(e)
		}
	}
	for e, source := range p.changed.All() {
		if h := p.find(e); h != nil && source.Playing && h.Sound == source.Sound {
			continue
		}
		if p.drop(e); source.Playing && source.Sound != 0 {
			i, _ := p.search(e)
			p.list = slices.Insert(p.list, i, playhead{Source: e, Sound: source.Sound, Started: steps})
			p.list[i].measure(p.scene.Assets())
			p.began(e)
		}
	}
}

// advance moves each playhead whose bus is not paused, and clears the Playing of those that reach their end.
func (p *playheads) advance(seconds float64, paused func(bus string) bool) {
	kept := p.list[:0]
	for _, h := range p.list {
		source := p.sources.Read(h.Source)
		h.measure(p.scene.Assets())
		if paused(source.Bus) || h.advance(seconds, source) {
			kept = append(kept, h)
			continue
		}
		p.ended(h.Source, source)
		p.sources.Write(h.Source).Playing = false
	}
	p.list = kept
}

func (h *playhead) measure(assets *library.Library) {
	if sound := assets.Sound(h.Sound); sound != nil {
		start, end := sound.Loop()
		rate := float64(sound.SampleRate())
		h.Length, h.LoopStart, h.LoopEnd = float64(sound.Frames())/rate, float64(start)/rate, float64(end)/rate
	}
}

// advance reports whether any of the sound is left.
func (h *playhead) advance(seconds float64, source *scene.SoundSource) bool {
	const rounding = 1e-5
	h.Position += float64(seconds * speed(source.Pitch))
	if !source.Loop || h.LoopEnd <= h.LoopStart {
		return h.Position < h.Length-rounding
	}
	if h.Position >= h.LoopEnd {
		h.Position = h.LoopStart + math.Mod(h.Position-h.LoopStart, h.LoopEnd-h.LoopStart)
	}
	return true
}

// speed returns a pitch as the mixer takes it.
func speed(pitch float32) float64 {
	if pitch == 0 || math.IsNaN(float64(pitch)) {
		return 1
	}
	return min(max(float64(pitch), 1.0/16), 16)
}
