package collide

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) between(low, high float32) float32 { return math32.Lerp(low, high, d.Float32()) }

func (d dice) direction() vec {
	return math32.Vec3(float32(d.NormFloat64()), float32(d.NormFloat64()), float32(d.NormFloat64())).Normalize()
}

// rotation is often square to the axes, or nearly, as resting shapes are.
func (d dice) rotation() math32.Quaternion {
	if d.IntN(2) == 0 {
		return math32.QuatAxisAngle(d.direction(), d.between(0, 2*math32.Pi))
	}
	square := math32.QuatEuler(float32(d.IntN(4))*math32.Pi/2, d.between(0, 7)*float32(d.IntN(2)), 0)
	return math32.QuatAxisAngle(d.direction(), 0.02*float32(d.IntN(2))*d.Float32()).Mul(square)
}

func (d dice) shape(kind geom.Kind) *geom.Shape {
	size := func() float32 { return d.between(0.15, 0.7) }
	var s geom.Shape
	switch kind {
	case geom.Sphere:
		s = geom.NewSphere(size())
	case geom.Capsule:
		s = geom.NewCapsule(size(), size())
	case geom.Box:
		s = geom.NewBox(math32.Vec3(size(), size(), size()))
	case geom.Cylinder:
		s = geom.NewCylinder(size(), size())
	default:
		points, scale := make([]vec, 8+d.IntN(30)), math32.Vec3(size(), size(), size())
		for i := range points {
			points[i] = d.direction().Mul(scale)
		}
		s, _ = geom.NewHull(points)
	}
	return &s
}

func gapOf(a *Core, radius float32, b *geom.Shape, f *geom.Frame) (float32, vec) {
	near := nearest(a, &Core{Shape: b, Frame: f}, f[3])
	return near.Distance - radius - b.Radius, near.Normal
}

// approach brings b from afar to a known gap from a.
func (d dice) approach(a *Core, radius float32, b *geom.Shape, from vec, gap float32) (geom.Frame, vec) {
	f := geom.Pose{Position: from, Rotation: d.rotation()}.Frame()
	for range 12 {
		if now, _ := gapOf(a, radius, b, &f); now > 0.05 {
			f[3] = f[3].AddScaled(from.Normalize(), 0.04-now)
		}
	}
	now, normal := gapOf(a, radius, b, &f)
	f[3] = f[3].AddScaled(normal, gap-now)
	return f, normal
}

// distanceTo is that of a point from a shape, or at most 0 inside it.
func distanceTo(s *geom.Shape, f *geom.Frame, p vec) float32 {
	gap, _ := gapOf(&Core{Points: []vec{p}}, 0, s, f)
	return gap
}

var kindNames = [...]string{"sphere", "capsule", "box", "hull", "cylinder"}

func TestConvexAgreesWithTheDistance(t *testing.T) {
	for kindA := range geom.Compound {
		for kindB := range kindA + 1 {
			t.Run(kindNames[kindA]+"-"+kindNames[kindB], func(t *testing.T) {
				d, s, identity, wrong := newDice(1), &Scratch{}, geom.Identity(), 0
				for round := range 3000 {
					a, b, gap := d.shape(kindA), d.shape(kindB), d.between(-0.02, 0.04)
					f, normal := d.approach(&Core{Shape: a}, a.Radius, b, d.direction().Scale(4), gap)
					var p Patch
					switch before := normal.AddScaled(d.direction(), d.between(0, 0.2)).Normalize(); {
					case kindA == geom.Box && kindB == geom.Box && round%4 != 0:
						p = onlyTouch(s, a, b, &f)
					case round%4 == 0:
						s.Convex(&p, a, b, &f, vec{})
					case round%4 == 1:
						s.Convex(&p, a, b, &f, d.direction())
					default:
						s.Convex(&p, a, b, &f, before)
					}
					fault := faultOf(&p, gap, GapAlong(p.Normal, a, b, &f), func(on Point) float32 {
						return max(distanceTo(b, &f, on.Position), distanceTo(a, &identity, on.Position.AddScaled(p.Normal, -on.Gap)))
					})
					if fault != "" {
						if wrong++; wrong < 4 {
							t.Errorf("round %d, gap %v: %s: %+v", round, gap, fault, p)
						}
					}
				}
				if wrong > 0 {
					t.Errorf("%d wrong", wrong)
				}
			})
		}
	}
}

func onlyTouch(s *Scratch, a, b *geom.Shape, f *geom.Frame) Patch {
	pose := geom.Pose{Position: f[3], Rotation: math32.QuatLookAt(f[2].Neg(), f[1])}
	touches, gap := s.Touches(a, b, pose, nil, func(_, _ int32) bool { return true })
	if len(touches) == 0 {
		return Patch{Gap: gap}
	}
	return touches[0].Patch
}

// faultOf judges a patch between shapes that were moved to a gap. One that
// overlaps may have a shallower way out, so its gap is only a bound.
func faultOf(p *Patch, gap, alongNormal float32, stray func(Point) float32) string {
	const tolerance = 0.012 // the sides of two prisms
	switch {
	case p.Count == 0 && gap < -tolerance/2:
		return "no points"
	case p.Count == 0 && gap > 0 && p.Gap > max(gap, Margin)+1e-3:
		return "the bound is above the gap"
	case p.Count == 0:
		return ""
	case math32.Abs(p.Normal.Length()-1) > 1e-4:
		return "the normal is not a unit"
	case p.Gap < min(gap, 0)-tolerance || p.Gap > max(gap, 0)+tolerance:
		return "the gap is wrong"
	case alongNormal < min(gap, 0)-0.15:
		return fmt.Sprint("the normal is wrong: it parts them by ", alongNormal)
	}
	for _, point := range p.Points[:p.Count] {
		if off := stray(point); off > Margin+Slop {
			return fmt.Sprint("a point is off the shapes by ", off)
		}
	}
	return ""
}

func TestTriangleAgreesWithTheDistance(t *testing.T) {
	for kind := range geom.Compound {
		t.Run(kindNames[kind], func(t *testing.T) {
			d, s, wrong := newDice(2), &Scratch{}, 0
			for round := range 3000 {
				size, b, gap := d.between(0.2, 2), d.shape(kind), d.between(-0.02, 0.04)
				corners := []vec{{X: -size, Z: -size}, {Z: size}, {X: size, Z: -size / 2}}
				from := d.direction()
				from.Y = math32.Abs(from.Y) + 0.2
				f, normal := d.approach(&Core{Points: corners}, 0, b, from.Scale(6), gap)
				if f[3].Y < 0.05 || normal.Y < 0.2 {
					continue // it is met from behind
				}
				mesh, _ := geom.NewMesh(corners, []uint32{0, 1, 2})
				p := onlyTouch(s, &mesh, b, &f)
				core := &Core{Points: corners}
				along := (&obstacle{shape: b, frame: f}).lowest(p.Normal) - p.Normal.Dot(core.support(p.Normal))
				if p.Normal.Y > aligned {
					along = gap // the face's normal always serves, though the shape may hang lower beside it
				}
				fault := faultOf(&p, gap, along, func(on Point) float32 {
					off := nearest(core, &Core{Points: []vec{on.Position.AddScaled(p.Normal, -on.Gap)}}, p.Normal).Distance
					return max(distanceTo(b, &f, on.Position), off)
				})
				if fault != "" {
					if wrong++; wrong < 4 {
						t.Errorf("round %d, gap %v: %s: %+v", round, gap, fault, p)
					}
				}
			}
			if wrong > 0 {
				t.Errorf("%d wrong", wrong)
			}
		})
	}
}
