package anim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ingot3d/ingot/anim/internal/wide"
	"github.com/ingot3d/ingot/math32"
)

// Mask is a weight from 0 to 1 for each bone of a skeleton. A nil Mask has 1 for all.
type Mask struct {
	skeleton *Skeleton
	shares   []wide.Shares
}

// NewMask gives each named bone a weight, which holds for its descendants too, down to the next that is named.
// The rest have 0. So {"spine": 1, "head": 0} is the upper body without the head.
func (s *Skeleton) NewMask(weights map[string]float32) (*Mask, error) {
	m, named := &Mask{s, make([]wide.Shares, len(s.all))}, map[int]bool{}
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		bone, err := s.Bone(name)
		if err != nil {
			return nil, err
		}
		if w := weights[name]; !(w >= 0 && w <= 1) {
			return nil, fmt.Errorf("the weight of bone %q is %v; it must be from 0 to 1", name, w)
		}
		m.shares[bone/wide.Width].Of[bone%wide.Width], named[bone] = weights[name], true
	}
	for _, link := range s.links {
		if bone := int(link.Right); !named[bone] {
			m.shares[bone/wide.Width].Of[bone%wide.Width] = m.Weight(int(link.Left))
		}
	}
	return m, nil
}

// Weight returns a bone's.
func (m *Mask) Weight(bone int) float32 {
	if m == nil {
		return 1
	}
	return m.shares[bone/wide.Width].Of[bone%wide.Width]
}

func (p *Pose) mixing(from, to *Pose, share float32, mask *Mask) wide.Mixing {
	p.check(from.skeleton)
	p.check(to.skeleton)
	m := wide.Mixing{From: from.blocks, To: to.blocks, Mask: p.skeleton.all, Share: min(share, 1)}
	if mask != nil {
		p.check(mask.skeleton)
		m.Mask = mask.shares
	}
	return m
}

// Blend moves each bone a share, from 0 to 1 and times its weight in the mask, of the way to another pose.
// Rotations go the short way, at an even speed.
func (p *Pose) Blend(to *Pose, share float32, mask *Mask) {
	switch m := p.mixing(p, to, share, mask); {
	case share >= 1 && mask == nil:
		p.CopyFrom(to)
	case share > 0:
		wide.Mix(p.blocks, &m)
		for _, morph := range p.skeleton.morphs {
			for i := morph.from; i < morph.to; i++ {
				p.weights[i] = math32.Lerp(p.weights[i], to.weights[i], float32(m.Share*mask.Weight(morph.bone)))
			}
		}
	}
}

// Add adds a share, from 0 to 1 and times each bone's weight in the mask, of the change from one pose to another.
// Each bone turns in its own space.
func (p *Pose) Add(from, to *Pose, share float32, mask *Mask) {
	if m := p.mixing(from, to, share, mask); share > 0 {
		wide.Add(p.blocks, &m)
		for _, morph := range p.skeleton.morphs {
			for i := morph.from; i < morph.to; i++ {
				p.weights[i] += float32((to.weights[i] - from.weights[i]) * m.Share * mask.Weight(morph.bone))
			}
		}
	}
}
