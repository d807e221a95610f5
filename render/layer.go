package render

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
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
	count   int

	positions tracked[math32.Vector2]
	turns     tracked[spriteTurn]
	looks     tracked[spriteLook]
	trims     tracked[spriteTrim] // as long as the last sprite with a trim needs
	images    imageTable
	sorting   sorting
	reach     reach

	life    *layerLife // nil until it is drawn
	uploads uint64     // counts the times that a renderer has taken the changes
}

// layerLife stands for a layer in renderers, which must not keep it from being collected.
type layerLife struct {
	ended   atomic.Bool
	cleanup runtime.Cleanup
}

// NewLayer returns an empty layer.
func NewLayer(o LayerOptions) *Layer { return &Layer{options: o} }

// Options returns what the layer was last given.
func (l *Layer) Options() LayerOptions { return l.options }

// SetOptions replaces the options, and keeps the sprites.
func (l *Layer) SetOptions(o LayerOptions) {
	if o.YSort != l.options.YSort || o.Screen != l.options.Screen {
		l.sorting.stale = true
	}
	l.options = o
}

// Len returns the number of sprites.
func (l *Layer) Len() int { return l.count }

// Add appends a sprite and returns its index.
func (l *Layer) Add(s Sprite) int {
	i := l.count
	l.store(i, &s)
	l.count++
	return i
}

// Set replaces a sprite.
func (l *Layer) Set(i int, s Sprite) {
	l.check(i)
	old := l.looks.items[i].image
	l.store(i, &s)
	l.images.drop(old)
}

func (l *Layer) store(i int, s *Sprite) {
	var look spriteLook
	if i < len(l.looks.items) {
		look.image = l.looks.items[i].image
	}
	look.image = l.images.use(s.Image, look.image)
	look.take(s)
	if l.looks.set(i, look) {
		l.reach.addLook(&look)
	}
	l.place(i, s.Position, s.Rotation, s.Scale)
	if look.flags&spriteTrimmed != 0 {
		l.trims.set(i, s.trim())
	}
	l.sorting.setOrder(i, s.Order)
}

// At returns a sprite, as it was given.
func (l *Layer) At(i int) Sprite {
	l.check(i)
	look, turn := &l.looks.items[i], l.turns.items[i]
	s := Sprite{
		Image: l.images.at(look.image), Order: l.sorting.order(i),
		Position: l.positions.items[i], Rotation: turn.rotation, Scale: math32.Vec2(turn.scaleX, turn.scaleY),
	}
	look.restore(&s)
	if look.flags&spriteTrimmed != 0 {
		l.trims.items[i].restore(&s)
	}
	return s
}

// Place sets a sprite's Position, Rotation and Scale, for less than Set costs.
func (l *Layer) Place(i int, position math32.Vector2, rotation float32, scale math32.Vector2) {
	l.check(i)
	l.place(i, position, rotation, scale)
}

func (l *Layer) place(i int, position math32.Vector2, rotation float32, scale math32.Vector2) {
	if l.positions.set(i, position) {
		l.sorting.moved = true
	}
	if l.turns.set(i, spriteTurn{rotation, scale.X, scale.Y}) {
		l.reach.addScale(scale)
	}
}

// EditPositions returns the positions of the sprites from one index up to another, to read and write
// in place, and counts them all as changed. It is the fastest way to move many. The slice may be
// shared out among goroutines, and is good until the layer is next added to, picked or drawn.
func (l *Layer) EditPositions(from, to int) []math32.Vector2 {
	l.checkRun(from, to)
	l.positions.markRun(from, to)
	l.sorting.moved = l.sorting.moved || from < to
	return l.positions.items[from:to:to]
}

// SetHidden sets a sprite's Hidden.
func (l *Layer) SetHidden(i int, hidden bool) {
	l.check(i)
	look := l.looks.items[i]
	look.flags = look.flags&^spriteHidden | flag(hidden, spriteHidden)
	l.looks.set(i, look)
}

// Delete removes the sprites from one index up to another. Those after them move down, at a cost in
// proportion to their number. To keep indices as they are, hide a sprite and reuse its place.
func (l *Layer) Delete(from, to int) {
	if l.checkRun(from, to); from == to {
		return
	}
	for ; to < l.count; from, to = from+1, to+1 {
		l.Set(from, l.At(to))
	}
	for _, look := range l.looks.items[from:l.count] {
		l.images.drop(look.image)
	}
	l.count = from
}

// Clear removes every sprite, and keeps the memory for the next ones.
func (l *Layer) Clear() {
	l.count = 0
	l.images.dropAll()
}

// Close empties the layer and releases its memory. Renderers release their copies in their
// next frame, as they also do once a layer has been collected. It can be filled again.
func (l *Layer) Close() {
	if l.life != nil {
		l.life.cleanup.Stop()
		l.life.ended.Store(true)
	}
	*l = Layer{options: l.options}
}

func (l *Layer) identity() *layerLife {
	if l.life == nil {
		l.life = new(layerLife)
		l.life.cleanup = runtime.AddCleanup(l, func(life *layerLife) { life.ended.Store(true) }, l.life)
	}
	return l.life
}

func (l *Layer) check(i int) {
	if uint(i) >= uint(l.count) {
		l.outOfRange(i)
	}
}

//go:noinline
func (l *Layer) outOfRange(i int) {
	panic(fmt.Sprintf("render: no sprite %d in a layer of %d", i, l.count))
}

func (l *Layer) checkRun(from, to int) {
	if from < 0 || from > to || to > l.count {
		panic(fmt.Sprintf("render: no sprites from %d up to %d in a layer of %d", from, to, l.count))
	}
}

// appendShown appends the layers that have something to draw, bottom first, and each once.
func appendShown(shown, layers []*Layer) []*Layer {
	for _, l := range layers {
		if l != nil && l.count > 0 && !l.options.Hidden && !slices.Contains(shown, l) {
			shown = append(shown, l)
		}
	}
	slices.SortStableFunc(shown, func(a, b *Layer) int { return cmp.Compare(a.options.Order, b.options.Order) })
	return shown
}
