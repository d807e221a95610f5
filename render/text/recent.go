package text

import (
	"hash/maphash"
	"sync"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Draw lays out s and adds it to a layer, as [Layout.Draw] does. Recent short
// strings are not shaped again, and s is not kept, so a line of a HUD can be
// drawn this way in every frame.
func Draw(layer *render.Layer, s string, style Style, o DrawOptions) {
	r := recall(s, style)
	defer r.mu.Unlock()
	r.layout.Draw(layer, o)
}

// Measure returns the [Layout.Size] of s.
func Measure(s string, style Style) math32.Vector2 {
	r := recall(s, style)
	defer r.mu.Unlock()
	return r.layout.Size()
}

const maxRecentBytes = 512

type recentLayout struct {
	mu     sync.Mutex
	layout Layout
}

var (
	recent     [256]recentLayout
	recentSeed = maphash.MakeSeed()
)

// recall returns a locked layout of s.
func recall(s string, style Style) *recentLayout {
	var r *recentLayout
	if len(s) > maxRecentBytes {
		r = new(recentLayout)
	} else {
		r = &recent[(maphash.String(recentSeed, s)^maphash.Comparable(recentSeed, style.resolved()))%uint64(len(recent))]
	}
	r.mu.Lock()
	r.layout.Set(s, style)
	return r
}
