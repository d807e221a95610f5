package sprites

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// layer keeps its sprites in order of rank. A new one has the highest, and goes on
// the end. One that leaves becomes a hole, until there are enough to close up.
type layer struct {
	number   uint32
	list     *render.Layer
	settings scene.SpriteLayer
	unsuited bool // its material is not for sprites

	owners  []owner // of each of list's sprites
	holes   int
	inserts []owner // that wait for arrange
	idle    int     // updates for which it has been empty

	moves     int              // in this update
	positions []math32.Vector2 // all of list's, once enough have moved
}

type owner struct {
	entity ecs.Entity // none for a hole
	rank   uint64
	part   int // 0 for the entity's sprite, and from 1 for the glyphs of its text
}

func byRank(a, b owner) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.part, b.part)) }

// idleLimit is how many updates an empty layer is kept for, so that one which
// holds only brief effects is not made again for each.
const idleLimit = 3600

// configure leaves the material to Draw, which has the renderer's copy.
func (l *layer) configure(s scene.SpriteLayer) {
	l.settings = s
	o := s.Options()
	o.Material = l.list.Options().Material
	l.list.SetOptions(o)
}

func (p *Sprites) remove(e ecs.Entity) {
	s := p.slots.Get(e)
	if l := p.layers[s.layer>>slotBits]; l.list != nil {
		l.vacate(int(s.index))
		*p.slots.At(e) = slot{}
	}
}

func (l *layer) vacate(index int) {
	l.list.Set(index, render.Sprite{Hidden: true})
	l.owners[index].entity = ecs.None
	l.holes++
}

func (p *Sprites) arrange() {
	for _, l := range p.layers {
		if l.list == nil {
			continue
		}
		if l.holes > len(l.owners)/2 {
			p.closeHoles(l)
		}
		p.insertAll(l)
		if l.idle++; len(l.owners) > 0 {
			l.idle = 0
		} else if l.idle > idleLimit {
			delete(p.byID, l.settings.ID)
			l.list.Close()
			*l = layer{}
		}
	}
}

func (p *Sprites) closeHoles(l *layer) {
	kept := 0
	for i, o := range l.owners {
		if o.entity != ecs.None {
			p.shift(l, i, kept)
			kept++
		}
	}
	l.list.Delete(kept, len(l.owners))
	l.owners, l.holes = l.owners[:kept], 0
}

func (p *Sprites) shift(l *layer, from, to int) {
	if from == to {
		return
	}
	l.list.Set(to, l.list.At(from))
	if l.owners[to] = l.owners[from]; l.owners[to].entity != ecs.None && l.owners[to].part == 0 {
		p.slots.At(l.owners[to].entity).index = uint32(to)
	}
}

// insertAll merges the inserts in from the top. Only a sprite that comes from another
// layer, and finds no hole where it belongs, makes others move.
func (p *Sprites) insertAll(l *layer) {
	slices.SortFunc(l.inserts, byRank)
	l.inserts = slices.DeleteFunc(slices.Compact(l.inserts), func(o owner) bool { return p.fillHole(l, o) })
	old := len(l.owners)
	for range l.inserts {
		l.list.Add(render.Sprite{})
	}
	l.owners = append(l.owners, l.inserts...)
	for n, o := range slices.Backward(l.inserts) {
		for ; old > 0 && byRank(l.owners[old-1], o) > 0; old-- {
			p.shift(l, old-1, old+n)
		}
		p.insertAt(l, o, old+n)
	}
	l.inserts = l.inserts[:0]
}

func (p *Sprites) fillHole(l *layer, o owner) bool {
	if l.holes == 0 {
		return false
	}
	i, _ := slices.BinarySearchFunc(l.owners, o, byRank)
	if i == len(l.owners) || l.owners[i].entity != ecs.None {
		return false
	}
	l.holes--
	p.insertAt(l, o, i)
	return true
}

func (p *Sprites) insertAt(l *layer, o owner, index int) {
	if o.part != 0 {
		l.owners[index] = o // its text has glyphs that wait
		return
	}
	l.list.Set(index, p.look(o.entity, p.store.Read(o.entity), l))
	l.owners[index], *p.slots.At(o.entity) = o, slot{uint32(index), l.number << slotBits}
	p.followTurn(o.entity)
	p.Queue(o.entity)
}
