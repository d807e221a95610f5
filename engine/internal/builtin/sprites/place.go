package sprites

import (
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// bulkShare is the part of a layer, as a divisor, that must move in an update
// before the rest are written in place and all its positions are uploaded.
const bulkShare = 16

func (p *Sprites) placeAll() {
	for run := range p.Moved.Chunks() {
		if p.store.ReadChunk(run.Chunk) == nil {
			p.InvalidateEmpty(run.Entities())
		} else {
			p.placeDirect(run.Entities(), run.A)
		}
	}
	for _, l := range p.layers {
		l.moves, l.positions = 0, nil
	}
	p.PlacePending()
}

// placeDirect is the fast path, for a run of Transforms as they lie in their column.
// It leaves the entities that need more for later.
func (p *Sprites) placeDirect(entities []ecs.Entity, transforms []scene.Transform) {
	for len(entities) > 0 {
		n := p.placeUpright(entities, transforms)
		for ; n < len(entities); n++ {
			if p.placeOne(entities[n], &transforms[n]) {
				n++
				break
			}
		}
		entities, transforms = entities[n:], transforms[n:]
	}
}

// placeUpright copies positions for as long as that is all that it takes, and returns how
// many. It calls nothing, so that its variables stay in registers.
func (p *Sprites) placeUpright(entities []ecs.Entity, transforms []scene.Transform) int {
	const easiest = slotDirect | slotUpright
	layers, slots := p.layers, p.slots
	transforms = transforms[:len(entities)]
	for n, e := range entities {
		s, t := slots.Get(e), &transforms[n]
		positions := layers[s.layer>>slotBits].positions
		if s.layer&easiest != easiest || int(s.index) >= len(positions) || !upright(t) {
			return n
		}
		positions[s.index] = math32.Vector2{X: t.Position.X, Y: t.Position.Y}
	}
	return len(entities)
}

// upright reports whether a Transform has no turn, and no scale in the plane.
func upright(t *scene.Transform) bool {
	const one = 0x3f800000
	turn := math.Float32bits(t.Rotation.X) | math.Float32bits(t.Rotation.Y) | math.Float32bits(t.Rotation.Z)
	return turn<<1 == 0 && math.Float32bits(t.Scale.X) == one && math.Float32bits(t.Scale.Y) == one
}

// placeOne reports whether the sprite is upright, as its neighbours then may be.
func (p *Sprites) placeOne(e ecs.Entity, t *scene.Transform) bool {
	s := p.slots.At(e)
	if s.layer&slotDirect == 0 || t.Rotation.X != 0 || t.Rotation.Y != 0 || t.Scale == (math32.Vector3{}) {
		p.Queue(e)
		return false
	}
	l := p.layers[s.layer>>slotBits]
	if l.moves++; l.positions == nil && l.moves > len(l.owners)/bulkShare {
		l.positions = l.list.EditPositions(0, len(l.owners))
	}
	l.place(s, math32.Vec2(t.Position.X, t.Position.Y), angleOf(t.Rotation.Z, t.Rotation.W), math32.Vec2(t.Scale.X, t.Scale.Y))
	return s.layer&slotUpright != 0
}

// angleOf is Transform.Angle for a turn about Z alone, in a fraction of the time. The
// tangent of a quarter of the angle is within ±1, where the polynomial of Abramowitz
// and Stegun (4.4.49) gives its arc.
func angleOf(z, w float32) float32 {
	if z == 0 {
		return 0
	}
	length := math32.Sqrt(z*z + w*w)
	t := z / (w + math.Float32frombits(math.Float32bits(length)|math.Float32bits(w)&(1<<31)))
	u := t * t
	v := u * u
	low := 1 - 0.3333314528*u + v*(0.1999355085-0.1420889944*u)
	high := 0.1065626393 - 0.0752896400*u + v*(0.0429096138-0.0161657367*u+0.0028662257*v)
	return 4 * t * (low + v*v*high)
}

func (l *layer) place(s *slot, position math32.Vector2, angle float32, scale math32.Vector2) {
	if s.layer &^= slotUpright; s.layer&slotTurned != 0 {
		angle, scale = s.turned(angle, scale)
	} else if angle == 0 && scale == math32.Vec2(1, 1) {
		s.layer |= slotUpright
	}
	if scale == (math32.Vector2{}) {
		scale.Y = 1 // or it would mean no scale at all
	}
	l.list.Place(int(s.index), position, angle, scale)
}

// Shows implements [placement.Target].
func (p *Sprites) Shows(e ecs.Entity) bool { return p.store.Has(e) }

// Put implements [placement.Target].
func (p *Sprites) Put(e ecs.Entity, m math32.Matrix4) {
	l := p.layers[p.slots.Get(e).layer>>slotBits]
	if l.list == nil {
		return
	}
	position, angle, scale := flatten(&m)
	l.place(p.slots.At(e), position, angle, scale)
}

// flatten keeps the direction of X and the area of what a matrix does to the plane, and drops its shear.
func flatten(m *math32.Matrix4) (position math32.Vector2, angle float32, scale math32.Vector2) {
	x, y := math32.Vec2(m[0], m[1]), math32.Vec2(m[4], m[5])
	scale = math32.Vec2(x.X, y.Y)
	if x.Y != 0 {
		length := x.Length()
		angle, scale = x.Angle(), math32.Vec2(length, (x.X*y.Y-x.Y*y.X)/length)
	}
	return math32.Vec2(m[12], m[13]), angle, scale
}

// AllowDirect implements [placement.Target].
func (p *Sprites) AllowDirect(e ecs.Entity) {
	if p.slots.Get(e).layer != 0 {
		p.slots.At(e).layer |= slotDirect
	}
}

// ForgetDirect implements [placement.Target].
func (p *Sprites) ForgetDirect(e ecs.Entity) {
	if p.slots.Get(e).layer&slotDirect != 0 {
		p.slots.At(e).layer &^= slotDirect
	}
}
