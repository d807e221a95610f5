package ecs

import "unsafe"

// A Scope is a stretch of code during which no row moves, so that loops see each
// entity once and component pointers stay valid. Every loop over a query or a
// tracker is one, and so is every hook. Scopes nest.
//
// Add, Remove and Destroy are queued, and applied in order when the outermost
// scope ends; those whose entity has died by then are dropped. Spawns, writes to
// existing components and changes of parent take effect at once.
type Scope struct {
	world *World
	depth int // of the world before Begin
}

// Begin opens a scope, for code that holds component pointers while it calls
// other code:
//
//	defer w.Begin().End()
func (w *World) Begin() Scope {
	w.depth++
	return Scope{w, w.depth - 1}
}

// End closes the scope, along with any inner one that is still open. That
// matters after a panic: a query loop, for speed, does not close its scope while
// unwinding, so code that recovers should defer an End around it.
func (s Scope) End() {
	w := s.world
	w.depth = min(w.depth, s.depth)
	if w.depth == 0 && len(w.commands) > 0 {
		w.flush()
	}
}

type opcode uint8

const (
	opSpawn opcode = iota
	opAdd
	opRemove
	opDestroy
)

// A command is a structural change that waits for a scope to end or has hooks
// to run. Other changes skip the queue.
type command struct {
	op        opcode
	entity    Entity
	component *component
	value     unsafe.Pointer // for opAdd, in component.staged
}

// submit queues a command and, outside a scope, applies it.
func (w *World) submit(op opcode, e Entity, c *component) {
	w.checkSerial()
	w.commands = append(w.commands, command{op: op, entity: e, component: c})
	if w.depth == 0 {
		w.flush()
	}
}

// queueAdd queues an add and returns where the caller must write its value.
func (w *World) queueAdd(e Entity, c *component) unsafe.Pointer {
	w.checkSerial()
	value := c.stage()
	w.commands = append(w.commands, command{opAdd, e, c, value})
	return value
}

// flush applies the queue, and whatever hooks append to it meanwhile.
func (w *World) flush() {
	w.depth = 1
	defer w.finishFlush()
	for w.applied < len(w.commands) {
		w.applied++
		w.apply(w.commands[w.applied-1])
	}
}

// finishFlush empties the queue. If a hook is panicking it first applies the
// commands after that hook's own, so that none is lost or left out of order.
func (w *World) finishFlush() {
	if w.applied < len(w.commands) {
		w.flush()
		return
	}
	w.depth = 0
	for _, c := range w.commands {
		if c.op == opAdd {
			c.component.drop(c.value)
			c.component.stagedLen = 0
		}
	}
	clear(w.commands)
	w.commands, w.applied = w.commands[:0], 0
}

func (w *World) apply(cmd command) {
	e, c := cmd.entity, cmd.component
	at := w.placeOf(e)
	if at == 0 {
		return
	}
	switch cmd.op {
	case opSpawn:
		p := w.pages[at.page()]
		if adult := p.table.adult; adult != nil {
			at = w.move(p, at, adult)
		}
		runHooks(w.pages[at.page()].table.onAdd, e, at)
	case opAdd:
		if c.column(at.page()) != nil {
			runHooks(c.onRemove, e, at)
			if c.written != nil {
				c.written.mark(at)
			}
		} else {
			at = w.toggle(at, c)
		}
		c.copy(c.at(at), cmd.value)
		runHooks(c.onAdd, e, at)
	case opRemove:
		if c.column(at.page()) != nil {
			runHooks(c.onRemove, e, at)
			w.toggle(at, c)
		}
	case opDestroy:
		w.destroyTree(e)
	}
}
