package anim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Player plays a graph on a skeleton, for any number of characters, each of which has only a [Playhead].
// It has working memory, so it is for one goroutine at a time; [Player.Clone] makes one for another.
type Player struct {
	*machine
	skeleton *Skeleton
	clips    []*Clip
	events   [][]Event // by clip, in order of time
	root     *root     // nil for no root motion

	values                  []float32
	spaceShares, clipShares []float32 // all zero between calls
	parts                   []part
	fired                   []Fired
	fitted                  Playhead
	sample, layer, start    *Pose
}

// NewPlayer checks a graph against a skeleton, and readies the clips that it names, which
// are sought as by [Skeleton.NewClip]. The player does not keep the graph.
func NewPlayer(g *Graph, s *Skeleton, others ...*asset.Model) (*Player, error) {
	if g == nil || s == nil {
		return nil, errors.New("anim: a player needs a graph and a skeleton")
	}
	m, err := compile(g)
	if err != nil {
		return nil, err
	}
	p := &Player{machine: m, skeleton: s, events: make([][]Event, len(m.clipNames.list))}
	for _, name := range m.clipNames.list {
		clip, err := s.NewClip(name, others...)
		if err != nil {
			return nil, err
		}
		p.clips = append(p.clips, clip)
	}
	for i := range m.layers {
		if l := &m.layers[i]; len(l.bones) > 0 {
			if l.mask, err = s.NewMask(l.bones); err != nil {
				return nil, fmt.Errorf("the mask of layer %.80q: %w", l.name, err)
			}
		}
	}
	if err := p.addEvents(g.Events); err != nil {
		return nil, err
	}
	if p.root, err = newRoot(m.root, s, p.clips); err != nil {
		return nil, fmt.Errorf("root motion: %w", err)
	}
	return p.Clone(), nil
}

func (p *Player) addEvents(events []Event) error {
	events = slices.Clone(events)
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.Time, b.Time) })
	for _, e := range events {
		clip := p.clipNames.number[e.Clip]
		if length := p.clips[clip].duration; e.Time > length+0.005 { // a rounded duration is the end
			return fmt.Errorf("event %.80q is at %v s, but clip %q ends at %v", e.Name, e.Time, e.Clip, length)
		}
		p.events[clip] = append(p.events[clip], e)
	}
	return nil
}

// Clone returns a player that shares the clips, and has working memory of its own.
func (p *Player) Clone() *Player {
	s := p.skeleton
	return &Player{
		machine: p.machine, skeleton: s, clips: p.clips, events: p.events, root: p.root,
		values: make([]float32, len(p.parameters)), spaceShares: make([]float32, len(p.spaces)), clipShares: make([]float32, len(p.clips)),
		sample: s.NewPose(), layer: s.NewPose(), start: s.NewPose(),
	}
}

// value returns a parameter as blends see it, or for -1 the other value.
func (p *Player) value(parameter int, otherwise float32) float32 {
	if parameter < 0 {
		return otherwise
	}
	return p.values[parameter]
}

func (p *Player) weightOf(l *layer) float32 {
	return float32(l.weight * math32.Clamp(p.value(l.weightBy, 1), 0, 1))
}

func (l *layer) stateOf(p *playing) *state { return &l.states[l.stateNames.number[p.state]] }

// Pose sets a pose to the playhead's, a share of the way through its last step: 1 for the simulation's own
// pose, and less to draw between two steps. It changes nothing else, so a character that nobody sees needs none.
func (p *Player) Pose(pose *Pose, h *Playhead, through float32) {
	pose.check(p.skeleton)
	if !p.fits(h) {
		p.fitted.CopyFrom(h)
		h = &p.fitted
		_ = p.fit(h) // Advance reports it
	}
	if !(through >= 0 && through < 1) {
		through = 1
	}
	for i, v := range h.values {
		p.values[i] = between(v.before, v.shown, through)
	}
	rest := true
	for i := range p.layers {
		l := &p.layers[i]
		weight := p.weightOf(l)
		if weight == 0 {
			continue
		}
		into := p.layer
		if rest && !l.additive && l.mask == nil {
			into = pose
		}
		switch weight = float32(weight * p.mix(into, l, &h.layers[i], through)); {
		case weight == 0:
			continue
		case into == pose:
			pose.Blend(&p.skeleton.rest, 1-weight, nil)
		default:
			if rest {
				pose.Reset()
			}
			p.overlay(pose, l, weight)
		}
		rest = false
	}
	if rest {
		pose.Reset()
	}
}

// between is exact at 1.
func between(before, after, through float32) float32 {
	return after + float32((before-after)*(1-through))
}

// mix blends the clips of a layer, and for an additive one their first frames too. It returns their share of the layer.
func (p *Player) mix(into *Pose, l *layer, h *layerHead, through float32) (covered float32) {
	var sum float32
	covered = 1
	for i := range h.playing {
		now := &h.playing[i]
		s, share := l.stateOf(now), between(now.shareBefore, now.share, through)
		if len(s.clips) == 0 {
			covered -= share
		}
		phase := s.wrap(now.phase + float64((now.phaseBefore-now.phase)*float64(1-through)))
		for _, part := range p.partsOf(s) {
			weight := float32(share * part.share)
			if !(weight > 0) {
				continue
			}
			sum += weight
			p.blendIn(into, part.clip, phase, weight/sum)
			if l.additive && l.reference < 0 {
				p.blendIn(p.start, part.clip, 0, weight/sum)
			}
		}
	}
	if sum == 0 {
		return 0
	}
	return max(covered, 0)
}

// wrap returns the share of its clips that a state has reached.
func (s *state) wrap(phase float64) float32 {
	if s.once {
		return float32(phase)
	}
	return float32(phase - math.Floor(phase))
}

func (p *Player) blendIn(into *Pose, clip int, phase, share float32) {
	sample, c := p.sample, p.clips[clip]
	if share >= 1 {
		sample = into
	}
	if sample.Sample(c, float32(phase*c.duration)); p.root != nil {
		p.root.pin(sample, clip)
	}
	if share < 1 {
		into.Blend(sample, share, nil)
	}
}

func (p *Player) overlay(pose *Pose, l *layer, weight float32) {
	if !l.additive {
		pose.Blend(p.layer, weight, l.mask)
		return
	}
	if l.reference >= 0 {
		p.blendIn(p.start, l.reference, 0, 1)
	}
	pose.Add(p.start, p.layer, weight, l.mask)
}
