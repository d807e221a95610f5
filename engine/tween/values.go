// Package tween moves values from one to another with easing, as plain data that is saved and rolls back with its scene.
//
//	tween.Play(ctx.Scene(), door,
//		tween.MoveBy(math32.Vec3(0, 2, 0), 0.5, tween.OutBack),
//		tween.Wait(3),
//		tween.MoveBy(math32.Vec3(0, -2, 0), 1, tween.OutBounce))
//
// A [Sequence] moves, turns, scales and tints its entity with no script. [Float], [Vector2],
// [Vector3], [Quaternion] and [Color] are for a script's own fields, which it ticks and reads.
package tween

import "github.com/ingot3d/ingot/math32"

// Float is a tween of a number.
type Float struct {
	From, To float32
	Timing
}

// Value returns the present value, which at either end is exact.
func (t Float) Value() float32 { return mix(t.From, t.To, t.Progress(), math32.Lerp) }

// Vector2 is a tween of a point, in a straight line.
type Vector2 struct {
	From, To math32.Vector2
	Timing
}

// Value returns the present value, which at either end is exact.
func (t Vector2) Value() math32.Vector2 { return mix(t.From, t.To, t.Progress(), math32.Vector2.Lerp) }

// Vector3 is a tween of a point, in a straight line.
type Vector3 struct {
	From, To math32.Vector3
	Timing
}

// Value returns the present value, which at either end is exact.
func (t Vector3) Value() math32.Vector3 { return mix(t.From, t.To, t.Progress(), math32.Vector3.Lerp) }

// Quaternion is a tween of a rotation, the shorter way round. All zero means none.
type Quaternion struct {
	From, To math32.Quaternion
	Timing
}

// Value returns the present value, which at either end is exact.
func (t Quaternion) Value() math32.Quaternion { return turn(t.From, t.To, t.Progress()) }

// Color is a tween of a colour, in linear light. An easing that overshoots is held at the ends.
type Color struct {
	From, To math32.Color4
	Timing
}

// Value returns the present value, which at either end is exact.
func (t Color) Value() math32.Color4 { return tint(t.From, t.To, t.Progress()) }

func mix[T any](from, to T, t float32, between func(T, T, float32) T) T {
	switch t {
	case 0:
		return from
	case 1:
		return to
	}
	return between(from, to, t)
}

func turn(from, to math32.Quaternion, t float32) math32.Quaternion {
	return mix(from.OrIdentity(), to.OrIdentity(), t, math32.Quaternion.Slerp)
}

func tint(from, to math32.Color4, t float32) math32.Color4 {
	return mix(from, to, math32.Clamp(t, 0, 1), math32.Color4.Lerp)
}
