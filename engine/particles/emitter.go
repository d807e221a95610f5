package particles

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Emitter is a component that gives off particles. The zero value sends soft white dots up its entity's Y axis.
// The entity's scale multiplies its shape, and its particles' sizes and speeds.
//
// Lengths are in metres, or in the units of its Layer. There a default length of 1 m is 64 of the layer's pixels.
// Its particles go when it is removed or disabled. With a value that it cannot use, it logs a warning and has none.
type Emitter struct {
	Rate     opt.Value[float32] // particles a second; unset means 20
	Bursts   []Burst            // in each cycle
	Duration float32            // of a cycle, in seconds; 0 means 1
	Once     bool               // it emits for one cycle, and does not loop
	Prewarm  bool               // it starts as if it had been running for a lifetime
	Stopped  bool               // the living finish, and only [Emit] adds to them; clearing it starts a new cycle

	Shape  Shape
	Radius float32            // of a Sphere, Disc or Ring; 0 means 0.5
	Box    math32.Vector3     // the size of a Box; zero means 1, 1, 1
	Spread opt.Value[float32] // radians by which a direction may stray from its shape's; unset means 25 degrees for a Cone, and otherwise 0

	// Each particle takes a value from these at birth.
	Lifetime Range            // seconds; zero means 1.5 to 2
	Speed    opt.Value[Range] // unset means 1 to 1.5
	Size     Range            // a billboard's width, or a model's scale; zero means 0.2 to 0.3
	Angle    Range            // radians, anticlockwise
	Spin     Range            // radians a second

	Color         opt.Value[math32.Color4] // linear; unset means white
	Brightness    float32                  // multiplies red, green and blue; 0 means 1
	ColorOverLife []ColorKey               // multiplies Color; with none, a billboard fades in and out
	SizeOverLife  []Key                    // multiplies Size
	SpeedOverLife []Key                    // multiplies all motion, that of gravity and turbulence too

	Gravity        math32.Vector3 // an acceleration along the world's axes, or the layer's
	Drag           float32        // per second: speed falls as exp(-Drag × time)
	Turbulence     float32        // the usual speed of the eddies that carry particles
	TurbulenceSize float32        // how far across the largest are; 0 means 1
	Local          bool           // the living move with the entity, and are not left behind

	Shading  Shading
	Texture  library.Texture // zero is a soft dot; one that was released draws nothing
	Sheet    Sheet
	Noise    float32 // from 0 to 1: how ragged a billboard's edge is, as for a flame or a puff
	Softness float32 // a billboard fades out as it comes within this distance of the surface behind it; in 3D only
	Stretch  float32 // seconds: a particle points along its velocity, and is longer by the way that it goes in that time

	// Model takes the place of billboards, in 3D only. It is drawn at rest, with its own materials' colours.
	Model    library.Model
	NoShadow bool // the model casts none; billboards never do

	// SortOffset has it sorted among blended things as if it were that much nearer. Among a layer's emitters, higher is on top.
	SortOffset float32

	Mask  render.Mask    // the groups that it is in, in 3D; 0 means the first
	Layer opt.Value[int] // the ID of a 2D layer, over whose sprites it is drawn; unset means 3D
}

// Range is the numbers from Min to Max, all as likely. A Max that is below Min counts as Min.
type Range struct{ Min, Max float32 }

// Between returns the range from one number up to another.
func Between(least, most float32) Range { return Range{least, most} }

// Exactly returns the range of one number.
func Exactly(x float32) Range { return Range{x, x} }

// Burst is a number of particles that are born at once.
type Burst struct {
	Time  float32 // seconds into the cycle, below its Duration
	Count int
}

// Key is a point of a curve, which is straight between its keys and level beyond them. They may be in any order.
type Key struct {
	At    float32 // from 0 at birth to 1 at death
	Value float32
}

// ColorKey is a [Key] of a gradient.
type ColorKey struct {
	At    float32
	Color math32.Color4
}

// Sheet cuts a texture into equal cells, numbered along each row. A particle shows them in turn, once over its life.
type Sheet struct {
	Columns, Rows int     // 0 means 1
	Count         int     // of the cells that are used; 0 means all
	Rate          float32 // above 0, it shows that many cells a second, in a loop
	Random        bool    // it starts at any cell, and with no Rate stays there
}
