package billboard

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// motion gathers what may have moved a card since the last picture.
type motion struct {
	moved     *ecs.Tracker[scene.Transform]
	rearrange bool // a parent has changed, or the world was restored

	// A body is drawn between two steps, so the cards that it carries move in every picture.
	carried, wereCarried []ecs.Entity
	pass                 uint64
}

func newMotion(w *ecs.World) *motion {
	m := &motion{moved: ecs.NewTracker[scene.Transform](w, ecs.IncludeDisabled())}
	w.OnReparent(func(_, _, _ ecs.Entity) { m.rearrange = true })
	w.AfterRestore(func() { m.rearrange = true })
	return m
}

func (m *motion) carry(c *card) {
	if c.carried != m.pass {
		c.carried, m.carried = m.pass, append(m.carried, c.entity)
	}
}

// followMotion looks for cards beneath what has moved, unless it is quicker to place them all.
func (d *drawing) followMotion() {
	m := d.motion
	m.pass++
	m.carried, m.wereCarried = m.wereCarried[:0], m.carried
	if !m.rearrange && d.placeMoved() {
		for _, e := range m.wereCarried {
			d.placeAt(e)
		}
	} else {
		for e := range d.billboards.all.All() {
			d.place(d.billboards.cards[e])
		}
		for e := range d.texts.all.All() {
			d.place(d.texts.cards[e])
		}
	}
	m.rearrange = false
	m.moved.Clear()
}

// placeMoved reports whether it finished, which it does not if the moves far outnumber the cards.
func (d *drawing) placeMoved() bool {
	budget := 4 * (len(d.billboards.cards) + len(d.texts.cards))
	for e := range d.motion.moved.Removed() {
		if budget = d.placeTree(e, budget); budget < 0 {
			return false
		}
	}
	for e := range d.motion.moved.All() {
		if budget = d.placeTree(e, budget); budget < 0 {
			return false
		}
	}
	return true
}

// placeTree returns what is left of a budget of entities to visit.
func (d *drawing) placeTree(e ecs.Entity, budget int) int {
	w := d.scene.World()
	d.placeAt(e)
	budget--
	for child := w.FirstChild(e); child != ecs.None && budget >= 0; child = w.NextSibling(child) {
		budget = d.placeTree(child, budget)
	}
	return budget
}

func (d *drawing) placeAt(e ecs.Entity) {
	d.place(d.billboards.cards[e])
	d.place(d.texts.cards[e])
}
