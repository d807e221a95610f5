package render

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/math32"
)

// Camera2D says how layers in the world are seen. The zero value has the origin
// in the middle of the picture, and a pixel to a unit.
type Camera2D struct {
	Position math32.Vector2 // what is in the middle of the picture
	Rotation float32        // of the camera, in radians anticlockwise
	Zoom     float32        // above 1 is nearer; 0 means 1

	// PixelsPerUnit is how many of an image's pixels make a unit of the world, such
	// as 32 for a game in metres. It sizes sprites that have no Size. 0 means 1.
	PixelsPerUnit float32
	// View is the width and height of the world that fit in the picture at a Zoom of 1, whatever its
	// size. A picture of another shape shows more along one axis. Either can be 0, to leave it
	// free. If both are, an image's pixel is a pixel of the picture.
	View math32.Vector2
	// PixelPerfect rounds the scale down until an image's pixel is a whole number of the picture's, at least
	// one. It also moves layers in the world by whole pixels, and gives them nearest filtering.
	// Images on the screen, such as a menu's, get that too unless they are shrunk.
	PixelPerfect bool
}

// WorldToScreen returns where a point is in a picture of the given size, in pixels from its top left corner.
func (c Camera2D) WorldToScreen(point math32.Vector2, width, height int) math32.Vector2 {
	return c.view(width, height).toScreen(point)
}

// ScreenToWorld is the reverse of WorldToScreen.
func (c Camera2D) ScreenToWorld(pixel math32.Vector2, width, height int) math32.Vector2 {
	return c.view(width, height).toLayer(pixel)
}

// Bounds returns the least box that holds all of the world that a picture of the given size shows.
func (c Camera2D) Bounds(width, height int) math32.Box2 {
	v, w, h := c.view(width, height), float32(width), float32(height)
	box := math32.Box2{Min: v.eye, Max: v.eye}
	for _, corner := range [...]math32.Vector2{{}, {X: w}, {Y: h}, {X: w, Y: h}} {
		p := v.toLayer(corner)
		box = box.Union(math32.Box2{Min: p, Max: p})
	}
	return box
}

// WithParallax returns the camera as it is for a layer with that [LayerOptions.Parallax].
func (c Camera2D) WithParallax(parallax math32.Vector2) Camera2D {
	c.Position = c.Position.Mul(parallax)
	return c
}

func (c Camera2D) check() error {
	for _, n := range [...]float32{c.Zoom, c.PixelsPerUnit, c.View.X, c.View.Y} {
		if n < 0 || !math32.IsFinite(n) {
			return fmt.Errorf("the 2D camera has Zoom %v, PixelsPerUnit %v and View %v: each must be finite, and not negative", c.Zoom, c.PixelsPerUnit, c.View)
		}
	}
	if !c.Position.IsFinite() || !math32.IsFinite(c.Rotation) {
		return fmt.Errorf("the 2D camera has Position %v and Rotation %v: both must be finite", c.Position, c.Rotation)
	}
	return nil
}

// scale returns the picture's pixels to a unit.
func (c Camera2D) scale(size math32.Vector2) float32 {
	density := cmp.Or(c.PixelsPerUnit, 1)
	scale := density
	switch fit := size.Max(math32.Vec2(1, 1)).Div(c.View); {
	case c.View.X > 0 && c.View.Y > 0:
		scale = min(fit.X, fit.Y)
	case c.View.X > 0:
		scale = fit.X
	case c.View.Y > 0:
		scale = fit.Y
	}
	scale *= cmp.Or(c.Zoom, 1)
	if c.PixelPerfect {
		const slack = 1e-4 // so that rounding in an exact fit does not lose a whole step
		scale = density * max(math32.Floor(scale/density+slack), 1)
	}
	return scale
}

func (c Camera2D) view(width, height int) layerView {
	size := math32.Vec2(float32(width), float32(height))
	scale := c.scale(size)
	right := math32.Vec2(scale, 0).Rotate(c.Rotation)
	v := layerView{eye: c.Position, middle: size.Scale(0.5), right: right, down: math32.Vec2(right.Y, -right.X), texel: 1 / cmp.Or(c.PixelsPerUnit, 1)}
	if c.PixelPerfect {
		v.eye = math32.Vec2(math32.Round(v.eye.X*scale)/scale, math32.Round(v.eye.Y*scale)/scale)
		v.middle = math32.Vec2(float32(width/2), float32(height/2))
	}
	return v
}

// layerView takes a layer's space to the picture's pixels.
type layerView struct {
	eye, middle math32.Vector2 // one point, in the layer and in the picture
	right, down math32.Vector2 // the picture's axes in the layer, as long as a unit is in pixels
	texel       float32        // units to an image's pixel
}

func (l *Layer) view(c Camera2D, width, height int) layerView {
	o, v := &l.options, layerView{right: math32.Vec2(1, 0), down: math32.Vec2(0, 1), texel: 1}
	if !o.Screen {
		v = c.WithParallax(o.Parallax.Or(math32.Vec2(1, 1))).view(width, height)
	}
	if o.PixelsPerUnit > 0 {
		v.texel = 1 / o.PixelsPerUnit
	}
	return v
}

func (v layerView) toScreen(p math32.Vector2) math32.Vector2 {
	p = p.Sub(v.eye)
	return v.middle.Add(math32.Vec2(p.Dot(v.right), p.Dot(v.down)))
}

func (v layerView) toLayer(pixel math32.Vector2) math32.Vector2 {
	p := pixel.Sub(v.middle).Scale(1 / v.right.LengthSq())
	return v.eye.Add(v.right.Scale(p.X).AddScaled(v.down, p.Y))
}
