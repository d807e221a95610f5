package particles

import (
	"math"

	"github.com/ingot3d/ingot/engine/particles/internal/births"
	"github.com/ingot3d/ingot/engine/particles/internal/device"
	"github.com/ingot3d/ingot/math32"
)

// reach is how far an emitter's settings can take a particle from where the emitter was at its birth.
type reach struct {
	launch float32 // by its shape and its speed, at a scale of 1
	fall   float32 // under an acceleration of 1
	drift  float32 // on turbulence
	size   float32 // its largest, at a scale of 1

	speed, gain float32 // the most that it starts with at a scale of 1, and gains from an acceleration of 1
}

func reachOf(e *Emitter, d *device.Emitter) reach {
	// Under a drag k, a unit of speed goes (1 - exp(-kt)) / k, and a unit of acceleration goes the integral of that.
	seconds, drag := float64(e.lifetime().Y), float64(e.Drag)
	coast, fall := seconds, seconds*seconds/2
	if drag*seconds > 1e-3 {
		coast = -math.Expm1(-drag*seconds) / drag
		fall = (seconds - coast) / drag
	}
	pace := peak(e.SpeedOverLife)
	speed := pace * max(-d.Speed.X, d.Speed.Y)
	return reach{
		launch: d.Extent.Length() + speed*float32(coast), fall: pace * float32(fall), drift: pace * 2 * d.Turbulence * float32(seconds),
		size: d.Size.Y * peak(e.SizeOverLife), speed: speed, gain: pace * float32(coast),
	}
}

// region holds some particles for all of their lives, in their own space.
type region struct {
	origins     math32.Box3 // of their emitter, at their births
	offsets     math32.Box3 // from there
	size, speed float32
}

func emptyRegion() region { return region{origins: math32.EmptyBox3(), offsets: math32.EmptyBox3()} }

func (r region) union(o region) region {
	return region{r.origins.Union(o.origins), r.offsets.Union(o.offsets), max(r.size, o.size), max(r.speed, o.speed)}
}

// bounds follows where an emitter's living can be, at a cost that does not depend on their number. It has the region
// of those born since some moment, and of those before, which is dropped when the last of them has died.
type bounds struct {
	older, newer region
	divide       int     // the serial number of the first of the newer
	scales       float32 // the largest magnification at a birth among the newer
	olderScales  float32
}

func (b *bounds) reset(log *births.Log) {
	*b = bounds{older: emptyRegion(), newer: emptyRegion(), divide: log.End()}
}

func (b *bounds) addBirth(at births.Pose) {
	b.newer.origins, b.scales = b.newer.origins.Include(at.Position), max(b.scales, at.Magnification())
}

// follow takes in the present settings, which also move those that are alive already.
func (b *bounds) follow(log *births.Log, r reach, gravity math32.Vector3) {
	scale := max(b.scales, b.olderScales)
	b.newer = b.newer.union(region{
		origins: math32.EmptyBox3(),
		offsets: math32.Box3{}.Include(gravity.Scale(r.fall)).Expand(r.launch*scale + r.drift),
		size:    r.size * scale, speed: r.speed*scale + r.gain*gravity.Length(),
	})
	if log.First() >= b.divide {
		*b = bounds{older: b.newer, newer: emptyRegion(), divide: log.End(), olderScales: b.scales}
	}
}

// inWorld returns a box round all that is drawn, for particles that reach a radius from their centres at a size of 1.
func (b *bounds) inWorld(d *device.Emitter, radius float32) math32.Box3 {
	r := b.older.union(b.newer)
	centres := math32.Box3{Min: r.origins.Min.Add(r.offsets.Min), Max: r.origins.Max.Add(r.offsets.Max)}
	return centres.Transform(d.ToWorld).Expand(d.Scale * radius * (r.size + d.Stretch*r.speed))
}
