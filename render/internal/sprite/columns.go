// Package sprite holds 2D layers: their sprites in plain memory, a renderer's copies of those, and the atlas of their images.
package sprite

import (
	"fmt"
	"runtime"
	"sync/atomic"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/tracked"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Columns is a layer's sprites. Each is kept in four parts, so that a part is uploaded only when it changes.
type Columns struct {
	Count     int
	Positions tracked.Array[math32.Vector2]
	Turns     tracked.Array[host.SpriteTurn]
	Looks     tracked.Array[host.SpriteLook]
	Trims     tracked.Array[host.SpriteTrim] // as long as the last sprite with a trim needs
	Images    ImageTable

	order   Order
	sorting sorting
	reach   reach

	life    *life  // nil until it is drawn
	uploads uint64 // counts the times that a renderer has taken the changes
}

// Order is the part of render.LayerOptions that says what is on top.
type Order struct {
	Layer         int
	YSort, Screen bool
}

// life stands for a layer in renderers, which must not keep it from being collected.
type life struct {
	ended   atomic.Bool
	cleanup runtime.Cleanup
}

// SetOrder replaces the order.
func (l *Columns) SetOrder(o Order) {
	l.sorting.stale = l.sorting.stale || o.YSort != l.order.YSort || o.Screen != l.order.Screen
	l.order = o
}

// YSign is 1 if the layer's Y is up, and -1 if it is down.
func (l *Columns) YSign() float32 {
	if l.order.Screen {
		return -1
	}
	return 1
}

// Blame names the layer in an error.
func (l *Columns) Blame(err error) error { return fmt.Errorf("layer %d: %w", l.order.Layer, err) }

// SetLook stores a sprite's look and its order.
func (l *Columns) SetLook(i int, look *host.SpriteLook, order float32) {
	if l.Looks.Set(i, *look) {
		l.reach.addLook(look)
	}
	l.sorting.setOrder(i, order)
}

// OrderOf returns what SetLook was given.
func (l *Columns) OrderOf(i int) float32 { return l.sorting.order(i) }

// Place stores where a sprite is.
func (l *Columns) Place(i int, position math32.Vector2, rotation float32, scale math32.Vector2) {
	if l.Positions.Set(i, position) {
		l.sorting.moved = true
	}
	if l.Turns.Set(i, host.SpriteTurn{Rotation: rotation, ScaleX: scale.X, ScaleY: scale.Y}) {
		l.reach.addScale(scale)
	}
}

// EditPositions returns a run of positions, and counts them all as changed.
func (l *Columns) EditPositions(from, to int) []math32.Vector2 {
	l.Positions.MarkRun(from, to)
	l.sorting.moved = l.sorting.moved || from < to
	return l.Positions.Items[from:to:to]
}

// Complete fills in what a block says of the sprites, given what it says of the view.
func (l *Columns) Complete(b *host.LayerBlock) {
	const smoothMargin = 4 // pixels, more than anti-aliasing adds to a sprite
	b.Margin = l.reach.distance(b.Texel, l.Images.longest)*b.Right.Length() + smoothMargin
	b.YSign, b.Count, b.Batch, b.Sorted = l.YSign(), uint32(l.Count), batchSize, vk.Bool(l.sorted())
}

// Close empties the columns, and has renderers release their copies.
func (l *Columns) Close() {
	if l.life != nil {
		l.life.cleanup.Stop()
		l.life.ended.Store(true)
	}
	*l = Columns{order: l.order}
}

func (l *Columns) identity() *life {
	if l.life == nil {
		l.life = new(life)
		l.life.cleanup = runtime.AddCleanup(l, func(life *life) { life.ended.Store(true) }, l.life)
	}
	return l.life
}
