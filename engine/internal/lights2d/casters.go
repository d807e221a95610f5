package lights2d

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

const discSides = 24

// spriteCorners returns the shape of a sprite that casts, anticlockwise, or nothing. The next call reuses the slice.
func (x *index) spriteCorners(e ecs.Entity) []math32.Vector2 {
	sprite := x.sprites.Read(e)
	if sprite == nil || !x.settings.Has(e) || x.scene.SpriteLayer(sprite.Layer).Screen {
		return nil
	}
	size, pivot := x.scene.SpriteSize(e), sprite.Pivot.Or(math32.Vec2(0.5, 0.5))
	middle, half := math32.Vec2(0.5-pivot.X, pivot.Y-0.5).Mul(size), size.Abs().Scale(0.5)
	x.corners = x.corners[:0]
	if half.X == half.Y && sprite.Radius >= half.X {
		radius := half.X / math32.Cos(math32.Pi/discSides) // so that none of the disc is in its own shadow
		for i := range discSides {
			x.corners = append(x.corners, middle.Add(math32.Vec2(radius, 0).Rotate(float32(i)*2*math32.Pi/discSides)))
		}
	} else {
		across := math32.Vec2(half.X, -half.Y)
		x.corners = append(x.corners, middle.Sub(half), middle.Add(across), middle.Add(half), middle.Sub(across))
	}
	return x.corners
}

// boundsOf returns the box of what an entity can cast with. It is not finite if there is nothing.
func (x *index) boundsOf(e ecs.Entity, at *place) math32.Box2 {
	far := math32.Vec2(math32.Inf(1), math32.Inf(1))
	box := math32.Box2{Min: far, Max: far.Neg()}
	include := func(points []math32.Vector2) {
		for _, p := range points {
			p = at.apply(p)
			box.Min, box.Max = box.Min.Min(p), box.Max.Max(p)
		}
	}
	if outline := x.outlines.Read(e); outline != nil {
		for _, path := range outline.Paths {
			include(path.Points)
		}
	} else {
		include(x.spriteCorners(e))
	}
	return box
}

// settingsOf returns those of an entity, or of its nearest ancestor that has any.
func (x *index) settingsOf(e ecs.Entity) scene.ShadowCaster2D {
	for ; e != ecs.None; e = x.scene.World().Parent(e) {
		if s := x.settings.Read(e); s != nil {
			return *s
		}
	}
	return scene.ShadowCaster2D{}
}

func (x *index) appendEdges(edges []render.ShadowEdge, e ecs.Entity, rim float32) []render.ShadowEdge {
	at, settings, outline := &x.casters.members.At(e).place, x.settingsOf(e), x.outlines.Read(e)
	if settings.Off {
		return edges
	}
	if outline == nil {
		return appendPath(edges, scene.Path{Points: x.spriteCorners(e)}, at, settings.Rim.Or(math32.Inf(1)))
	}
	if c := x.colliders.Read(e); c != nil && (c.Sensor || c.OneWay != math32.Vector3{}) && !x.settings.Has(e) {
		return edges
	}
	for _, path := range outline.Paths {
		edges = appendPath(edges, path, at, settings.Rim.Or(rim))
	}
	return edges
}

func appendPath(edges []render.ShadowEdge, path scene.Path, at *place, rim float32) []render.ShadowEdge {
	points, mirrored := path.Points, at.x.Cross(at.y) < 0
	if len(points) < 2 {
		return edges
	}
	from := at.apply(points[len(points)-1])
	if path.Open {
		from, points = at.apply(points[0]), points[1:]
	}
	for _, p := range points {
		edge := render.ShadowEdge{From: from, To: at.apply(p), Rim: rim}
		if from = edge.To; mirrored {
			edge.From, edge.To = edge.To, edge.From
		}
		edges = append(edges, edge)
	}
	return edges
}
