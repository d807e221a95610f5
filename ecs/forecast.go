package ecs

// A forecast chains the queued commands of each entity, so that a Remove or a
// Destroy can tell what those ahead of it will do without searching the queue.
// The chains are brought up to date only then: spawns and adds pay nothing.
type forecast struct {
	// By slot, 1 + the index of its last command. It is never cleared, so an entry
	// counts only if that command is linked and is the entity's.
	latest []uint32
	linked int // commands that are in a chain
}

// queueDestroy queues a destroy, and reports whether it is the first to reach e.
func (w *World) queueDestroy(e Entity) bool {
	if w.forecastIsBehind() {
		w.updateForecast()
	}
	first, previous := true, uint32(0)
	if last := w.lastCommand(e); last != nil {
		first, previous = !last.doomed, w.forecast.latest[uint32(e)]
	}
	w.queueLinked(command{header: header{opDestroy, true, previous}, entity: e})
	return first && (!w.tree.linked(e) || !w.ancestorDoomed(e))
}

// queueRemove queues a remove, and reports whether e, which has a c now or not,
// will have one by its turn.
func (w *World) queueRemove(e Entity, c *component, has bool) bool {
	if w.forecastIsBehind() {
		w.updateForecast()
	}
	previous, doomed := uint32(0), false
	if cmd := w.lastCommand(e); cmd != nil {
		previous, doomed = w.forecast.latest[uint32(e)], cmd.doomed
		for cmd.component != c && cmd.previous != 0 {
			cmd = &w.commands[cmd.previous-1]
		}
		if cmd.component == c {
			has = cmd.op == opAdd
		}
		has = has && !doomed
	}
	w.queueLinked(command{header{opRemove, doomed, previous}, e, c, nil})
	return has && (!w.tree.linked(e) || !w.ancestorDoomed(e))
}

// queueLinked queues a command as the end of its entity's chain.
func (w *World) queueLinked(cmd command) {
	w.checkSerial()
	w.commands = append(w.commands, cmd)
	w.forecast.linked = len(w.commands)
	w.forecast.latest[uint32(cmd.entity)] = uint32(len(w.commands))
}

func (w *World) forecastIsBehind() bool {
	return w.forecast.linked < len(w.commands) || len(w.forecast.latest) < len(w.records)
}

// updateForecast makes room for every slot, and links the commands that are not.
func (w *World) updateForecast() {
	w.checkSerial()
	f := &w.forecast
	if len(f.latest) < len(w.records) {
		f.latest = setAt(f.latest, cap(w.records)-1, 0)
	}
	for f.linked < len(w.commands) {
		cmd := &w.commands[f.linked]
		cmd.doomed = cmd.op == opDestroy
		if last := w.lastCommand(cmd.entity); last != nil {
			cmd.previous, cmd.doomed = f.latest[uint32(cmd.entity)], cmd.doomed || last.doomed
		}
		f.linked++
		f.latest[uint32(cmd.entity)] = uint32(f.linked)
	}
}

// lastCommand returns the end of e's chain, or nil.
func (w *World) lastCommand(e Entity) *command {
	if i := uint(w.forecast.latest[uint32(e)]) - 1; i < uint(w.forecast.linked) && w.commands[i].entity == e {
		return &w.commands[i]
	}
	return nil
}

func (w *World) ancestorDoomed(e Entity) bool {
	for e = w.Parent(e); e != None; e = w.Parent(e) {
		if cmd := w.lastCommand(e); cmd != nil && cmd.doomed {
			return true
		}
	}
	return false
}
