package geometry

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/tracked"
)

// Caster is a sphere round something that casts a shadow, and its visibility groups. With none, it casts nothing.
type Caster struct {
	Center math32.Vector3
	Radius float32
	Mask   uint32
}

// watch finds the casters that have changed, for shadow maps that are kept from frame to frame.
// It compares the members of touched pages with what they were, and so adds nothing to the cost of a move.
type watch struct {
	on      bool
	changed []Caster
	pages   tracked.Marks // touched since the last search

	// As they were at that search.
	instances []instanceShadow // by row
	draws     []drawShadow
	viewpoint host.FrameBlock
	bounds    int
	ordered   bool // the draw list has not been rebuilt since
}

type instanceShadow struct {
	Caster
	moved, restyled ticket
}

// shape is all that a mesh and a material give to a shadow. It is zero if they cast none.
type shape struct {
	mesh, edits int
	material    program.ShadowState
}

type drawShadow struct {
	Caster
	shape
	vertices, instances uint32
	matrix              math32.Matrix4
	look                host.Look
}

func shapeOf(mesh *Mesh, m *program.Material) (s shape) {
	if m.Program == nil || m.Sorted() || mesh != nil && mesh.isEmpty() {
		return s
	}
	if s.material = m.ShadowState(); mesh != nil {
		s.mesh, s.edits = mesh.serial, mesh.edits
	}
	return s
}

// ID tells the scene from every other.
func (s *Scene) ID() uint32 { return s.origin }

// Groups returns every visibility group that has had a caster, now that a frame has these draws.
func (s *Scene) Groups(draws []Draw) uint32 {
	for i := range draws {
		s.groups |= flag(draws[i].casts(), draws[i].Mask)
	}
	return s.groups | DefaultMask
}

func (d *Draw) casts() bool {
	return d.Layer == 0 && !d.NoShadow && !d.drawsNothing() && !d.Material.Sorted()
}

// Unwatch frees what ChangedCasters keeps.
func (s *Scene) Unwatch() { s.watch = watch{} }

// ChangedCasters follows Refresh. It returns where casters were and now are, of those that have changed since
// the last call, which for the first is all. The viewpoint is what casters' shaders are given.
// The slice lasts until the scene next changes.
func (s *Scene) ChangedCasters(draws []Draw, viewpoint *host.FrameBlock) []Caster {
	w := &s.watch
	moved := w.follow(viewpoint)
	w.instances = tracked.Lengthened(w.instances, len(s.rows))
	if !w.ordered || w.bounds != s.bounds || s.materialsChanged(moved) {
		s.compareBatches(moved)
	}
	for from, to := range w.pages.Runs(0) {
		for page := from; page < to; page++ {
			s.comparePage(uint32(page), false)
		}
	}
	w.pages.Unmark()
	w.compareDraws(draws, moved)
	changed := w.changed
	w.on, w.ordered, w.bounds, w.changed = true, true, s.bounds, changed[:0]
	return changed
}

// follow returns what may have changed outside the scene.
func (w *watch) follow(now *host.FrameBlock) program.Influences {
	moved, last := program.Memory, &w.viewpoint
	if now.Time != last.Time {
		moved |= program.Time
	}
	if last.Time = now.Time; *now != *last {
		moved |= program.Camera
	}
	*last = *now
	return moved
}

func (s *Scene) materialsChanged(moved program.Influences) bool {
	for i := range s.runs {
		if b := s.firstOf(&s.runs[i]); b.shape.material != b.material.ShadowState() || b.shape.material.Follows&moved != 0 {
			return true
		}
	}
	return false
}

func (s *Scene) compareBatches(moved program.Influences) {
	for i := range s.list {
		b := &s.list[i]
		if b.count == 0 || b.mesh == nil {
			continue
		}
		if now := shapeOf(b.mesh, b.material); now != b.shape || now.material.Follows&moved != 0 || !s.watch.on {
			b.shape = now
			for _, page := range b.pages {
				s.comparePage(page, true)
			}
		}
	}
}

func (s *Scene) comparePage(page uint32, reshaped bool) {
	w, b := &s.watch, &s.list[s.pages[page].batch]
	for _, m := range s.membersOf(page) {
		var now instanceShadow
		row := m.row & rowMask
		if b.run != noRun && m.row&(hiddenBit|noShadowBit) == 0 {
			now.Center, now.Radius, _ = s.sphere(b, row)
			if now.Mask, now.moved = m.mask, s.rows[row].moved; b.material.Program.ShadowFollows&program.Look != 0 {
				now.restyled = s.restyled[row]
			}
		}
		if was := &w.instances[row]; reshaped || now != *was {
			w.note(was.Caster, now.Caster)
			*was = now
		}
	}
}

func (w *watch) compareDraws(draws []Draw, moved program.Influences) {
	n := 0
	for i := range draws {
		d := &draws[i]
		if !d.casts() {
			continue
		}
		now := drawShadow{Caster{Radius: math.MaxFloat32, Mask: d.Mask}, shapeOf(d.Mesh, d.Material), d.Vertices, d.Instances, d.Matrix, host.Look{}}
		if box, ok := d.Bounds.Get(); ok && box.Size().IsFinite() {
			now.Center, now.Radius = box.Center(), box.Size().Length()/2
		}
		if d.Material.Program.ShadowFollows&program.Look != 0 {
			now.look = d.Look
		}
		if n == len(w.draws) {
			w.draws = append(w.draws, drawShadow{})
		}
		if was := &w.draws[n]; now != *was || d.Indirect != nil || now.material.Follows&moved != 0 {
			w.note(was.Caster, now.Caster)
			*was = now
		}
		n++
	}
	for i := n; i < len(w.draws); i++ {
		w.note(w.draws[i].Caster, Caster{})
	}
	w.draws = w.draws[:n]
}

func (w *watch) note(was, now Caster) {
	if was.Mask != 0 && was.Center.IsFinite() {
		w.changed = append(w.changed, was)
	}
	if now.Mask != 0 && now != was && now.Center.IsFinite() {
		w.changed = append(w.changed, now)
	}
}

// touch has a page compared.
func (w *watch) touch(page uint32) {
	if w.on {
		w.pages.Add(int(page))
	}
}

// leave is for an instance that leaves its batch.
func (w *watch) leave(row uint32) {
	if int(row) < len(w.instances) {
		w.note(w.instances[row].Caster, Caster{})
		w.instances[row] = instanceShadow{}
	}
}
