package render

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/sprite"
)

// LayerOptions describes a layer.
type LayerOptions struct {
	// Order sorts the layers of a frame: higher is on top. Equals keep their order in [Frame.Layers].
	Order int
	// Screen puts the layer in pixels of the picture, from its top left corner with Y down.
	// Otherwise it is in the world, with Y up, and is seen through [Frame.Camera2D].
	Screen bool
	// Parallax is the share of the camera's movement that a layer in the world is
	// seen from: less than 1 looks distant. Unset means 1, 1.
	Parallax opt.Value[math32.Vector2]
	// PixelsPerUnit, if above 0, replaces [Camera2D.PixelsPerUnit] in sizing this layer's
	// images and their slices. A screen layer's is otherwise 1.
	PixelsPerUnit float32

	Filter asset.Filter // linear, or nearest for pixel art
	YSort  bool         // draws sprites whose Position is lower in the picture on top
	Hidden bool         // neither drawn nor picked
	// BlendSRGB tints and blends sprites in sRGB numbers, as paint programs and Tiled do, and
	// not in linear light. Tints are still given in linear light, and shaders work in it.
	BlendSRGB bool
	// Lit multiplies sprites by [Frame.Lighting2D]. Additive ones are left as they are, as is all of a layer whose material adds or multiplies.
	Lit bool
	// PostProcess draws this layer, and all beneath it, into the view's light: before its full-screen passes, bloom and tone mapping,
	// and with colours that may exceed 1. A frame's own layers go over the pictures of its Views, and so are past that.
	PostProcess bool
	// Material has a shader that includes ingot/sprite_fragment.glsl.
	// Nil means the built-in one. With one that is closed, the layer draws nothing.
	Material *Material
}

// Layer is a list of sprites that is drawn in one call. It is plain memory and needs no renderer:
// one makes its own copy when it first draws the layer, and from then on uploads what has changed.
// Storing what is already there is no change, even after [Layer.Clear].
//
// It is indexed like a slice, and an index out of range panics. A layer is for one goroutine at
// a time, which during Render is the renderer's. Different layers can be filled at once.
type Layer struct {
	options LayerOptions
	columns sprite.Columns
}

// NewLayer returns an empty layer.
func NewLayer(o LayerOptions) *Layer {
	l := new(Layer)
	l.SetOptions(o)
	return l
}

// Options returns what the layer was last given.
func (l *Layer) Options() LayerOptions { return l.options }

// SetOptions replaces the options, and keeps the sprites.
func (l *Layer) SetOptions(o LayerOptions) {
	l.options = o
	l.columns.SetOrder(sprite.Order{Layer: o.Order, YSort: o.YSort, Screen: o.Screen})
}

// Len returns the number of sprites.
func (l *Layer) Len() int { return l.columns.Count }

// Add appends a sprite and returns its index.
func (l *Layer) Add(s Sprite) int {
	i := l.columns.Count
	l.store(i, &s)
	l.columns.Count++
	return i
}

// Set replaces a sprite.
func (l *Layer) Set(i int, s Sprite) {
	l.check(i)
	old := &l.columns.Looks.Items[i]
	image, normals := old.Image, old.Normals()
	l.store(i, &s)
	l.columns.Images.Drop(image)
	l.columns.Images.Drop(normals)
}

func (l *Layer) store(i int, s *Sprite) {
	var look host.SpriteLook
	if i < len(l.columns.Looks.Items) {
		look.Image = l.columns.Looks.Items[i].Image
	}
	look.Image = l.columns.Images.Use(s.Image, look.Image)
	if s.fillLook(&look); s.Normals != nil {
		look.Flags |= l.useNormals(i, s.Normals) << host.SpriteNormalsShift
	}
	l.columns.SetLook(i, &look, s.Order)
	l.columns.Place(i, s.Position, s.Rotation, s.Scale)
	if look.Flags&host.SpriteTrimmed != 0 {
		l.columns.Trims.Set(i, s.trim())
	}
}

func (l *Layer) useNormals(i int, normals *asset.Image) (number uint32) {
	if i < len(l.columns.Looks.Items) {
		number = l.columns.Looks.Items[i].Normals()
	}
	return l.columns.Images.Use(normals, number)
}

// At returns a sprite, as it was given.
func (l *Layer) At(i int) Sprite {
	l.check(i)
	look, turn := &l.columns.Looks.Items[i], l.columns.Turns.Items[i]
	s := Sprite{
		Image: l.columns.Images.At(look.Image), Normals: l.columns.Images.At(look.Normals()), Order: l.columns.OrderOf(i),
		Position: l.columns.Positions.Items[i], Rotation: turn.Rotation, Scale: math32.Vec2(turn.ScaleX, turn.ScaleY),
	}
	s.restoreLook(look)
	if look.Flags&host.SpriteTrimmed != 0 {
		s.restoreTrim(&l.columns.Trims.Items[i])
	}
	return s
}

// Place sets a sprite's Position, Rotation and Scale, for less than Set costs.
func (l *Layer) Place(i int, position math32.Vector2, rotation float32, scale math32.Vector2) {
	l.check(i)
	l.columns.Place(i, position, rotation, scale)
}

// EditPositions returns the positions of the sprites from one index up to another, to read and write
// in place, and counts them all as changed. It is the fastest way to move many. The slice may be
// shared out among goroutines, and is good until the layer is next added to, picked or drawn.
func (l *Layer) EditPositions(from, to int) []math32.Vector2 {
	l.checkRun(from, to)
	return l.columns.EditPositions(from, to)
}

// SetHidden sets a sprite's Hidden.
func (l *Layer) SetHidden(i int, hidden bool) {
	l.check(i)
	look := l.columns.Looks.Items[i]
	look.Flags = look.Flags&^host.SpriteHidden | flag(hidden, host.SpriteHidden)
	l.columns.Looks.Set(i, look)
}

// Delete removes the sprites from one index up to another. Those after them move down, at a cost in
// proportion to their number. To keep indices as they are, hide a sprite and reuse its place.
func (l *Layer) Delete(from, to int) {
	if l.checkRun(from, to); from == to {
		return
	}
	for ; to < l.columns.Count; from, to = from+1, to+1 {
		l.Set(from, l.At(to))
	}
	for _, look := range l.columns.Looks.Items[from:l.columns.Count] {
		l.columns.Images.Drop(look.Image)
		l.columns.Images.Drop(look.Normals())
	}
	l.columns.Count = from
}

// Clear removes every sprite, and keeps the memory for the next ones.
func (l *Layer) Clear() {
	l.columns.Count = 0
	l.columns.Images.DropAll()
}

// Close empties the layer and releases its memory. Renderers release their copies in their
// next frame, as they also do once a layer has been collected. It can be filled again.
func (l *Layer) Close() { l.columns.Close() }

func (l *Layer) check(i int) {
	if uint(i) >= uint(l.columns.Count) {
		l.outOfRange(i)
	}
}

//go:noinline
func (l *Layer) outOfRange(i int) {
	panic(fmt.Sprintf("render: no sprite %d in a layer of %d", i, l.columns.Count))
}

func (l *Layer) checkRun(from, to int) {
	if from < 0 || from > to || to > l.columns.Count {
		panic(fmt.Sprintf("render: no sprites from %d up to %d in a layer of %d", from, to, l.columns.Count))
	}
}

// compareLayers puts the bottom one first.
func compareLayers(a, b *Layer) int { return cmp.Compare(a.options.Order, b.options.Order) }
