package device

import "github.com/ingot3d/ingot/math32"

// These mirror the structs of package shaders. The renderer checks them when it binds their buffers.

type particle struct {
	Position          math32.Vector3
	Age               float32
	Velocity          math32.Vector3
	Lifetime          float32
	Size, Angle, Spin float32
	Seed              uint32
}

type ring struct{ Base, Capacity, Start uint32 }

// Span is a run of a [System]'s keys.
type Span struct{ First, Count uint32 }

// Key is a point of a curve.
type Key struct {
	Value math32.Vector4
	At    float32
	_     [3]float32
}

// Emitter is what the shaders know of one. The device fills in the fields from FirstInvocation on.
type Emitter struct {
	ToWorld                        math32.Matrix4
	Color                          math32.Color4
	Gravity                        math32.Vector3
	Drag                           float32
	Extent                         math32.Vector3
	Spread                         float32
	Speed, Size, Spin, Angle       math32.Vector2
	ColorKeys, SizeKeys, SpeedKeys Span
	Turbulence, TurbulenceSize     float32

	Stretch, Softness, Noise, Scale float32
	Columns, Rows, Cells            uint32
	CellRate                        float32
	Shape, Flags, Seed              uint32

	FirstInvocation, Count, Kept, Serial, Order uint32
	Time, Elapsed                               float32
	Batches                                     Span
	Ring, Source                                ring
	_                                           [2]uint32
}

// The bits of an [Emitter]'s Flags.
const (
	Flat2D uint32 = 1 << iota
	YDown
	Additive
	Lit
	Textured
	RandomCell
	Sorted // cleared for an emitter that has too many particles
)

type batch struct {
	FromRotation, ToRotation math32.Vector4
	FromPosition             math32.Vector3
	Age                      float32
	ToPosition               math32.Vector3
	Interval                 float32
	FromScale                math32.Vector3
	First                    uint32
	ToScale                  math32.Vector3
	Count                    uint32
	Lifetime                 math32.Vector2
	_                        [2]float32
}

type block struct{ Emitter, First uint32 }

// rank is a particle's nearness in X, and its index in Y.
type rank = math32.Vector2
