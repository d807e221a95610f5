// Package lamps keeps the shadow maps of point and spot lights in one atlas, and draws the faces that are out of date.
package lamps

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/geometry"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/view"
)

// Light is one that casts shadows.
type Light struct {
	Position, Axis math32.Vector3 // the axis is zero for a point light
	Range, Angle   float32
	Brightness     float32
	// A sphere that holds all that it lights when it is on.
	Center math32.Vector3
	Radius float32
}

// Atlas is shared by all views. A frame calls Begin, Want for each view and light, Plan, Invalidate, and then Row and Add for each view.
// The zero value is empty, and holds no memory on the device.
type Atlas struct {
	// Drawn counts the faces that have ever been drawn.
	Drawn int

	image *gpu.Image
	tiles tiles
	all   []*lamp
	spare []*lamp
	byKey map[key]*lamp
	frame int

	// Of the frame.
	scene, groups uint32
	strangers     []wish // for lights that were not where they are
	shown         []*lamp
	views         []geometry.Frustum
	imported      graph.Image
	faces         []face
	viewpoint     host.FrameBlock // of the first view, which casters' shaders are given
}

// key is all that tells one light from another, as a frame's have no identity. Colour and range are not part of it.
type key struct {
	shape
	scene, mask uint32
}

// lamp is what is kept of a light from frame to frame.
type lamp struct {
	key
	reach float32 // the longest range that it has had
	peak  float32 // the greatest brightness, which is slowly forgotten, so that flickering changes no rank

	asked, seen, lit int     // the last frames that had it, had it in sight, and had it on
	pixels           float32 // the side at which a texel is about two pixels wide
	rank             float32
	admitted         bool    // it is within the budget
	fresh            bool    // it has just come into sight, so it need not fade
	strength         float32 // of its shadow, from 0 to 1

	side, wanted int // of its tiles; 0 for none
	cells        [6]int
	frusta       [6]geometry.Frustum
	stale, blank uint8 // a bit for each face that is out of date, and that has not been drawn at all
}

type wish struct {
	key
	reach, brightness, pixels float32
}

const (
	idleFrames  = 240 // for which a lamp is kept after the last that had it
	blinkFrames = 60  // for which one that is off counts as on
)

// Begin starts a frame of a scene, whose casters are in some visibility groups.
func (a *Atlas) Begin(d *gpu.Device, scene, groups uint32) {
	a.frame++
	a.scene, a.groups, a.imported = scene, groups, 0
	a.strangers, a.shown, a.views = a.strangers[:0], a.shown[:0], a.views[:0]
	a.all = slices.DeleteFunc(a.all, func(l *lamp) bool {
		idle := a.frame-l.asked > idleFrames
		if idle {
			a.release(l)
			delete(a.byKey, l.key)
			a.spare = append(a.spare, l)
		}
		return idle
	})
	if len(a.all) == 0 {
		a.Close(d)
	}
}

// Close frees the image.
func (a *Atlas) Close(d *gpu.Device) {
	d.FreeImage(a.image)
	a.image = nil
}

// keyOf is the same for views whose masks admit the same casters.
func (a *Atlas) keyOf(v *view.View, l *Light) key {
	return key{shapeOf(l), a.scene, v.Eye.Mask & a.groups}
}

// Want asks for the shadows of those lights that reach into a view.
func (a *Atlas) Want(v *view.View, lights []Light) {
	if len(a.views) == 0 {
		a.viewpoint = v.Frame
	}
	a.views = append(a.views, v.Eye.Frustum)
	for i := range lights {
		light := &lights[i]
		w := wish{key: a.keyOf(v, light), reach: light.Range, brightness: light.Brightness}
		l := a.byKey[w.key]
		if l != nil {
			l.asked = a.frame
		}
		// One that blinks keeps its share of the atlas, or the rest would change size.
		on := light.Brightness > 0 || l != nil && a.frame-l.lit < blinkFrames
		if !on || !(light.Radius > 0) || !v.Eye.Sees(light.Center, light.Radius, v.Eye.Mask, false) {
			continue
		}
		// Most of what a lamp lights is this near it, however long its range.
		lit := min(light.Range/2, 4)
		if w.pixels = w.slope * lit * v.Camera.FocalLength(v.Size.Y); !v.Camera.Orthographic() {
			w.pixels /= max(light.Position.Sub(v.Frame.CameraPosition).Length(), lit)
		}
		if l == nil {
			a.strangers = append(a.strangers, w)
		} else {
			a.show(l, &w)
		}
	}
}

func (a *Atlas) show(l *lamp, w *wish) {
	const memory = 0.999
	if l.seen != a.frame {
		l.fresh = l.seen == 0 || a.frame-l.seen > turnFrames
		l.asked, l.seen, l.pixels, l.peak, a.shown = a.frame, a.frame, 0, l.peak*memory, append(a.shown, l)
	}
	if w.brightness > 0 {
		l.lit = a.frame
	}
	if l.pixels, l.peak = max(l.pixels, w.pixels), max(l.peak, w.brightness); w.reach > l.reach {
		l.reach = w.reach
		l.aim()
	}
}

// turnFrames is the most frames apart at which scenes or cameras can take turns, and their lights count as staying in sight.
const turnFrames = 8

// identify takes each stranger for a lamp of the last frames that has moved, so that it keeps its tiles and its fade, or else for a new one.
func (a *Atlas) identify() {
	next := 0 // lights mostly keep their order, so the search starts after the last match
	for i := range a.strangers {
		w := &a.strangers[i]
		l := a.byKey[w.key]
		if l == nil {
			if l, next = a.moved(w, next); l == nil {
				l = a.newLamp()
			} else {
				delete(a.byKey, l.key)
			}
			l.key, l.reach, a.byKey[w.key] = w.key, w.reach, l
			l.aim()
		}
		a.show(l, w)
	}
}

func (a *Atlas) moved(w *wish, from int) (_ *lamp, next int) {
	const stride, tries = 1, 4 * mostLamps // metres in a frame
	for n := range min(len(a.all), tries) {
		i := (from + n) % len(a.all)
		if l := a.all[i]; l.asked != a.frame && l.scene == w.scene && l.mask == w.mask && l.faces() == w.faces() && l.position.Sub(w.position).LengthSq() < stride*stride {
			return l, i + 1
		}
	}
	return nil, from + 1
}

func (a *Atlas) newLamp() (l *lamp) {
	if n := len(a.spare); n > 0 {
		l, a.spare = a.spare[n-1], a.spare[:n-1]
		*l = lamp{}
	} else if l = new(lamp); a.byKey == nil {
		a.byKey = map[key]*lamp{}
	}
	a.all = append(a.all, l)
	return l
}

// aim follows any change to a lamp's shape, reach or tiles.
func (l *lamp) aim() {
	if l.stale, l.blank = 0, 0; l.side == 0 {
		return
	}
	l.stale = l.allFaces()
	l.blank = l.stale
	for i := range l.faces() {
		l.frusta[i] = l.frustum(i, l.side, l.reach)
	}
}

func (l *lamp) allFaces() uint8 { return 1<<l.faces() - 1 }

// AppendEyes appends what the frame's shadows can see. It follows Plan.
func (a *Atlas) AppendEyes(eyes []geometry.Eye) []geometry.Eye {
	for _, l := range a.shown {
		if l.side != 0 {
			eyes = append(eyes, geometry.Eye{Frustum: l.bounds(l.side, l.reach), Mask: l.mask, Shadow: true})
		}
	}
	return eyes
}

// Invalidate marks the faces that the changes to a scene, which has been refreshed, have touched.
func (a *Atlas) Invalidate(s *geometry.Scene, draws []geometry.Draw) {
	if !slices.ContainsFunc(a.all, func(l *lamp) bool { return l.scene == a.scene }) {
		s.Unwatch()
		return
	}
	changed := s.ChangedCasters(draws, &a.viewpoint)
	for len(changed) > 0 {
		some, box := changed[:min(len(changed), 64)], math32.EmptyBox3()
		changed = changed[len(some):]
		for _, c := range some {
			box = box.Union(math32.Box3{Min: c.Center, Max: c.Center}.Expand(c.Radius))
		}
		for _, l := range a.all {
			if l.scene == a.scene && l.side != 0 && box.Expand(l.reach).Contains(l.position) {
				l.invalidate(some)
			}
		}
	}
}

func (l *lamp) invalidate(changed []geometry.Caster) {
	for _, c := range changed {
		if l.stale == l.allFaces() {
			return
		}
		if reach := l.reach + c.Radius; c.Mask&l.mask == 0 || c.Center.Sub(l.position).LengthSq() > reach*reach {
			continue
		}
		for i := range l.faces() {
			if l.frusta[i].SeesSphere(c.Center, c.Radius) {
				l.stale |= 1 << i
			}
		}
	}
}
