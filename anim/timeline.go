package anim

import (
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// A spline becomes straight pieces, each within splineError of it, as a share of the largest
// value, unless that takes more than 2^splineDepth between two keys.
const (
	splineError = 1e-4
	splineDepth = 7
)

// timeline gathers the times between which some channels are all linear.
type timeline struct{ keys, jumps []float32 }

func (l *timeline) add(c *asset.Channel) {
	n := width(c.Property)
	value := func(key int) []float32 { return c.Values[key*n:][:n] }
	cubic := c.Interpolation == asset.InterpolationCubic
	for key := 1; key < len(c.Times); key++ {
		from, to := c.Times[key-1], c.Times[key]
		switch {
		case !cubic && slices.Equal(value(key-1), value(key)):
		case c.Interpolation == asset.InterpolationStep || from == to:
			l.keys, l.jumps = append(l.keys, to), append(l.jumps, to)
		default:
			if l.keys = append(l.keys, from, to); cubic {
				l.divide(c, from, to, splineDepth)
			}
		}
	}
}

func (l *timeline) divide(c *asset.Channel, from, to float32, depth int) {
	at := func(share float32) math32.Vector4 {
		var v [4]float32
		c.Sample(math32.Lerp(from, to, share), v[:width(c.Property)])
		return math32.Vec4(v[0], v[1], v[2], v[3])
	}
	a, b := at(0), at(1)
	for _, share := range [...]float32{0.25, 0.5, 0.75} {
		straight, curved := a.Lerp(b, share), at(share)
		if c.Property == asset.PropertyRotation {
			straight = math32.Vector4(math32.Quaternion(a).Slerp(math32.Quaternion(b), share))
		}
		if depth > 0 && straight.Sub(curved).Length() > splineError*max(a.Length(), b.Length(), curved.Length()) {
			middle := math32.Lerp(from, to, 0.5)
			l.keys = append(l.keys, middle)
			l.divide(c, from, middle, depth-1)
			l.divide(c, middle, to, depth-1)
			return
		}
	}
}

// times returns at least one, in order, and each jump twice.
func (l *timeline) times() []float32 {
	slices.Sort(l.keys)
	slices.Sort(l.jumps)
	l.keys, l.jumps = slices.Compact(l.keys), slices.Compact(l.jumps)
	if len(l.keys) == 0 {
		return []float32{0}
	}
	times := slices.Concat(l.keys, l.jumps)
	slices.Sort(times)
	return times
}
