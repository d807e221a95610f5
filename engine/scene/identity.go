package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
)

// ID names an entity for longer than an [ecs.Entity] does: it is the same after
// a save and a load, and in the copy that Play runs. An entity that came with a
// prefab has the ID of the instance, a slash, and its ID in the prefab.
//
// A new entity's is random unless [Options.IDSeed] is set, so a game that must
// repeat exactly should not order or choose by it.
type ID string

const maxIDLength = 512

func (id ID) split() (head, rest ID, inner bool) {
	h, r, inner := strings.Cut(string(id), "/")
	return ID(h), ID(r), inner
}

func (id ID) check() error {
	odd := func(c rune) bool { return !unicode.IsPrint(c) }
	if id == "" || len(id) > maxIDLength || id[0] == '/' || strings.ContainsFunc(string(id), odd) {
		return fmt.Errorf("id %.40q is not valid; give 1 to %d printable characters, the first not a slash", id, maxIDLength)
	}
	return nil
}

// content is a world with the identities of its entities: a scene's or a prefab's.
type content struct {
	world      *ecs.World
	identities side.Versioned[identity]
	byID       map[ID]ecs.Entity
	sequence   uint64 // behind fresh ids
	ranks      int
	stack      *stack
	filed      bool // it has been read from a file or written to one, of which there may now be several branches
}

type identity struct {
	entity ecs.Entity // the slot's other owners have no identity yet
	id     ID
	rank   int       // orders the roots
	prefab *template // on the root of an instance
	kept   *kept
	row    bool // it is written on one line
}

func newContent(w *ecs.World) *content {
	return &content{world: w, byID: map[ID]ecs.Entity{}, stack: newStack(w)}
}

func (c *content) find(id ID) ecs.Entity {
	if e := c.byID[id]; c.world.Alive(e) {
		return e
	}
	return ecs.None
}

// identity returns that of a living entity, giving it one if need be.
func (c *content) identity(e ecs.Entity) *identity {
	if i := c.identities.Write(e); i.entity == e {
		return i
	}
	return c.assign(e, c.freshID())
}

func (c *content) assign(e ecs.Entity, id ID) *identity {
	if former := c.byID[id]; former != ecs.None { // an id is in one slot, so that a restore can mend byID slot by slot
		*c.identities.Write(former) = identity{}
	}
	c.ranks++
	i, now := c.identities.Write(e), identity{entity: e, id: id, rank: c.ranks, row: c.filed}
	c.reindex(*i, now)
	*i = now
	return i
}

// freshID scatters a sequence that starts at random, which nothing in the simulation
// depends on. A seeded one starts from the loaded file's hash too, or an entity added
// to a prefab would inherit the id, and the overrides, of one deleted in an earlier edit.
func (c *content) freshID() ID {
	for {
		c.sequence += 0x9e3779b97f4a7c15 // SplitMix64
		x := (c.sequence ^ c.sequence>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		if id := ID(fmt.Sprintf("%010x", x>>24)); c.byID[id] == ecs.None {
			return id
		}
	}
}

// roots also gives every entity an identity, in an order that depends on nothing else.
func (c *content) roots() (roots []ecs.Entity) {
	var nameless []ecs.Entity
	for e := range c.world.Preview().Entities() {
		if c.identities.Get(e).entity != e {
			nameless = append(nameless, e)
		}
		if c.world.Parent(e) == ecs.None {
			roots = append(roots, e)
		}
	}
	slices.SortFunc(nameless, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	for _, e := range nameless {
		c.identity(e)
	}
	slices.SortFunc(roots, func(a, b ecs.Entity) int { return cmp.Compare(c.identities.Get(a).rank, c.identities.Get(b).rank) })
	return roots
}

// ID returns e's stable id, or "" if e is not alive.
func (s *Scene) ID(e ecs.Entity) ID {
	if !s.world.Alive(e) {
		return ""
	}
	if i := s.content.identities.Get(e); i.entity == e {
		return i.id
	}
	return s.content.identity(e).id
}

// Describe adds to e's number the name and id that it has, by which a user can
// find it in a file. It gives out no id, which would change those to come.
func (s *Scene) Describe(e ecs.Entity) string {
	text := e.String()
	if name, _ := Get[Name](s, e); name.Text != "" {
		text += fmt.Sprintf(" %.80q", name.Text)
	}
	if i := s.content.identities.Get(e); i.entity == e {
		text += fmt.Sprintf(" (id %q)", i.id)
	}
	return text
}

// ByID returns the entity with that id, or [ecs.None].
func (s *Scene) ByID(id ID) ecs.Entity { return s.content.find(id) }

// ByName returns the entity whose [Name] is exactly that, or [ecs.None]. Of several
// it is that of the lowest [ecs.Entity.Index]. It visits every name, so keep the result.
// In a handler, it knows what the handler has spawned, added, removed and destroyed so far.
func (s *Scene) ByName(name string) (found ecs.Entity) {
	next := s.world.Preview()
	consider := func(e ecs.Entity) {
		n, _ := next.Read(e, nameType).(*Name)
		if n != nil && n.Text == name && (next.Alive(e) || next.Dying(e) || s.closed) && (found == ecs.None || e.Index() < found.Index()) {
			found = e
		}
	}
	for e, n := range s.names.All() {
		if n.Text == name {
			consider(e)
		}
	}
	for e, typ := range next.Added() {
		if typ == nameType {
			consider(e)
		}
	}
	return found
}

// Roots returns the entities that have no parent, in the order in which they
// are saved. It visits every entity.
func (tools Tools) Roots() []ecs.Entity { return tools.scene.content.roots() }

// OrderRoots puts the given roots after all others, in that order.
func (tools Tools) OrderRoots(roots []ecs.Entity) {
	s := tools.scene
	s.content.roots()
	for _, e := range roots {
		if s.world.Alive(e) {
			i := s.content.identity(e)
			s.content.ranks++
			i.rank = s.content.ranks
		}
	}
}

// HasID reports whether e has been given its [ID], as one from a file or a copy has.
func (tools Tools) HasID(e ecs.Entity) bool { return tools.scene.content.identities.Get(e).entity == e }
