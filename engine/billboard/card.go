package billboard

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// card is what a billboard and a text have in common: a flat mesh, with X right and Y down, that is set up at an entity.
type card struct {
	entity   ecs.Entity
	instance render.Instance
	row      int
	shown    bool
	carried  uint64 // the last pass in which a moving body carried it
	material *sharedMaterial
	words    *words // nil for a billboard
	appearance
}

type appearance struct {
	// A point p of the mesh is at origin + p*scale, with Y up. None is outside extent.
	origin, scale math32.Vector2
	extent        math32.Box2

	paint       math32.Vector4
	tint        opt.Value[math32.Color4]
	facing      Facing
	screenSize  bool
	depthOffset float32
	lit, shadow bool
	mask        render.Mask
}

// row mirrors Card in shaders/card.glsl.
type row struct {
	Origin      math32.Vector3
	Facing      uint32
	Right       math32.Vector3
	ScreenSize  float32
	Down        math32.Vector3
	DepthOffset float32
	Paint       math32.Vector4
}

// cardBounds is the box of every card's mesh. An instance's matrix makes it large enough for any way that the card may turn.
var cardBounds = math32.Box3{Min: math32.Vec3(-1, -1, -1), Max: math32.Vec3(1, 1, 1)}

// unbounded is the reach, in metres, of a card that grows with distance.
const unbounded = 1e9

func (d *drawing) newCard(e ecs.Entity) *card {
	c := &card{entity: e, instance: d.instances.Add(render.InstanceOptions{}), row: len(d.rows.items)}
	if n := len(d.freeRows); n > 0 {
		c.row, d.freeRows = d.freeRows[n-1], d.freeRows[:n-1]
	} else {
		d.rows.add(row{})
	}
	return c
}

func (d *drawing) release(c *card) {
	d.instances.Remove(c.instance)
	d.releaseMaterial(c.material)
	d.freeRows = append(d.freeRows, c.row)
	if c.words != nil && c.words.mesh != nil {
		c.words.mesh.Close()
	}
}

// frame puts the pivot of a box, whose size is in the mesh's units, at offset.
func (a *appearance) frame(box math32.Vector2, pivot opt.Value[math32.Vector2], offset, scale math32.Vector2) {
	a.scale = math32.Vec2(scale.X, -scale.Y)
	a.origin = offset.Sub(box.Mul(pivot.Or(middle)).Mul(a.scale))
}

func (d *drawing) style(c *card) {
	if c.facing > Fixed {
		d.scene.Warn(c.entity, "its Facing is none of Camera, Upright and Fixed, so it faces the camera; give it one of them")
	}
	c.shown = true
	d.instances.SetLook(c.instance, render.Look{Tint: c.tint, User: math32.Vec4(float32(c.row), number(c.lit), 0, 0)})
	d.instances.SetNoShadow(c.instance, !c.shadow)
	d.instances.SetSortOffset(c.instance, c.depthOffset)
	d.instances.SetMask(c.instance, c.mask)
}

// place follows the card's entity to where it is drawn.
func (d *drawing) place(c *card) {
	if c == nil || !c.shown {
		return
	}
	m, moving := d.scene.Tools().Drawn(c.entity)
	if moving {
		d.motion.carry(c)
	}
	r := c.at(m)
	reach := r.reach(c.extent)
	sound := math32.IsFinite(reach+c.depthOffset) && c.paint.IsFinite()
	if !sound && m.Column(0).IsFinite() && m.Column(1).IsFinite() { // the scene names a bad Transform
		d.scene.Warn(c.entity, "its billboard or 3D text has a NaN or an infinity, so it is not drawn; look for a division by zero")
	}
	visible := sound && r.Right != (math32.Vector3{}) && r.Down != (math32.Vector3{}) && m.Translation().IsFinite()
	if d.instances.SetHidden(c.instance, !visible); !visible {
		return
	}
	if c.screenSize {
		reach = unbounded
	}
	d.rows.set(c.row, r)
	d.instances.SetMatrix(c.instance, math32.Matrix4{0: reach, 5: reach, 10: reach, 12: m[12], 13: m[13], 14: m[14], 15: 1})
}

// at returns the card of an entity with that matrix.
func (a *appearance) at(m math32.Matrix4) row {
	right, up := m.Column(0).XYZ(), m.Column(1).XYZ()
	if a.facing != Fixed {
		right, up = math32.Vec3(right.Length(), 0, 0), math32.Vec3(0, up.Length(), 0)
	}
	return row{
		Origin: right.Scale(a.origin.X).AddScaled(up, a.origin.Y), Right: right.Scale(a.scale.X), Down: up.Scale(a.scale.Y),
		Facing: uint32(a.facing), ScreenSize: number(a.screenSize), DepthOffset: a.depthOffset, Paint: a.paint,
	}
}

// reach returns a distance from the entity that no point of a box in the mesh's units exceeds.
func (r *row) reach(extent math32.Box2) float32 {
	center, half := extent.Center(), extent.Size().Scale(0.5)
	return r.Origin.AddScaled(r.Right, center.X).AddScaled(r.Down, center.Y).Length() + r.Right.Length()*half.X + r.Down.Length()*half.Y
}

func number(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
