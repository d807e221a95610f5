package ecs

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// CloneOptions are those of [World.Clone] and [World.CloneAll].
type CloneOptions struct {
	// Into is the world that gets the copies; nil means the originals' own.
	Into *World

	// Parent, an entity of Into, takes as its last children the copies of those
	// whose parent is not cloned. With None they are roots.
	Parent Entity

	// Skip names the component and resource types to leave out, which need not be
	// cloneable; nil leaves out none.
	Skip func(reflect.Type) bool
}

// Clone copies the roots and all their descendants, keeping the order of
// siblings. It first copies every entity, then passes each Entity held in a copy
// through [Mapping.Rewrite], so that copies refer to copies. A map entry whose key
// would become [None] is left out. See [CheckCloneable] for what can be copied.
//
// Hooks run once the copies are complete: first those of [World.OnReparent], then
// the add hooks, parents before children. Inside a [Scope] the copies are like any
// other spawns, and are of the originals as a [Preview] has them, though a root is
// copied even if its destroy waits. After an error, neither world has changed.
func (w *World) Clone(opts CloneOptions, roots ...Entity) (*Mapping, error) {
	var originals []Entity
	for _, root := range roots {
		if !w.Alive(root) {
			return nil, fmt.Errorf("ecs: cannot clone %v: it %w", root, ErrNotAlive)
		}
		originals = w.appendSurvivors(originals, root)
	}
	return w.clone(opts, originals, nil, false)
}

// CloneAll is like [World.Clone] for every entity, in the order that queries visit
// them. Another world also gets copies of the resources, as by [SetResource].
//
// In a world that has never had an entity, each copy is the same [Entity] as its
// original. Unless Skip merges tables or changes are waiting, the same operations
// then give both worlds the same order of iteration and the same new entities.
func (w *World) CloneAll(opts CloneOptions) (*Mapping, error) {
	originals := make([]Entity, 0, w.alive)
	for _, t := range w.used {
		for _, p := range t.pages {
			originals = append(originals, p.entities...)
		}
	}
	for _, cmd := range w.commands[w.applied:] {
		if cmd.op == opSpawn && w.Alive(cmd.entity) {
			originals = append(originals, cmd.entity)
		}
	}
	if len(w.commands) > 0 {
		originals = slices.DeleteFunc(originals, func(e Entity) bool { return !w.Preview().Alive(e) })
	}
	var resources []resource
	for _, r := range w.resources {
		if opts.Into != nil && opts.Into != w && !opts.skips(r.typ) {
			resources = append(resources, r)
		}
	}
	return w.clone(opts, originals, resources, true)
}

func (o *CloneOptions) skips(typ reflect.Type) bool { return o.Skip != nil && o.Skip(typ) }

// A cloning is one call's work.
type cloning struct {
	CloneOptions
	*Mapping
	from   *World
	routes map[*table]*route // by the originals' table
}

// A route says where the rows of one table are copied to.
type route struct {
	table   *table
	columns []routeColumn
}

type routeColumn struct {
	from, to *component
	plan     *plan
}

func (w *World) clone(opts CloneOptions, originals []Entity, resources []resource, whole bool) (*Mapping, error) {
	c := cloning{opts, newMapping(originals, len(w.records)), w, map[*table]*route{}}
	if c.Into == nil || c.Into == w {
		c.Into, c.within = w, w
	}
	c.Into.init()
	if c.Parent != None && !c.Into.movable(c.Parent) {
		return nil, fmt.Errorf("ecs: cannot clone under %v: it %w", c.Parent, ErrNotAlive)
	}
	if err := w.checkResources(resources); err != nil {
		return nil, err
	}
	routes, err := c.findRoutes()
	if err != nil {
		return nil, err
	}
	if whole && len(c.Into.records) == 1 {
		c.matchTables()
		c.matchEntities()
	}
	c.copyRows(routes)
	defer c.Into.Begin().End()
	c.rewrite(routes, resources)
	c.link()
	return c.Mapping, nil
}

// findRoutes returns the route of each original.
func (c *cloning) findRoutes() ([]*route, error) {
	routes := make([]*route, len(c.originals))
	var last *table
	var r *route
	for i, e := range c.originals {
		if t := c.from.nextTable(e); t != last {
			var err error
			if r, err = c.routeOf(t); err != nil {
				return nil, err
			}
			last = t
		}
		routes[i] = r
	}
	return routes, nil
}

func (c *cloning) routeOf(t *table) (*route, error) {
	if r := c.routes[t]; r != nil {
		return r, nil
	}
	r := &route{table: c.Into.bare}
	for _, from := range t.components {
		if c.skips(from.typ) {
			continue
		}
		p, err := c.from.planOf(from.typ)
		if err != nil {
			return nil, err
		}
		to := c.Into.componentOf(from.typ)
		r.table, r.columns = r.table.with(to), append(r.columns, routeColumn{from, to, p})
	}
	c.routes[t] = r
	return r, nil
}

// matchTables ranks the copies' tables as the originals' are, empty ones too.
func (c *cloning) matchTables() {
	for _, from := range c.from.used {
		to := c.Into.bare
		for _, component := range from.components {
			if !c.skips(component.typ) {
				to = to.with(c.Into.componentOf(component.typ))
			}
		}
		if to.tail.table == nil {
			to.nextPage()
		}
	}
}

// matchEntities has Into issue the originals, and then what their world would.
func (c *cloning) matchEntities() {
	from := c.from
	free := append(make([]Entity, 0, len(from.records)), from.free...)
	for slot := 1; from.alive > len(c.originals) && slot < len(from.records); slot++ {
		// Those whose destroy waits.
		r := from.records[slot]
		if e := makeEntity(uint32(slot), r.generation); r.place != 0 && c.position(e) == 0 && r.generation != math.MaxUint32 {
			free = append(free, e+1<<32)
		}
	}
	for _, e := range slices.Backward(c.originals) {
		free = append(free, e)
	}
	c.Into.records, c.Into.free = make([]record, len(from.records)), free
}

// copyRows is the first pass: shallow copies, whose hooks are queued.
func (c *cloning) copyRows(routes []*route) {
	waiting := len(c.from.commands) > 0
	for i, r := range routes {
		from := c.from.placeOf(c.originals[i])
		e, to := c.Into.spawn(r.table)
		for _, column := range r.columns {
			if waiting {
				column.to.copy(column.to.at(to), c.from.nextValue(c.originals[i], column.from))
			} else {
				column.to.copy(column.to.at(to), column.from.at(from))
			}
		}
		c.copies[i] = e
		if len(c.Into.scopes)|len(r.table.onAdd) != 0 {
			c.Into.commands = append(c.Into.commands, command{header: header{op: opSpawn}, entity: e})
		}
	}
}

// rewrite is the second pass.
func (c *cloning) rewrite(routes []*route, resources []resource) {
	deep := copier{mapping: c.Mapping}
	for i, r := range routes {
		at := c.Into.placeOf(c.copies[i])
		for _, column := range r.columns {
			deep.deepen(column.plan, column.to.at(at))
		}
	}
	for _, r := range resources {
		c.from.copyResource(&deep, r.typ, c.Into.ensureResource(r.typ), r.value)
	}
}

// link gives the copies their parents, and only then tells the hooks.
func (c *cloning) link() {
	from, tree := c.from, &c.Into.tree
	for i, e := range c.originals {
		if c.Parent != None && c.CopyOf(from.Parent(e)) == None {
			tree.link(uint32(c.copies[i]), uint32(c.Parent), 0)
		}
		for child := from.FirstChild(e); child != None; child = from.NextSibling(child) {
			// Parent may be among the originals, and so have copies for children.
			if clone := c.CopyOf(child); clone != None {
				tree.link(uint32(clone), uint32(c.copies[i]), 0)
			}
		}
	}
	for _, k := range tree.onReparent {
		for _, e := range c.copies {
			if parent := c.Into.Parent(e); parent != None {
				k.call(e, None, parent)
			}
		}
	}
}
