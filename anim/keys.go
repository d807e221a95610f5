package anim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/anim/internal/wide"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// maxKeyBlocks bounds a clip at 740 MB: an hour at 60 keys a second, for 72 bones.
const maxKeyBlocks = 1 << 21

// track is a channel, and the bone that it moves.
type track struct {
	*asset.Channel
	bone int
	// A position from another model is its movement from that one's rest, times size, from this one's rest.
	size     float32 // 0 for the skeleton's own
	from, to math32.Vector3
}

// build samples every channel at the times of them all, so that eight bones can be interpolated at once.
func (c *Clip) build(source *asset.Model, a *asset.Animation) error {
	if !(a.Duration >= 0) || !math32.IsFinite(a.Duration) {
		return fmt.Errorf("its duration is %v", a.Duration)
	}
	tracks, err := c.skeleton.tracksOf(source, a)
	if err != nil {
		return err
	}
	blocks := len(c.skeleton.all)
	byBlock, timelines := make([][]track, blocks), make([]timeline, blocks)
	for _, t := range tracks {
		if block := t.bone / wide.Width; t.Property == asset.PropertyWeights {
			c.morphs = append(c.morphs, t)
		} else {
			byBlock[block] = append(byBlock[block], t)
			timelines[block].add(t.Channel)
		}
	}
	var whole timeline
	var apart int
	for i := range timelines {
		times := timelines[i].times()
		c.runs, apart = append(c.runs, run{first: i, blocks: 1, times: times}), apart+len(times)
		whole.keys, whole.jumps = append(whole.keys, timelines[i].keys...), append(whole.jumps, timelines[i].jumps...)
	}
	if apart > maxKeyBlocks {
		return fmt.Errorf("it needs %d keys of eight bones, and the limit is %d; split it", apart, maxKeyBlocks)
	}
	if times := whole.times(); blocks > 0 && len(times)*blocks <= min(3*apart, maxKeyBlocks) {
		c.runs = []run{{blocks: blocks, times: times}}
	}
	for i := range c.runs {
		c.runs[i].fill(c.skeleton.rest.blocks, byBlock)
	}
	return nil
}

func (r *run) fill(rest []wide.Block, tracks [][]track) {
	r.rate = min(float32(len(r.times)-1)/(r.times[len(r.times)-1]-r.times[0]), math32.MaxFloat32)
	r.keys = make([]wide.Block, 0, len(r.times)*r.blocks)
	for key, time := range r.times {
		if key+1 < len(r.times) && r.times[key+1] == time {
			time = math.Nextafter32(time, math32.Inf(-1))
		}
		for block := r.first; block < r.first+r.blocks; block++ {
			b := rest[block]
			for i := range tracks[block] {
				tracks[block][i].write(&b, time)
			}
			r.keys = append(r.keys, b)
		}
	}
}

func (t *track) write(b *wide.Block, time float32) {
	var v [4]float32
	t.Sample(time, v[:width(t.Property)])
	local, vector := get(b, t.bone%wide.Width), math32.Vec3(v[0], v[1], v[2])
	switch {
	case t.Property == asset.PropertyRotation:
		local.Rotation = math32.Quaternion(vector.Vector4(v[3]))
	case t.Property == asset.PropertyScale && vector == math32.Vector3{}:
		local.Scale = math32.Vec3(1e-10, 1e-10, 1e-10) // all zero would mean 1
	case t.Property == asset.PropertyScale:
		local.Scale = vector
	case t.size != 0:
		local.Position = t.to.AddScaled(vector.Sub(t.from), t.size)
	default:
		local.Position = vector
	}
	put(b, t.bone%wide.Width, cleaned(local))
}

// cleaned drops the noise that exporters leave in place of zeros. Its products would be subnormal, which some processors are slow at.
func cleaned(t Transform) Transform {
	q, p := &t.Rotation, &t.Position
	for _, x := range [...]*float32{&q.X, &q.Y, &q.Z, &q.W} {
		if math32.Abs(*x) < 1e-7 {
			*x = 0
		}
	}
	noise := 1e-7 * p.Abs().MaxComponent()
	for _, x := range [...]*float32{&p.X, &p.Y, &p.Z} {
		if math32.Abs(*x) < max(noise, 1e-15) {
			*x = 0
		}
	}
	return t
}

func width(p asset.Property) int {
	if p == asset.PropertyRotation {
		return 4
	}
	return 3
}

// tracksOf matches an animation's channels to the bones.
func (s *Skeleton) tracksOf(source *asset.Model, a *asset.Animation) (tracks []track, err error) {
	var size float32
	if source != s.model {
		size = s.sizeOver(source)
	}
	for i := range a.Channels {
		t := track{Channel: &a.Channels[i], bone: a.Channels[i].Node, size: size}
		if err := checkChannel(t.Channel, source); err != nil {
			return nil, fmt.Errorf("channel %d: %w", i, err)
		}
		if node := &source.Nodes[t.Node]; source != s.model {
			var ok bool
			if t.bone, ok = s.byName[node.Name]; !ok || t.Property == asset.PropertyWeights && len(node.Weights) != len(s.model.Nodes[t.bone].Weights) {
				continue
			}
			t.from, t.to = node.Position, s.model.Nodes[t.bone].Position
		}
		tracks = append(tracks, t)
	}
	if len(tracks) == 0 && len(a.Channels) > 0 {
		return nil, fmt.Errorf("none of the bones that it moves is in the skeleton: %w",
			unknown("bone", source.Nodes[a.Channels[0].Node].Name, s.names()))
	}
	return tracks, nil
}

// sizeOver compares the lengths of the bones that two models share.
func (s *Skeleton) sizeOver(other *asset.Model) float32 {
	var ours, theirs float32
	for i := range other.Nodes {
		if bone, ok := s.byName[other.Nodes[i].Name]; ok && s.Parent(bone) >= 0 {
			ours, theirs = ours+s.model.Nodes[bone].Position.Length(), theirs+other.Nodes[i].Position.Length()
		}
	}
	if ours == 0 || theirs == 0 {
		return 1
	}
	return ours / theirs
}

func checkChannel(c *asset.Channel, model *asset.Model) error {
	if c.Node < 0 || c.Node >= len(model.Nodes) {
		return fmt.Errorf("it moves node %d, of %d", c.Node, len(model.Nodes))
	}
	n := width(c.Property)
	if c.Property == asset.PropertyWeights {
		n = len(model.Nodes[c.Node].Weights)
	}
	if c.Interpolation == asset.InterpolationCubic {
		n *= 3
	}
	wild := func(x float32) bool { return !math32.IsFinite(x) }
	switch {
	case len(c.Times) == 0 || len(c.Values) < n*len(c.Times):
		return fmt.Errorf("it has %d times and %d values, and needs %d values for each of one or more", len(c.Times), len(c.Values), n)
	case slices.ContainsFunc(c.Times, wild) || slices.ContainsFunc(c.Values, wild):
		return errors.New("it has a number that is not finite")
	case !slices.IsSorted(c.Times):
		return errors.New("its times go backwards")
	}
	return nil
}
