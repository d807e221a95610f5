package anim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// maxFading is the most states that share a layer. With one more, the faintest ends its fade in one step.
const maxFading = 12

// Step is what [Player.Advance] found.
type Step struct {
	// Events are those that were passed, by layer and then in order of time. The next Advance reuses the slice.
	// They come from each layer's current state, and from the clip that has most of that, so no footstep is
	// doubled and an attack that was interrupted does not hit. A layer of no weight has none.
	Events []Fired
	// Move is the root's motion, in the model's space as it was before the step. Turn is its turn about Y, in radians.
	Move math32.Vector3
	Turn float32
}

// Fired is an [Event] that has been passed.
type Fired struct {
	Name, Clip, Layer string
	Weight            float32 // of its clip in the pose, from 0 to 1
}

// Advance moves a playhead on by dt seconds, with no pose worked out. The same calls give the same bits on every
// processor. Once the playhead has grown it allocates nothing.
//
// The error is for a parameter, layer or state that the playhead was given and the graph lacks, or for
// a value that is not finite. That is passed over, and the step is taken all the same.
func (p *Player) Advance(h *Playhead, dt float32) (step Step, err error) {
	if err := within("the time step", dt, 0, huge); err != nil {
		return step, err
	}
	if !p.fits(h) {
		err = p.fit(h)
	}
	for i := range h.values {
		p.values[i] = h.values[i].smooth(p.parameters[i].Smooth, dt)
	}
	p.fired = p.fired[:0]
	var moved stride
	for i := range p.layers {
		l, head := &p.layers[i], &h.layers[i]
		head.dropFaded()
		err = cmp.Or(err, p.choose(l, head, h.values))
		head.fadeIn(dt)
		moved = p.play(l, head, dt, moved)
	}
	for i := range h.values {
		if p.parameters[i].Trigger {
			h.values[i].set = 0
		}
	}
	return Step{p.fired, moved.move, moved.turn}, err
}

func (v *value) smooth(seconds, dt float32) float32 {
	if !v.stepped {
		v.shown, v.stepped = v.set, true
	}
	v.before, v.shown = v.shown, v.set
	if gap := v.before - v.set; seconds > 0 && math32.Abs(gap) > 1e-5*max(math32.Abs(v.set), 1) {
		v.shown += float32(gap * math32.Exp(-dt/seconds))
	}
	return v.shown
}

// choose starts the state that the game asked for, or else takes the first transition that is open.
func (p *Player) choose(l *layer, h *layerHead, values []value) error {
	if h.next != "" {
		to, err := l.stateNames.find("state", h.next)
		fade := h.nextFade
		if h.next, h.nextFade = "", 0; err != nil {
			return fmt.Errorf("layer %q: %w", l.name, err)
		}
		h.start(l, to, fade, p.speedOf(&l.states[to]) < 0)
		return nil
	}
	now := *h.current()
	from := l.stateNames.number[now.state]
	played := math.Abs(now.phase)
	if s := &l.states[from]; s.once && p.speedOf(s) < 0 {
		played = 1 - played
	}
	for i := range l.transitions {
		t := &l.transitions[i]
		if t.from != from && (t.from >= 0 || t.to == from) || played < float64(t.after) ||
			slices.ContainsFunc(t.when, func(c condition) bool { return !c.holds(values[c.parameter].set) }) {
			continue
		}
		if h.start(l, t.to, t.fade, p.speedOf(&l.states[t.to]) < 0); t.match {
			next := h.current()
			next.phase, next.begun = float64(l.states[from].wrap(now.phase)), true
		}
		break
	}
	return nil
}

func (p *Player) speedOf(s *state) float32 { return float32(s.speed * p.value(s.speedBy, 1)) }

func (h *layerHead) start(l *layer, state int, fade float32, backwards bool) {
	next := playing{state: l.stateNames.list[state]}
	if backwards && l.states[state].once {
		next.phase, next.phaseBefore = 1, 1
	}
	if h.fade = fade; !(fade > 0) {
		h.playing, h.fade, next.share, next.shareBefore = h.playing[:0], 0, 1, 1
	}
	h.playing = append(h.playing, next)
}

func (h *layerHead) dropFaded() {
	now := *h.current()
	h.playing = append(slices.DeleteFunc(h.playing[:len(h.playing)-1], func(p playing) bool { return p.share == 0 }), now)
}

// fadeIn gives the current state more of the layer, and takes that from the others in proportion.
func (h *layerHead) fadeIn(dt float32) {
	now, kept := h.current(), float32(0)
	if now.shareBefore, now.share = now.share, 1; h.fade > 0 && now.shareBefore+dt/h.fade < 1-1e-5 {
		now.share = now.shareBefore + dt/h.fade
		kept = (1 - now.share) / (1 - now.shareBefore)
	}
	for i := range h.playing[:len(h.playing)-1] {
		old := &h.playing[i]
		old.shareBefore, old.share = old.share, float32(old.share*kept)
	}
	if len(h.playing) > maxFading {
		faintest := 0
		for i := range h.playing[:len(h.playing)-1] {
			if h.playing[i].share < h.playing[faintest].share {
				faintest = i
			}
		}
		now.share, h.playing[faintest].share = min(now.share+h.playing[faintest].share, 1), 0
	}
}

// play moves a layer's states on, and lays their root motion over that of the layers before.
func (p *Player) play(l *layer, h *layerHead, dt float32, below stride) stride {
	weight := p.weightOf(l)
	var rootWeight float32
	if p.root != nil {
		rootWeight = float32(weight * l.mask.Weight(p.root.bone))
	}
	moved := below
	for i := range h.playing {
		now := &h.playing[i]
		s := l.stateOf(now)
		parts := p.partsOf(s)
		p.move(now, s, parts, dt)
		if now.phase != now.phaseBefore {
			if i == len(h.playing)-1 && weight > 0 && len(parts) > 0 {
				p.fire(l, now, s, parts, float32(weight*now.share))
			}
			now.begun = true
		}
		for j := 0; j < len(parts) && rootWeight > 0; j++ {
			share := float32(rootWeight * parts[j].share * (now.share + now.shareBefore) / 2)
			if moved = moved.plus(p.root.travel(parts[j].clip, now, s), share); !l.additive {
				moved = moved.plus(below, -share)
			}
		}
	}
	return moved
}

// move advances a state's phase. One with no length, such as a single pose, is over at once.
func (p *Player) move(now *playing, s *state, parts []part, dt float32) {
	var seconds, timed float32
	for _, part := range parts {
		if length := p.clips[part.clip].duration; length > 0 {
			seconds, timed = seconds+float32(length*part.share), timed+part.share
		}
	}
	speed := float64(p.speedOf(s))
	if now.phaseBefore = now.phase; seconds > 0 {
		now.phase += float64(speed*float64(dt)) / float64(seconds/timed)
	} else if speed != 0 && dt > 0 && (s.once || !now.begun || len(parts) == 0) {
		now.phase += math.Copysign(1, speed)
	}
	if s.once {
		now.phase = min(max(now.phase, 0), 1)
	}
}
