package rigid

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// part is one of a body's colliders.
type part struct {
	entity   ecs.Entity
	collider scene.Collider // with its Model filled in
	matrix   math32.Matrix4 // to the space of the body's entity
	outline  outline        // in place of the collider's shape, with its centre in matrix
}

var errPartOfCharacter = errors.New("it has a Collider beneath a Character, which has no parts; give it a kinematic Body, to follow its parent")

var errDynamicMesh = errors.New("a mesh collider cannot be dynamic; use ShapeDecomposed for a concave model, or make the Body static or kinematic")

// ownerOf returns the entity of the body that e has or is a part of, or none.
func (b *Bodies) ownerOf(e ecs.Entity) ecs.Entity {
	if b.moves(e) {
		return e
	}
	if !b.colliders.Has(e) {
		return ecs.None
	}
	switch mover := b.moverAbove(e); {
	case mover == ecs.None:
		return e
	case b.characters.Has(mover):
		return ecs.None
	default:
		return mover
	}
}

// moverAbove returns the nearest ancestor with a Body, a Character or an Attachment, or none.
func (b *Bodies) moverAbove(e ecs.Entity) ecs.Entity {
	b.visits++
	parent := b.world.Parent(e)
	if parent == ecs.None || b.moves(parent) {
		return parent
	}
	if known := b.movers.Get(parent); known != nil && (*known == ecs.None || b.moves(*known)) {
		return *known
	}
	return *b.movers.Put(parent, b.moverAbove(parent))
}

// adopt tells the bodies that e was and is a part of, and reports whether it
// is without one of its own.
func (b *Bodies) adopt(e ecs.Entity, r *record) bool {
	owner := b.ownerOf(e)
	b.reshape(r.owner)
	if owner == e {
		r.owner = ecs.None
		return false
	}
	if owner == ecs.None && !r.outdated {
		b.report(e, errPartOfCharacter)
	}
	if r.built || owner != r.owner {
		b.removeBody(e, r)
	}
	r.owner, r.built, r.outdated, r.parts = owner, false, owner == ecs.None, r.parts[:0]
	r.members, r.numbered, r.rigid = r.members[:0], r.numbered[:0], false
	b.setNested(r, true)
	b.reshape(owner)
	return true
}

// reshape has a body's parts looked at once, after all have had their changes.
func (b *Bodies) reshape(owner ecs.Entity) {
	if r := b.records.Get(owner); r != nil && !r.reshaped && b.world.Alive(owner) {
		r.reshaped = true
		b.reshaped = append(b.reshaped, owner)
	}
}

func (b *Bodies) refreshReshaped() {
	for i := 0; i < len(b.reshaped); i++ {
		if e := b.reshaped[i]; b.solid(e) {
			b.refresh(e, false)
			b.records.Get(e).reshaped = false
		}
	}
	b.reshaped = b.reshaped[:0]
}

// partsOf lists a body's colliders, its own first and then in the order of the
// tree. The slice is reused by the next call.
func (b *Bodies) partsOf(e ecs.Entity) []part {
	b.gathered = b.gathered[:0]
	switch {
	case b.characters.Has(e):
	case b.moves(e):
		b.gatherTree(e, math32.Mat4Identity())
	default:
		b.gather(e, math32.Mat4Identity())
	}
	return b.gathered
}

func (b *Bodies) gatherTree(e ecs.Entity, matrix math32.Matrix4) {
	b.visits++
	b.gather(e, matrix)
	for child := b.world.FirstChild(e); child != ecs.None; child = b.world.NextSibling(child) {
		if !b.moves(child) {
			b.gatherTree(child, matrix.Mul(b.scene.Local(child).Matrix()))
		}
	}
}

func (b *Bodies) gather(e ecs.Entity, matrix math32.Matrix4) {
	if p, ok := b.partAt(e, matrix); ok {
		b.gathered = append(b.gathered, p)
	}
}

// partAt returns e's collider as a part, if it has one.
func (b *Bodies) partAt(e ecs.Entity, matrix math32.Matrix4) (p part, ok bool) {
	c := b.colliders.Read(e)
	if c == nil {
		return p, false
	}
	if c.Offset != (math32.Vector3{}) {
		matrix = matrix.Mul(math32.Mat4Translation(c.Offset))
	}
	p = part{entity: e, collider: *c, matrix: matrix}
	if usesModel(c.Shape) && c.Model == 0 {
		p.collider.Model = library.Box
		if m := b.models.Read(e); m != nil && m.Asset != 0 {
			p.collider.Model = m.Asset
		} else if c.Shape == scene.ShapeFit {
			p.outline = b.outlineOf(e)
		}
		if center := p.outline.center; center != (math32.Vector2{}) {
			p.matrix = matrix.Mul(scene.At(center.X, center.Y, 0).Matrix())
		}
	}
	return p, true
}

// simple reports whether e's body is nothing but its own collider, and needs no compound to put that in its place.
func (r *record) simple(e ecs.Entity) bool {
	if len(r.parts) != 1 || r.parts[0].entity != e {
		return false
	}
	p := &r.parts[0]
	return isSurface(p.collider.Shape) || p.outline.center == math32.Vector2{} && p.collider.Offset == math32.Vector3{}
}

// isSurface reports whether a shape cannot be a part, and so is built with its Offset in it.
func isSurface(s scene.Shape) bool {
	return s == scene.ShapeMesh || s == scene.ShapeHeightField || s == scene.ShapeChain
}

func (b *Bodies) scaledShape(r *record, p *part, scale math32.Vector3) (*physics.Shape, error) {
	if p.outline.fitted {
		return p.outline.shape(b, scale)
	}
	switch p.collider.Shape {
	case scene.ShapeHeightField:
		return fieldShape(b.fields.Read(p.entity), p.collider.Offset, scale)
	case scene.ShapeChain:
		return chainShape(b.outlines.Read(p.entity), p.collider.Offset, scale)
	case scene.ShapePolygon:
		return polygonShape(b.outlines.Read(p.entity), scale)
	}
	collider := p.collider
	if r.flat {
		collider, scale = flatShape(p, scale)
	}
	surfaces, err := b.surfaceTableOf(p)
	if err != nil {
		return nil, err
	}
	return b.shapes.get(b.scene.Assets(), &collider, scale, surfaces)
}

// oneWay returns a collider's direction, which a scale turns as it does a normal.
func oneWay(c *scene.Collider, scale math32.Vector3) math32.Vector3 {
	if c.OneWay == (math32.Vector3{}) || !c.OneWay.IsFinite() { // which physics will refuse
		return c.OneWay
	}
	scale = math32.Vec3(cmp.Or(scale.X, 1), cmp.Or(scale.Y, 1), cmp.Or(scale.Z, 1))
	return c.OneWay.Normalize().Div(scale).Normalize()
}

// placeOf returns where a part is within its body, whose scale it takes.
func (r *record) placeOf(p *part) scene.Transform {
	place := decompose(scene.Transform{}.WithScale(r.pose.Scale).Matrix().Mul(p.matrix))
	place.Position = r.inPlane(place.Position)
	return place
}

func (b *Bodies) compound(r *record, o physics.CompoundOptions) (*physics.Shape, error) {
	parts := make([]physics.Part, 0, len(r.parts))
	for i := range r.parts {
		p, c := &r.parts[i], &r.parts[i].collider
		if c.Shape == scene.ShapeChain {
			return nil, fmt.Errorf("part %v: a chain cannot be a part of a larger body; use ShapePolygon, or give it a kinematic Body of its own", p.entity)
		}
		if isSurface(c.Shape) {
			return nil, fmt.Errorf("part %v: a mesh or height field cannot be a part of a larger body; use ShapeDecomposed, or give it a kinematic Body of its own", p.entity)
		}
		place := r.placeOf(p)
		shape, err := b.shape(r, p, place.Scale)
		if errors.Is(err, errVanished) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("part %v: %w", p.entity, err)
		}
		pieces := shape.Parts() // the hulls of a decomposed model or a polygon, which all have its origin
		if pieces == nil {
			pieces = []physics.Part{{Shape: shape}}
		}
		for _, piece := range pieces {
			r.numbered = append(r.numbered, p.entity)
			parts = append(parts, physics.Part{
				Shape: piece.Shape, Position: place.Position, Rotation: place.Rotation,
				Surface: opt.Of(c.Surface), Filter: opt.Of(c.Filter), Sensor: c.Sensor, OneWay: oneWay(c, place.Scale),
			})
		}
	}
	if len(parts) == 0 {
		return nil, errVanished
	}
	return physics.NewCompound(parts, o)
}
