package audio

import (
	"cmp"
	"slices"
)

const (
	// maxSlots bounds the voices of a mixer, virtual ones included.
	maxSlots = 1 << 16
	// sweepLength is how many slots one Play looks at, so that its cost does not grow with their number.
	sweepLength = 256
)

// voiceSlots is the game's record of which rows of the voices are taken.
type voiceSlots struct {
	free    []int
	swept   int     // where the next sweep begins
	limit   int     // on counted; 0 for none
	counted []Voice // those that did count towards the limit, when they began
	rivals  []Voice // scratch
}

// admit gives a new voice a slot, if there is room.
func (m *Mixer) admit(v *voiceState) (Voice, bool) {
	s := m.slots
	m.sweep()
	counts := s.limit > 0 && m.counts(v)
	if counts && len(s.counted) == s.limit {
		s.counted = slices.DeleteFunc(s.counted, func(c Voice) bool { return !m.hasVoice(c) || !m.counts(&m.shared.voices.Rows[c.slot]) })
		if len(s.counted) == s.limit && !m.evict(&s.counted, v.priority) {
			return Voice{}, false
		}
	}
	if size := len(m.shared.voices.Rows); len(s.free) == 0 && size < maxSlots {
		m.grow(min(2*size, maxSlots))
	}
	if len(s.free) == 0 && !m.evict(&s.rivals, v.priority) {
		return Voice{}, false
	}
	slot := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	row := m.shared.voices.Edit(slot)
	v.generation = max(row.issued+1, 1)
	v.issued = v.generation
	*row = *v
	voice := Voice{uint32(slot), v.generation}
	if counts {
		s.counted = append(s.counted, voice)
	}
	return voice, true
}

func (m *Mixer) counts(v *voiceState) bool { return !v.placed || !v.lasting() && m.nearness(v) > 0 }

// crowded reports whether there may be more voices than can be mixed.
func (m *Mixer) crowded() bool {
	return len(m.shared.voices.Rows)-len(m.slots.free) > m.shared.maxMixed
}

// sweep frees the next few slots whose voices have ended, which lets go of their sounds. It lists the rest as rivals.
func (m *Mixer) sweep() {
	s, rows := m.slots, m.shared.voices.Rows
	s.rivals = s.rivals[:0]
	for range min(sweepLength, len(rows)) {
		if s.swept++; s.swept >= len(rows) {
			s.swept = 0
		}
		if m.inUse(s.swept) {
			s.rivals = append(s.rivals, Voice{uint32(s.swept), rows[s.swept].generation})
		} else {
			m.free(s.swept)
		}
	}
}

// evict ends the least of some voices and takes it from the list, unless all are above a priority.
func (m *Mixer) evict(among *[]Voice, priority int) bool {
	rows, least := m.shared.voices.Rows, 0
	for i, v := range *among {
		if m.givesWay(&rows[v.slot], &rows[(*among)[least].slot]) {
			least = i
		}
	}
	slot := int((*among)[least].slot)
	if v := &rows[slot]; v.fadeOut == 0 && v.priority > priority {
		return false
	}
	m.free(slot)
	*among = slices.Delete(*among, least, least+1)
	return true
}

func (m *Mixer) givesWay(v, to *voiceState) bool {
	switch {
	case (v.fadeOut > 0) != (to.fadeOut > 0):
		return v.fadeOut > 0
	case v.priority != to.priority:
		return v.priority < to.priority
	case v.lasting() != to.lasting():
		return to.lasting()
	}
	return cmp.Or(cmp.Compare(m.nearness(v), m.nearness(to)), cmp.Compare(v.take.serial, to.take.serial)) < 0
}

// grow makes that many slots, and the memory that the renderer will need for them.
func (m *Mixer) grow(slots int) {
	before := len(m.shared.voices.Rows)
	m.shared.voices.Grow(slots)
	*m.shared.room.Edit(0) = m.shared.room.Rows[0].grown(slots)
	m.slots.free = slices.Grow(m.slots.free, slots)
	for slot := slots - 1; slot >= before; slot-- {
		m.slots.free = append(m.slots.free, slot)
	}
}

func (m *Mixer) progress(slot int) *progress { return m.shared.room.Rows[0].progress[slot] }

func (m *Mixer) inUse(slot int) bool {
	v := &m.shared.voices.Rows[slot]
	return v.sound != nil && m.progress(slot).ended.Load() != v.take.serial
}

func (m *Mixer) free(slot int) {
	if v := &m.shared.voices.Rows[slot]; v.sound != nil {
		v.take.withdraw()
		*m.shared.voices.Edit(slot) = voiceState{issued: v.issued}
		m.slots.free = append(m.slots.free, slot)
	}
}
