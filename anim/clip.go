package anim

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/ingot3d/ingot/anim/internal/wide"
	"github.com/ingot3d/ingot/asset"
)

var errNoModel = errors.New("anim: the model is nil")

// Clip is an animation, laid out for one skeleton. Sampling it needs no state, so any number of
// characters and goroutines can share it, and seeking costs no more than playing.
type Clip struct {
	skeleton *Skeleton
	name     string
	duration float32
	runs     []run
	morphs   []track
}

// run is the keys of neighbouring blocks of bones, which share their times.
type run struct {
	first, blocks int
	times         []float32    // one that is there twice is a jump
	rate          float32      // keys to a second, on average
	keys          []wide.Block // the blocks of each key in turn
}

// NewClip readies an animation with a name or, if none has it, the one that it numbers, as "0" does. It is sought in the
// skeleton's own model, and then in the others.
//
// Another model's animation moves the bones that have the same names. They take its rotations and scales. Its
// movements from rest are scaled by the two skeletons' sizes, so each character keeps its proportions.
func (s *Skeleton) NewClip(name string, others ...*asset.Model) (*Clip, error) {
	source, animation, err := findAnimation(name, append([]*asset.Model{s.model}, others...))
	if err != nil {
		return nil, err
	}
	c := &Clip{skeleton: s, name: name, duration: animation.Duration}
	if err := c.build(source, animation); err != nil {
		return nil, fmt.Errorf("clip %q: %w", name, err)
	}
	return c, nil
}

func findAnimation(name string, models []*asset.Model) (*asset.Model, *asset.Animation, error) {
	var names []string
	for _, m := range models {
		if m == nil {
			return nil, nil, errNoModel
		}
		for i, a := range m.Animations {
			if a.Name == name {
				return m, a, nil
			}
			if names = append(names, a.Name); a.Name == "" {
				names[len(names)-1] = strconv.Itoa(i)
			}
		}
	}
	for _, m := range models {
		if i, ok := index(name, len(m.Animations)); ok {
			return m, m.Animations[i], nil
		}
	}
	return nil, nil, unknown("clip", name, names)
}

// Duration is in seconds.
func (c *Clip) Duration() float32 { return c.duration }

// Sample sets the pose to the clip's at a time in seconds. Bones that it does not move are at rest. Before the
// first key and after the last it holds still; to loop, wrap the time at the duration.
func (p *Pose) Sample(c *Clip, time float32) {
	p.check(c.skeleton)
	for i := range c.runs {
		r := &c.runs[i]
		key, share := r.locate(time)
		from, blocks := r.keys[key*r.blocks:], p.blocks[r.first:][:r.blocks]
		if share == 0 {
			copy(blocks, from)
		} else {
			wide.Mix(blocks, &wide.Mixing{From: from, To: from[r.blocks:], Mask: p.skeleton.all[r.first:], Share: share})
		}
	}
	copy(p.weights, p.skeleton.rest.weights)
	for i := range c.morphs {
		c.morphs[i].Sample(time, p.Weights(c.morphs[i].bone))
	}
}

// local is one bone of [Pose.Sample].
func (c *Clip) local(bone int, time float32) Transform {
	block, lane := bone/wide.Width, bone%wide.Width
	r := &c.runs[min(block, len(c.runs)-1)]
	key, share := r.locate(time)
	at := key*r.blocks + block - r.first
	a := get(&r.keys[at], lane)
	if share == 0 {
		return a
	}
	b := get(&r.keys[at+r.blocks], lane)
	return Transform{a.Position.Lerp(b.Position, share), a.Rotation.Slerp(b.Rotation, share), a.Scale.Lerp(b.Scale, share)}
}

// locate returns the last key at or before a time, and how far that is to the next.
func (r *run) locate(time float32) (key int, share float32) {
	last := len(r.times) - 1
	if !(time >= r.times[0]) {
		return 0, 0
	}
	if time >= r.times[last] {
		return last, 0
	}
	key = int(min(float32((time-r.times[0])*r.rate), float32(last-1))) // right, if the keys are evenly spaced
	if r.times[key] > time || r.times[key+1] <= time {
		for key = 0; last-key > 1; {
			if middle := (key + last) / 2; r.times[middle] <= time {
				key = middle
			} else {
				last = middle
			}
		}
	}
	return key, (time - r.times[key]) / (r.times[key+1] - r.times[key])
}
