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
	l, set := recall(s, style)
	defer set.mu.Unlock()
	l.Draw(layer, o)
}

// Measure returns the [Layout.Size] of s.
func Measure(s string, style Style) math32.Vector2 {
	l, set := recall(s, style)
	defer set.mu.Unlock()
	return l.Size()
}

const maxRecentBytes = 512

// recentSet holds the layouts whose hashes fall together, the last used first.
type recentSet struct {
	mu   sync.Mutex
	ways [8]recentLayout
}

type recentLayout struct {
	hash   uint64
	layout *Layout
}

var recentSeed = maphash.MakeSeed()

// recall returns a layout of s, which is good until the set is unlocked.
func recall(s string, style Style) (*Layout, *recentSet) {
	hash := maphash.String(recentSeed, s) ^ maphash.Comparable(recentSeed, style.resolved())
	recent := &style.Font.list()[0].recent
	set := &recent[hash%uint64(len(recent))]
	if len(s) > maxRecentBytes {
		set = new(recentSet)
	}
	set.mu.Lock()
	i := 0
	for i < len(set.ways)-1 && set.ways[i].hash != hash {
		i++
	}
	l := set.ways[i].layout
	if l == nil {
		l = new(Layout)
	}
	copy(set.ways[1:], set.ways[:i])
	set.ways[0] = recentLayout{hash, l}
	l.Set(s, style)
	return l, set
}
