package input

// Reading is an action as some devices have it, in the form in which it is sent to other machines.
type Reading struct {
	Down    bool    // at the end of the frame or step
	Pressed bool    // as in [ActionState]
	Value   float32 // of its buttons, sticks and triggers, from 0 to 1
	Travel  float32 // of the wheel and the mouse
}

// Devices are those of one player of several at a machine. The zero value is all that the action listens to.
type Devices struct {
	Keyboard bool // and the mouse
	Pad      int  // 0 for none
}

// Read returns an action as some devices alone have it. WasDown is the last Reading's Down.
func (s *State) Read(name string, from Devices, wasDown bool) (r Reading) {
	source := s.actions.source
	if source == nil {
		return r
	}
	i, ok := source.index[name]
	if !ok || i >= len(s.actions.all) {
		return r
	}
	if a := &s.actions.all[i]; from == (Devices{}) {
		return Reading{a.down, a.Pressed, a.bounded, a.free}
	}
	var pressed, released bool
	for _, b := range source.all[i].bound {
		if onPad := b.Device() == Gamepad; onPad && !validPad(from.Pad) || !onPad && !from.Keyboard {
			continue
		}
		r.Down, pressed, released = r.Down || s.held.has(from.Pad, b), pressed || s.pressed.has(from.Pad, b), released || s.released.has(from.Pad, b)
		if value := s.valueOn(from.Pad, b); b.relative() {
			r.Travel = max(r.Travel, value)
		} else {
			r.Value = max(r.Value, value)
		}
	}
	r.Pressed = pressed && (!wasDown || released)
	return r
}

// Remote is the input of a player elsewhere: a State that has actions, and no buttons or events.
type Remote struct{ State }

// NewRemote returns one with nothing down. Raw is called when a button, a gamepad or the mouse is read from it.
func NewRemote(actions *Actions, raw func()) *Remote {
	return &Remote{State{actions: actionStates{source: actions}, raw: raw}}
}

// Set gives an action its reading for a step.
func (r *Remote) Set(name string, now Reading, wasDown bool) {
	i, ok := r.actions.source.index[name]
	if !ok {
		return
	}
	for len(r.actions.all) <= i {
		r.actions.all = append(r.actions.all, actionState{})
	}
	r.actions.all[i] = actionState{ActionState{
		Held: now.Down || now.Pressed, Pressed: now.Pressed, Value: max(now.Value, now.Travel),
		Released: wasDown && now.Pressed || (wasDown || now.Pressed) && !now.Down,
	}, now.Down, now.Value, now.Travel}
}

// own returns s, for a read of its devices.
func (s *State) own() *State {
	if s.raw != nil {
		s.raw()
	}
	return s
}
