package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// screen is a world as it puts contacts to one-way platforms and to hooks. A manifold that either turns
// down is removed before anything else sees it, so it wakes, bounces, reports and holds together nothing.
// All of this runs on one goroutine, in the order of the pairs' bodies.
type screen World

func (w *World) screen() *screen { return (*screen)(w) }
func (s *screen) world() *World  { return (*World)(s) }

// screening is the working memory of one step's.
type screening struct {
	pairs   []screened
	awake   int // how many bodies were when the pairs were listed
	answers []answer
	queue   []queued
	unseen  []uint64 // the keys of the sensors' pairs that hooks refuse, in order
	near    []int32  // the bodies along a character's cast
	walk    castGate
	serial  bool // sweeps may ask hooks
}

// screened is a solid pair that has a gate and an awake body.
type screened struct {
	queued
	had        int32   // manifolds, when the step began
	depth      float32 // of the deepest of those
	refused    bool
	first, end int // its answers
}

// answer is kept so that a manifold which closing the seams leaves as it was is not asked about again.
type answer struct {
	parts  [2]int32
	normal vec
	response
}

// begin runs before the narrow phase.
func (s *screen) begin() {
	c := &s.scratch.screening
	c.pairs, c.answers, s.gates.slips = c.pairs[:0], c.answers[:0], s.gates.slips[:0]
	if s.endDrops(); len(s.gates.list) == 0 {
		return
	}
	s.listPairs()
	for i := range c.pairs {
		if e := &c.pairs[i]; e.refused { // so that it is not collided
			block, lane := s.world().pairTable().laneAt(s.pairs[e.id].lane)
			block.Slack[lane] = math32.MaxFloat32
		}
	}
}

// listPairs adds the pairs that are not yet listed, and puts them to the hooks' filters.
func (s *screen) listPairs() {
	c := &s.scratch.screening
	c.queue, c.awake = c.queue[:0], len(s.awake)
	if len(s.awake) < len(s.gates.list) { // as in a level of many platforms
		for _, body := range s.awake {
			s.queuePairs(body)
		}
	} else {
		for _, g := range s.gates.list {
			s.queuePairs(g.body)
		}
	}
	sortQueue(c.queue)
	listed := len(c.pairs)
	for _, q := range slices.Compact(c.queue) {
		if _, found := slices.BinarySearchFunc(c.pairs[:listed], q.key, func(e screened, key uint64) int { return cmp.Compare(e.key, key) }); found {
			continue
		}
		p := &s.pairs[q.id]
		e := screened{queued: q, refused: !s.allows(solid, p.body[0], p.body[1])}
		for id := p.manifold; id != 0; id = s.manifolds[id].Next {
			m := &s.manifolds[id]
			e.had, e.depth = e.had+1, math32.Max(e.depth, -slices.Min(m.Gap[:m.Count]))
		}
		if e.had == 0 && p.touching&solid != 0 && s.steps <= 1 { // it is resumed, perhaps from just after a hard landing
			e.depth = math32.Min(s.shapes[p.body[0]].geom.Thickness, s.shapes[p.body[1]].geom.Thickness)
		}
		c.pairs = append(c.pairs, e)
	}
	if listed > 0 {
		slices.SortFunc(c.pairs, func(x, y screened) int { return cmp.Compare(x.key, y.key) })
	}
}

func (s *screen) queuePairs(body int32) {
	for id := range s.world().pairsOf(body) {
		if p := &s.pairs[id]; p.lane != 0 && s.gated(p.body[0], p.body[1]) {
			s.scratch.screening.queue = append(s.scratch.screening.queue, queued{p.key(), id})
		}
	}
}

func (s *screen) gated(a, b int32) bool { return s.infos[a].gate|s.infos[b].gate != 0 }

// sift runs once the narrow phase has made its manifolds, and takes over the waking for those of its pairs.
func (s *screen) sift() {
	if len(s.scratch.screening.pairs) == 0 {
		return
	}
	for _, k := range s.workers {
		k.fresh = slices.DeleteFunc(k.fresh, func(m wide.Manifold) bool { return s.gated(m.BodyA, m.BodyB) })
	}
	s.siftPairs()
}

// finish takes in the manifolds that closing the seams has made again, and the pairs that have woken.
func (s *screen) finish() {
	c := &s.scratch.screening
	for again := len(s.gates.list) > 0; again; again = c.awake != len(s.awake) {
		if c.awake != len(s.awake) {
			s.listPairs()
		}
		s.siftPairs()
	}
}

func (s *screen) siftPairs() {
	s.gates.slips = s.gates.slips[:0]
	for i := range s.scratch.screening.pairs {
		s.siftPair(&s.scratch.screening.pairs[i])
	}
}

func (s *screen) siftPair(e *screened) {
	w, p := s.world(), &s.pairs[e.id]
	kept, removed := int32(0), false
	for link := &p.manifold; *link != 0; {
		id := *link
		m := &s.manifolds[id]
		if m.Rank = kept; !e.refused && s.keeps(e, m) {
			link, kept = &m.Next, kept+1
			continue
		}
		w.seating().unseatManifold(id)
		*link, removed, s.freeManifolds = m.Next, true, append(s.freeManifolds, id)
	}
	if removed || e.refused {
		w.pairTable().activate(e.id)
	}
	if kept > e.had || removed && kept < e.had {
		w.sleeper().wakeSleeper(p.body[0])
		w.sleeper().wakeSleeper(p.body[1])
	}
}

// keeps reports whether a manifold stays, and gives it what hooks say.
func (s *screen) keeps(e *screened, m *wide.Manifold) bool {
	at := s.meetingAt(e, m)
	if s.passes(&s.workers[0].Scratch, &at) {
		return false
	}
	if !s.hooked(m.BodyA, m.BodyB) {
		return true
	}
	s.world().coat(m)
	r := s.answer(e, &at, m)
	if m.Friction, m.Restitution = r.friction, r.restitution; !r.disabled && r.velocity != (vec{}) {
		s.gates.slips = append(s.gates.slips, slip{keyOf(m), r.velocity})
	}
	return !r.disabled
}

func (s *screen) answer(e *screened, at *meeting, m *wide.Manifold) response {
	c := &s.scratch.screening
	for _, old := range c.answers[e.first:e.end] {
		if old.parts == at.part && old.normal.Dot(at.normal) > 0.9999 {
			return old.response
		}
	}
	if e.end != len(c.answers) { // a pair's answers are kept together
		first := len(c.answers)
		c.answers, e.first = append(c.answers, c.answers[e.first:e.end]...), first
	}
	r := s.respond(at, m.Friction, m.Restitution)
	c.answers = append(c.answers, answer{at.part, at.normal, r})
	e.end = len(c.answers)
	return r
}

// meetingAt undoes the last step's motion, in which a body that was in front may have sunk far.
func (s *screen) meetingAt(e *screened, m *wide.Manifold) meeting {
	a, b := &s.bodies[m.BodyA], &s.bodies[m.BodyB]
	shiftA, shiftB := s.lastShift(a), s.lastShift(b)
	at := meeting{
		body: [2]int32{m.BodyA, m.BodyB}, part: [2]int32{m.PartA, m.PartB}, normal: m.Normal, point: a.Center.Add(m.ArmA), held: e.had > 0,
		poses: [2]geom.Pose{{Position: a.Center.Sub(shiftA), Rotation: a.Rotation}, {Position: b.Center.Sub(shiftB), Rotation: b.Rotation}},
	}
	turnA, turnB := a.Spin.Scale(s.scratch.dt), b.Spin.Scale(s.scratch.dt)
	opened := alongNormal(m, &shiftA, &turnA, &shiftB, &turnB)
	now, before := -slices.Min(m.Gap[:m.Count]), float32(-math32.MaxFloat32)
	for i, gap := range m.Gap[:m.Count] {
		before = math32.Max(before, opened[i]-gap)
	}
	if at.sunk = math32.Min(now, before) - e.depth; !at.held && before > now && s.opens(m.BodyA, m.BodyB, m.Normal) {
		at.sunk, at.parting = before, true
	}
	return at
}

// lastShift takes the bodies of a new world, as of a saved game, to have come at its velocity.
func (s *screen) lastShift(b *wide.Body) vec {
	if b.Shift == (vec{}) && b.Write != 0 && s.steps <= 1 {
		return b.Velocity.Scale(s.scratch.dt)
	}
	return b.Shift
}

// opens reports whether b is leaving a along a normal.
func (s *screen) opens(a, b int32, normal vec) bool {
	return s.world().watcher().oncoming(b).Sub(*s.world().watcher().oncoming(a)).Dot(normal) > partingSpeed
}

// listUnseen asks the hooks about the sensors' pairs that are about to be tested.
func (s *screen) listUnseen() {
	c := &s.scratch.screening
	if c.unseen, c.queue = c.unseen[:0], c.queue[:0]; len(s.hooks.added) == 0 || !s.hasSensed {
		return
	}
	for _, id := range s.watched {
		if p := &s.pairs[id]; p.channels&sensing != 0 && s.hooked(p.body[0], p.body[1]) {
			c.queue = append(c.queue, queued{p.key(), id})
		}
	}
	sortQueue(c.queue)
	for _, q := range c.queue {
		if p := &s.pairs[q.id]; !s.allows(sensing, p.body[0], p.body[1]) {
			c.unseen = append(c.unseen, q.key)
		}
	}
}

func (s *screen) unseen(p *pair) bool {
	_, found := slices.BinarySearch(s.scratch.screening.unseen, p.key())
	return found
}
