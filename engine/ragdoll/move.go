package ragdoll

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// clearance keeps a Character out of the ground that the limbs have sunk into, in metres.
const clearance = 0.01

// MoveToLimbs teleports an active ragdoll's entity, or the Character or Body above it, to where its limbs lie. It stands
// at the height of the lowest, and is moved and turned about Y to bring the animation's pose nearest to theirs, so play
// the clip for getting up first. The limbs stay where they are. It reports false, and does nothing, if there are none.
func MoveToLimbs(s *scene.Scene, e ecs.Entity) bool {
	r, rig := ecs.StoreOf[Ragdoll](s.World()).Read(e), s.RigOf(e)
	if r == nil || rig == nil || len(r.limbs) == 0 {
		return false
	}
	sub := scene.Service[*subsystem](s)
	if !sub.hasBodies(e, r) {
		return false
	}
	toWorld := s.WorldMatrix(e)
	pose := sub.animated(e)
	var match levelMatch
	ground := math32.Inf(1)
	for _, link := range r.limbs {
		c, ok := sub.capsuleOf(link.entity)
		if node, err := rig.Node(link.bone); err == nil && ok {
			ground = min(ground, c.bottom())
			match.add(toWorld.Mul(pose.Matrix(node)).Mul(inverse(sub.limbs.Read(link.entity).bone)).Translation(), c.Position)
		}
	}
	carrier := sub.carrier(e)
	t := scene.Edit[scene.Transform](s, carrier)
	if match.count == 0 || t == nil {
		return false
	}
	from, to, angle := match.solve()
	from.Y, to.Y = toWorld.MulPoint(sub.plans.of(s, rig, r).sole).Y, ground+clearance
	position := to.Add(math32.QuatAxisAngle(up, angle).Rotate(s.WorldMatrix(carrier).Translation().Sub(from)))
	toParent := inverse(s.WorldMatrix(s.World().Parent(carrier)))
	turn := math32.QuatAxisAngle(toParent.MulDirection(up), angle*math32.Copysign(1, toParent.Determinant()))
	t.Position, t.Rotation = toParent.MulPoint(position), turn.Mul(t.Rotation.OrIdentity()).Normalize()
	return true
}

// levelMatch finds the move and turn in the XZ plane that take some points nearest to others, by Procrustes analysis.
type levelMatch struct {
	origin          math32.Vector3 // the first, so that sums are small
	from, to        math32.Vector3
	count, cos, sin float32
}

func (m *levelMatch) add(from, to math32.Vector3) {
	if m.count == 0 {
		m.origin = to
	}
	from, to = from.Sub(m.origin), to.Sub(m.origin)
	from.Y, to.Y = 0, 0
	m.from, m.to, m.count = m.from.Add(from), m.to.Add(to), m.count+1
	m.cos, m.sin = m.cos+from.Dot(to), m.sin+from.Cross(to).Y
}

// solve returns the middle of each set, and the angle about Y.
func (m *levelMatch) solve() (from, to math32.Vector3, angle float32) {
	from, to = m.from.Scale(1/m.count), m.to.Scale(1/m.count)
	return m.origin.Add(from), m.origin.Add(to), math32.Atan2(m.sin-from.Cross(m.to).Y, m.cos-from.Dot(m.to))
}
