package geometry

import (
	"bytes"

	"github.com/ingot3d/ingot/math32"
)

const (
	// restlessBudget is how many instances a frame measures, of those that keep moving. The rest count as in view.
	restlessBudget = 1024
	// A run of up to this many pages is searched by instance, as a few that are scattered have a large box.
	fewPages = 2
)

// page is the CPU's knowledge of some members of a batch.
type page struct {
	extent
	batch, count uint32
	loose        bool   // it has changed since it was measured
	disturbed    uint32 // the last frame before which it changed
	restless     bool   // it changed before the frame before that too
}

// extent is where some instances are, and the visibility groups of those that are shown, and that cast a shadow.
type extent struct {
	box          math32.Box3
	shown, casts uint32
}

func emptyExtent() extent { return extent{box: math32.EmptyBox3()} }

func (e *extent) include(other *extent) {
	e.box, e.shown, e.casts = e.box.Union(other.box), e.shown|other.shown, e.casts|other.casts
}

// loosenTouched notes the pages that have changed since the last frame.
func (s *Scene) loosenTouched() {
	now := s.frame + 2 // so that zero is long ago
	for index := 0; ; index++ {
		skipped := bytes.IndexByte(s.touched[index:], 1)
		if skipped < 0 {
			return
		}
		index += skipped
		s.watch.touch(uint32(index))
		p := &s.pages[index]
		s.touched[index], p.restless, p.disturbed = 0, p.disturbed == now-1, now
		if !p.loose {
			p.loose, s.loosePages = true, append(s.loosePages, uint32(index))
		}
	}
}

// measurePages catches up with the pages that have changed, and marks the runs of those that it leaves loose.
func (s *Scene) measurePages() {
	for _, index := range s.loosePages {
		if r := s.runOf(index); r != nil {
			r.loose = false
		}
	}
	budget, left := restlessBudget, s.loosePages[:0]
	for _, index := range s.loosePages {
		p, r := &s.pages[index], s.runOf(index)
		if p.restless && p.disturbed == s.frame+2 {
			if budget -= int(p.count); budget < 0 {
				if left = append(left, index); r != nil {
					r.loose = true
				}
				continue
			}
		}
		if s.measure(index); r != nil {
			r.include(&p.extent)
		}
	}
	s.loosePages = left
	s.frame++
}

func (s *Scene) runOf(index uint32) *run {
	if p := &s.pages[index]; p.count > 0 && s.list[p.batch].run != noRun {
		return &s.runs[s.list[p.batch].run]
	}
	return nil
}

func (s *Scene) measure(index uint32) {
	p := &s.pages[index]
	p.extent, p.loose = emptyExtent(), false
	for _, m := range s.membersOf(index) {
		center, radius, _ := s.sphere(&s.list[p.batch], m.row&rowMask)
		if m.row&hiddenBit != 0 || !center.IsFinite() || !(radius >= 0) {
			continue
		}
		reach := math32.Vec3(radius, radius, radius)
		p.box = math32.Box3{Min: p.box.Min.Min(center.Sub(reach)), Max: p.box.Max.Max(center.Add(reach))}
		p.shown, p.casts = p.shown|m.mask, p.casts|flag(m.row&noShadowBit == 0, m.mask)
	}
}

func (s *Scene) membersOf(page uint32) []member {
	return s.members.Items[page*pageSize:][:s.pages[page].count]
}

// seesRun reports whether any instance of a run may be in view.
func (s *Scene) seesRun(e *Eye, r *run) bool {
	switch {
	case r.loose:
		return true
	case !e.seesExtent(&r.extent):
		return false
	case s.seesPage(e, r.witness, r.pages <= fewPages):
		return true
	}
	for _, i := range s.opaque[r.first:r.end] {
		for _, page := range s.list[i].pages {
			if page != r.witness && s.seesPage(e, page, r.pages <= fewPages) {
				r.witness = page
				return true
			}
		}
	}
	return false
}

func (s *Scene) seesPage(e *Eye, index uint32, closely bool) bool {
	p := &s.pages[index]
	if seen := e.seesExtent(&p.extent); !seen || !closely {
		return seen
	}
	for _, m := range s.membersOf(index) {
		if center, radius, _ := s.sphere(&s.list[p.batch], m.row&rowMask); e.admits(m) && e.SeesSphere(center, radius) {
			return true
		}
	}
	return false
}
