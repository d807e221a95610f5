package billboard

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// A pick passes through what is less opaque than these.
const blendedAlpha, cutoutAlpha = 0.05, 0.5

// pick is a [scene.Picker]. It works from the components, so it needs no GPU.
func (s *subsystem) pick(ray math32.Ray, v scene.View) (nearest ecs.Entity, distance float32) {
	assets := s.scene.Assets()
	meet := func(e ecs.Entity, a *appearance, solid func(math32.Vector2) bool) {
		m := s.scene.DrawnMatrix(e)
		p, along, ok := a.at(m).facing(v.Camera, m.Translation()).meet(ray)
		if along = max(along-a.depthOffset, 0); ok && (nearest == ecs.None || along < distance) && a.extent.Contains(p) && solid(p) {
			nearest, distance = e, along
		}
	}
	for e, b := range s.billboards.All() {
		image, _ := assets.Texture(b.Texture)
		if b.Hidden || !v.Sees(b.Mask) || image == nil && b.Texture != 0 {
			continue
		}
		if a, ok := b.appearance(image); ok {
			meet(e, &a, func(p math32.Vector2) bool {
				alpha := b.Tint.Or(white).A
				if image != nil {
					x, y := math32.Lerp(a.paint.X, a.paint.Z, p.X)*float32(image.Width), math32.Lerp(a.paint.Y, a.paint.W, p.Y)*float32(image.Height)
					alpha *= image.At(int(x), int(y)).A
				}
				return alpha >= cutoutAlpha || !b.Cutout && alpha >= blendedAlpha
			})
		}
	}
	var layout text.Layout
	for e, t := range s.texts.All() {
		if t.Hidden || t.Text == "" || !v.Sees(t.Mask) || max(t.Tint.Or(white).A, t.Background.A) < blendedAlpha {
			continue
		}
		style := t.style(assets.Font(t.Font, t.Fallbacks...))
		layout.Set(t.Text, style)
		extent := math32.Box2{Max: boxOf(&layout, style)}
		a := t.appearance(extent.Max, extent)
		if t.Background.A > 0 {
			a.extent = extent.Expand(padding)
		}
		meet(e, &a, func(math32.Vector2) bool { return true })
	}
	return nearest, distance
}

// facing returns the card in the world, as placedCard in shaders/card.glsl does.
func (r row) facing(c render.Camera, entity math32.Vector3) row {
	turn := c.Rotation.OrIdentity().Normalize()
	x, y, back := turn.Rotate(math32.Vec3(1, 0, 0)), turn.Rotate(math32.Vec3(0, 1, 0)), turn.Rotate(math32.Vec3(0, 0, 1))
	if Facing(r.Facing) == Upright {
		if across := math32.Vec3(back.Z, 0, -back.X); across.LengthSq() > 1e-8 {
			x = across.Normalize()
		}
		y = math32.Vec3(0, 1, 0)
	}
	scale := float32(1)
	if r.ScreenSize > 0 {
		if scale = c.Height; c.Height <= 0 {
			scale = 2 * max(c.Position.Sub(entity).Dot(back), 0) * math32.Tan(cmp.Or(c.FieldOfView, math.Pi/3)/2)
		}
	}
	place := func(v math32.Vector3) math32.Vector3 {
		if Facing(r.Facing) != Fixed {
			v = x.Scale(v.X).AddScaled(y, v.Y)
		}
		return v.Scale(scale)
	}
	r.Origin, r.Right, r.Down = entity.Add(place(r.Origin)), place(r.Right), place(r.Down)
	return r
}

// meet returns where a ray crosses the plane of a card that is in the world: in the mesh's units, and along the ray.
func (r row) meet(ray math32.Ray) (p math32.Vector2, along float32, ok bool) {
	normal := r.Right.Cross(r.Down)
	along = r.Origin.Sub(ray.Origin).Dot(normal) / ray.Direction.Dot(normal)
	to := ray.At(along).Sub(r.Origin)
	p = math32.Vec2(to.Cross(r.Down).Dot(normal), r.Right.Cross(to).Dot(normal)).Scale(1 / normal.LengthSq())
	return p, along, along >= 0 && p.IsFinite() && math32.IsFinite(r.DepthOffset)
}
