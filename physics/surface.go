package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Surface is how a body grips and bounces. Where two meet, their friction is the
// geometric mean, and the larger restitution and rolling resistance hold.
type Surface struct {
	Friction    opt.Value[float32] // 0.6 unless set
	Restitution float32            // the share of its speed, from 0 to 1, that a bounce keeps
	// RollingResistance is the share of its weight that holds back a rolling
	// body: about 0.01 for a tyre on a road, and 0.2 for a ball on sand.
	RollingResistance float32
	// Velocity is that at which the surface runs while its body stays put, as a
	// conveyor belt's does, in m/s in the body's frame. Friction drags what touches
	// it, and it carries characters. What points into or out of the surface is ignored.
	Velocity math32.Vector3
}

type surface struct {
	friction, restitution, rolling float32
	velocity                       vec
}

func (s Surface) resolve() surface {
	return surface{s.Friction.Or(DefaultFriction), s.Restitution, s.RollingResistance, s.Velocity}
}

func (s surface) public() Surface {
	return Surface{opt.Of(s.friction), s.restitution, s.rolling, s.velocity}
}

func (s surface) with(o surface) (friction, restitution float32) {
	return math32.Sqrt(s.friction * o.friction), math32.Max(s.restitution, o.restitution)
}

func (s Surface) check() error {
	return firstError(
		checkRange("Friction", s.Friction.Or(0), 0, maxRate),
		checkRange("Restitution", s.Restitution, 0, 1),
		checkRange("RollingResistance", s.RollingResistance, 0, maxRate),
		checkVector("Surface.Velocity", s.Velocity, maxRate),
	)
}

// SetSurface changes a body's surface, also where it is touching now, and wakes what rests on it.
func (w *World) SetSurface(b Body, s Surface) error {
	if err := cmp.Or(w.checkBody(b), s.check()); err != nil {
		return err
	}
	w.sleeper().wakeAround(b.index())
	w.infos[b.index()].surface = s.resolve()
	w.noteBelt(b.index())
	for id := range w.pairsOf(b.index()) {
		p := &w.pairs[id]
		w.seating().unseatPair(p)
		w.pairTable().classify(p)
		for m := p.manifold; m != 0; m = w.manifolds[m].Next {
			w.coat(&w.manifolds[m])
			w.manifolds[m].Roll = [2]float32{}
		}
		w.waitingPairs = append(w.waitingPairs, id)
	}
	return nil
}

func (w *World) surfaceOf(body, part int32) surface {
	// The part that a character stands on may be of a shape that has been replaced.
	switch shape := w.shapes[body]; {
	case shape.surfaces != nil:
		return shape.surfaces[shape.geom.Triangles.KindOf(part)].resolve()
	case shape.varied && uint(part) < uint(len(shape.parts)):
		if own, ok := shape.parts[part].Surface.Get(); ok {
			return own.resolve()
		}
	}
	return w.infos[body].surface
}

// rolls reports whether any part of a body has rolling resistance.
func (w *World) rolls(body int32) bool {
	return w.infos[body].surface.rolling > 0 || w.shapes[body].rolls
}

// coat gives a manifold the surfaces of its parts.
func (w *World) coat(m *wide.Manifold) {
	a, b := w.surfaceOf(m.BodyA, m.PartA), w.surfaceOf(m.BodyB, m.PartB)
	m.Friction, m.Restitution = a.with(b)
	m.Rolling = 0
	if rolling := math32.Max(a.rolling, b.rolling); rolling > 0 {
		m.Rolling = rolling * math32.Min(w.rollingRadius(m.BodyA), w.rollingRadius(m.BodyB))
	}
}

func (w *World) rollingRadius(body int32) float32 {
	if w.infos[body].motion != Dynamic {
		return math32.MaxFloat32
	}
	shape := &w.shapes[body].geom
	if shape.Rod != nil {
		return shape.Rod.Radius
	}
	return shape.Thickness
}
