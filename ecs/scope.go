package ecs

import "unsafe"

// A Scope is a stretch of code during which no row moves, so that loops see each
// entity once and component pointers stay valid. Every loop over a query or a
// tracker is one, and so is every hook. Scopes nest.
//
// Add, Remove and Destroy are queued, and applied in order when the outermost
// scope ends; those whose entity has died by then are dropped. Spawns, writes to
// existing components and changes of parent take effect at once. A [Preview]
// reads the world as it will be then.
type Scope struct {
	world  *World
	depth  int    // index in World.scopes while it is open
	serial uint64 // tells it from later scopes at that depth
}

// Begin opens a scope, for code that holds component pointers while it calls
// other code:
//
//	defer w.Begin().End()
func (w *World) Begin() Scope {
	w.begun++
	w.scopes = append(w.scopes, w.begun)
	return Scope{w, len(w.scopes) - 1, w.begun}
}

// End closes the scope, along with any inner one that is still open. That
// matters after a panic: a query loop, for speed, does not close its scope while
// unwinding, so code that recovers should defer an End around it.
//
// It does nothing if the scope is closed already.
func (s Scope) End() {
	w := s.world
	if uint(s.depth) >= uint(len(w.scopes)) || w.scopes[s.depth] != s.serial {
		return
	}
	w.scopes = w.scopes[:s.depth]
	if s.depth == 0 && len(w.commands) > 0 {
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
	header
	entity    Entity
	component *component
	value     unsafe.Pointer // for opAdd, in component.staged
}

// A header keeps a command to four fields, the most that Go holds in registers.
type header struct {
	op opcode

	// Of the entity's chain; see forecast.
	doomed   bool   // this command or an earlier one destroys it
	previous uint32 // 1 + the index of its command before this
}

// submit queues a command and, outside a scope, applies it.
func (w *World) submit(op opcode, e Entity, c *component) {
	w.checkSerial()
	w.commands = append(w.commands, command{header{op: op}, e, c, nil})
	if len(w.scopes) == 0 {
		w.flush()
	}
}

// queueAdd queues an add and returns where the caller must write its value.
func (w *World) queueAdd(e Entity, c *component) unsafe.Pointer {
	w.checkSerial()
	value := c.stage()
	w.commands = append(w.commands, command{header{op: opAdd}, e, c, value})
	return value
}

// flush applies the queue, and whatever hooks append to it meanwhile.
func (w *World) flush() {
	w.scopes = append(w.scopes[:0], 0) // no Scope can end this one
	defer w.finishFlush()
	w.applyCommands()
}

// finishFlush empties the queue. If a hook is panicking it first applies the
// commands after that hook's own, so that none is lost or left out of order.
func (w *World) finishFlush() {
	if w.applied < len(w.commands) {
		w.flush()
		return
	}
	w.scopes = w.scopes[:0]
	for i := range w.commands {
		if c := &w.commands[i]; c.op == opAdd {
			c.component.drop(c.value)
			c.component.stagedLen, c.value = 0, nil
		}
	}
	w.commands, w.applied, w.replacing, w.forecast.linked = w.commands[:0], 0, 0, 0
}

// applyCommands holds its loop and the cases together, to save a call for each command.
func (w *World) applyCommands() {
	for w.applied < len(w.commands) {
		cmd := &w.commands[w.applied]
		w.applied++
		e, c, value := cmd.entity, cmd.component, cmd.value
		at := w.placeOf(e)
		if at == 0 {
			continue
		}
		switch cmd.op {
		case opSpawn:
			p := w.pages[at.page()]
			if adult := p.table.adult; adult != nil {
				at = w.move(p, at, adult)
			}
			runHooks(w.pages[at.page()].table.onAdd, e, at)
		case opAdd:
			if c.has(at) {
				w.replacing = w.applied
				runHooks(c.onRemove, e, at)
				w.replacing = 0
				if c.written != nil {
					c.written.mark(at)
				}
			} else {
				at = w.toggle(at, c)
			}
			c.copy(c.at(at), value)
			runHooks(c.onAdd, e, at)
		case opRemove:
			if c.has(at) {
				runHooks(c.onRemove, e, at)
				w.toggle(at, c)
			}
		case opDestroy:
			if p := w.pages[at.page()]; len(p.table.onRemove) == 0 && !w.tree.linked(e) {
				w.vacate(p, at, 0)
				w.release(e)
			} else {
				w.destroyTree(e)
			}
		}
	}
}
