package physics

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// sameFacing is the cosine within which a manifold's impulses are worth keeping.
const sameFacing = 0.7

// forget drops a manifold's impulses.
func forget(m *wide.Manifold) {
	m.Push, m.Slide, m.Roll, m.Twist = [wide.MaxPoints]float32{}, [2]float32{}, [2]float32{}, 0
}

// reshape gives a manifold the geometry of a patch, which is measured from A's
// centre along the world's axes, and carries its impulses over.
func (np narrowPhase) reshape(m *wide.Manifold, patch *collide.Patch) {
	normal, points := patch.Normal, patch.Points[:patch.Count]
	turnImpulses(m, normal)
	if len(points) == 1 {
		point := &points[0]
		m.Push = [wide.MaxPoints]float32{m.Push[0] + m.Push[1] + m.Push[2] + m.Push[3]}
		m.X, m.Y, m.Gap = [wide.MaxPoints]float32{}, [wide.MaxPoints]float32{}, [wide.MaxPoints]float32{point.Gap}
		m.Feature, m.ArmA = [wide.MaxPoints]uint32{point.Feature}, point.Position.AddScaled(normal, -0.5*point.Gap)
	} else {
		if len(points) == wide.MaxPoints {
			patch.Circle()
		}
		matchPushes(m, points)
		spreadOut(m, patch)
	}
	m.Normal, m.Count = normal, int32(len(points))
	m.ArmB = m.ArmA.Sub(np.bodies[m.BodyB].Center.Sub(np.bodies[m.BodyA].Center))
}

// turnImpulses keeps the friction impulses pointing the same way under a new normal.
func turnImpulses(m *wide.Manifold, normal vec) {
	switch {
	case m.Normal.Dot(normal) < sameFacing:
		forget(m)
	case (math.Float32bits(m.Normal.Y)^math.Float32bits(normal.Y))>>31 != 0: // where the tangents jump
		oldU, oldV := wide.Tangents(m.Normal)
		u, v := wide.Tangents(normal)
		slide, roll := oldU.Scale(m.Slide[0]).AddScaled(oldV, m.Slide[1]), oldV.Scale(-m.Roll[0]).AddScaled(oldU, m.Roll[1])
		m.Slide, m.Roll = [2]float32{slide.Dot(u), slide.Dot(v)}, [2]float32{-roll.Dot(v), roll.Dot(u)}
	}
}

// matchPushes hands each point the impulse that its feature had. New points
// share the load of those that are gone.
func matchPushes(m *wide.Manifold, points []collide.Point) {
	old := m.Push
	m.Push = [wide.MaxPoints]float32{}
	var heirs, count uint32
	for i := range points {
		j := int32(0)
		for j < m.Count && m.Feature[j&3] != points[i].Feature {
			j++
		}
		if j < m.Count {
			m.Push[i&3], old[j&3] = old[j&3], 0
		} else if points[i].Gap < collide.Slop {
			heirs |= 1 << i
			count++
		}
	}
	m.Feature = [wide.MaxPoints]uint32{}
	for i := range points {
		m.Feature[i&3] = points[i].Feature
		if heirs>>i&1 != 0 {
			m.Push[i&3] = (old[0] + old[1] + old[2] + old[3]) / float32(count)
		}
	}
}

// spreadOut places the points about the middle, where friction acts. Points
// that are still open count for less of it.
func spreadOut(m *wide.Manifold, patch *collide.Patch) {
	points, first := patch.Points[:patch.Count], patch.Points[0].Position
	var offset vec
	var gap, total float32
	for i := range points {
		weight := math32.Clamp(1-float32((points[i].Gap-math32.Max(patch.Gap, 0))*(1/collide.Slop)), 1e-3, 1)
		offset = offset.AddScaled(points[i].Position.Sub(first), weight)
		gap, total = gap+float32(points[i].Gap*weight), total+weight
	}
	middle := first.AddScaled(offset, 1/total)
	m.ArmA = middle.AddScaled(patch.Normal, -0.5*gap/total)
	u, v := wide.Tangents(patch.Normal)
	m.X, m.Y, m.Gap = [wide.MaxPoints]float32{}, [wide.MaxPoints]float32{}, [wide.MaxPoints]float32{}
	for i := range points {
		from := points[i].Position.Sub(middle)
		m.X[i&3], m.Y[i&3], m.Gap[i&3] = from.Dot(u), from.Dot(v), points[i].Gap
	}
}

// inherit gives m, the manifold at place in its pair, the impulses of the old one
// that is most like a touch, and uses that one up. On a mesh any triangle of its kind will do.
func inherit(m *wide.Manifold, old []wide.Manifold, place int, t *collide.Touch, mesh *geom.Triangles) {
	const reach = 2 * 16 // the order is steady, so the match is near
	var best *wide.Manifold
	facing := float32(sameFacing)
	for i := max(place-reach, 0); i < min(place+reach, len(old)); i++ {
		o := &old[i]
		if along := o.Normal.Dot(t.Normal); along > facing && o.PartB == t.PartB && (o.PartA == t.PartA || mesh != nil && mesh.KindOf(o.PartA) == mesh.KindOf(t.PartA)) {
			best, facing = o, along
		}
	}
	m.PartA, m.PartB, m.Normal, m.Count = t.PartA, t.PartB, vec{}, 0
	if best != nil {
		m.Normal, m.Count, m.Feature = best.Normal, best.Count, best.Feature
		m.Push, m.Slide, m.Roll, m.Twist = best.Push, best.Slide, best.Roll, best.Twist
		best.Normal = vec{}
	}
}

// extend adds manifolds to the end of a pair's.
func (np narrowPhase) extend(p *pair, fresh []wide.Manifold) {
	last, rank := int32(0), int32(0)
	for m := p.manifold; m != 0; m = np.manifolds[m].Next {
		last, rank = m, rank+1
	}
	for i := range fresh {
		id := allocate(&np.manifolds, &np.freeManifolds)
		m := &np.manifolds[id]
		*m = fresh[i]
		m.Next, m.Rank, m.Seat = 0, rank, solver.Unseated
		if last == 0 {
			p.manifold = id
		} else {
			np.manifolds[last].Next = id
		}
		last, rank = id, rank+1
	}
}

// trim removes all but the first few manifolds of a pair.
func (np narrowPhase) trim(p *pair, keep int32) {
	link := &p.manifold
	for range keep {
		link = &np.manifolds[*link].Next
	}
	for id := *link; id != 0; id = np.manifolds[id].Next {
		np.seating().unseatManifold(id)
		np.freeManifolds = append(np.freeManifolds, id)
	}
	*link = 0
}
