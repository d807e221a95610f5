package asset

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Animation is a clip that moves some of a model's nodes.
type Animation struct {
	Name     string
	Duration float32 // seconds from 0 to the last key of any channel
	Channels []Channel
}

// Property is the part of a node that a [Channel] moves.
type Property uint8

// The properties.
const (
	PropertyPosition Property = iota // 3 numbers
	PropertyRotation                 // 4 numbers: a quaternion's X, Y, Z and W
	PropertyScale                    // 3 numbers
	PropertyWeights                  // a number for each morph target
)

// Interpolation says what a [Channel] does between its keys.
type Interpolation uint8

// The interpolations.
const (
	InterpolationLinear Interpolation = iota // spherical, by the short way, for rotations
	InterpolationStep                        // each key holds until the next
	InterpolationCubic                       // a Hermite spline
)

// Channel is the keys of one property of one node. Channels from one file may
// share slices.
type Channel struct {
	Node          int // index into Model.Nodes
	Property      Property
	Interpolation Interpolation
	Times         []float32 // seconds, never decreasing; there is at least one

	// Values has the numbers of each key in turn. A cubic key has three sets:
	// the slope into it, its value, and the slope out, with slopes per second.
	Values []float32
}

// Animation returns the first clip of that name, or nil.
func (m *Model) Animation(name string) *Animation {
	for _, a := range m.Animations {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// Sample writes the clip's values at a time in seconds into a pose of its model,
// and leaves the rest of the pose alone. Outside its keys a channel holds the
// nearest; to loop, wrap the time at Duration. It does not allocate.
func (a *Animation) Sample(time float32, pose *Pose) {
	for i := range a.Channels {
		c := &a.Channels[i]
		node := &pose.Nodes[c.Node]
		var v [4]float32
		switch c.Property {
		case PropertyPosition:
			c.Sample(time, v[:3])
			node.Position = math32.Vec3(v[0], v[1], v[2])
		case PropertyRotation:
			c.Sample(time, v[:])
			node.Rotation = quaternion(v[:])
		case PropertyScale:
			c.Sample(time, v[:3])
			node.Scale = fileScale(math32.Vec3(v[0], v[1], v[2]))
		case PropertyWeights:
			c.Sample(time, node.Weights)
		}
	}
}

// Sample writes the channel's value at a time into dst, which must be as long as
// its [Property] says. A rotation is of unit length. A scale may be all zero,
// which here means just that.
func (c *Channel) Sample(time float32, dst []float32) {
	key, t := c.locate(time)
	n := len(dst)
	switch {
	case c.Interpolation == InterpolationCubic && t == 0:
		copy(dst, c.Values[(3*key+1)*n:])
	case c.Interpolation == InterpolationCubic:
		hermite(dst, c.Values[(3*key+1)*n:], t, c.Times[key+1]-c.Times[key])
	case c.Interpolation == InterpolationStep || t == 0:
		copy(dst, c.Values[key*n:])
	case c.Property == PropertyRotation:
		from, to := quaternion(c.Values[4*key:]).Normalize(), quaternion(c.Values[4*key+4:]).Normalize()
		putQuaternion(dst, from.Slerp(to, t))
	default:
		for i := range dst {
			dst[i] = float32((1-t)*c.Values[key*n+i]) + float32(t*c.Values[(key+1)*n+i])
		}
	}
	if c.Property == PropertyRotation {
		putQuaternion(dst, quaternion(dst).Normalize())
	}
}

// locate returns the last key at or before a time, and how far the time is from
// there to the next key. That is 0 outside the keys, and for NaN.
func (c *Channel) locate(time float32) (key int, t float32) {
	next, _ := slices.BinarySearchFunc(c.Times, time, func(at, time float32) int {
		if at <= time {
			return -1
		}
		return 1
	})
	if next == 0 || next == len(c.Times) {
		return max(next-1, 0), 0
	}
	return next - 1, (time - c.Times[next-1]) / (c.Times[next] - c.Times[next-1])
}

// hermite takes a value, its slope out, the next slope in, and the next value.
func hermite(dst, keys []float32, t, seconds float32) {
	n, u := len(dst), 1-t
	end := float32(t * t * (3 - float32(2*t)))
	for i := range dst {
		slopes := float32(u*keys[n+i]) - float32(t*keys[2*n+i])
		dst[i] = float32((1-end)*keys[i]) + float32(seconds*t*u*slopes) + float32(end*keys[3*n+i])
	}
}

func quaternion(v []float32) math32.Quaternion {
	return math32.Quaternion{X: v[0], Y: v[1], Z: v[2], W: v[3]}
}

func putQuaternion(dst []float32, q math32.Quaternion) {
	dst[0], dst[1], dst[2], dst[3] = q.X, q.Y, q.Z, q.W
}
