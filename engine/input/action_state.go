package input

import "github.com/ingot3d/ingot/math32"

// ActionState is an action in one frame or fixed step. Its bindings count as one
// button, which is down while any of them is.
type ActionState struct {
	Held     bool    // as [State.Held]
	Pressed  bool    // a binding went down while none was
	Released bool    // the last binding came up, or was unbound
	Value    float32 // the greatest [State.Value] of its bindings
}

// Action returns the state of the named action. If none is so defined it is all zero,
// and in an engine the frame fails, as it does for ActionAxis and ActionVector.
// Without an engine, the name is logged once.
func (s *State) Action(name string) ActionState {
	if a := &s.actions; a.source != nil {
		if i, ok := a.source.index[name]; !ok {
			a.source.miss(name)
		} else if i < len(a.all) {
			return a.all[i].ActionState
		}
	}
	return ActionState{}
}

// ActionAxis returns the Value of one action less that of another.
func (s *State) ActionAxis(negative, positive string) float32 {
	return s.Action(positive).Value - s.Action(negative).Value
}

// ActionVector returns two axes as a vector with Y up. Keys and sticks give a
// length of at most 1, so a diagonal is no faster; the wheel and the mouse's
// motion are not limited.
func (s *State) ActionVector(left, right, down, up string) math32.Vector2 {
	var bounded, free [4]float32
	if a := &s.actions; a.source != nil {
		for way, name := range [...]string{left, right, down, up} {
			if i, ok := a.source.index[name]; !ok {
				a.source.miss(name)
			} else if i < len(a.all) {
				bounded[way], free[way] = a.all[i].bounded, a.all[i].free
			}
		}
	}
	return limit(math32.Vec2(bounded[1]-bounded[0], bounded[3]-bounded[2])).Add(math32.Vec2(free[1]-free[0], free[3]-free[2]))
}

type actionState struct {
	ActionState
	down          bool
	bounded, free float32 // the values of buttons, and of the wheel and the mouse
}

// actionStates runs parallel to the actions of its source.
type actionStates struct {
	source *Actions
	all    []actionState
}

// begin catches up with changes of binding, which can release but never press.
func (s *actionStates) begin(source *Actions, held *deviceSets) {
	s.source = source
	for len(s.all) < len(source.all) {
		s.all = append(s.all, actionState{})
	}
	for i := range s.all {
		down := source.all[i].down(held)
		s.all[i] = actionState{down: down, ActionState: ActionState{Released: s.all[i].down && !down}}
	}
}

// follow reports whether an action has now been pressed a second time.
func (s *actionStates) follow(held *deviceSets) (again bool) {
	for i := range s.all {
		a := &s.all[i]
		if down := s.source.all[i].down(held); down != a.down {
			again = again || down && a.Pressed
			a.down, a.Pressed, a.Released = down, a.Pressed || down, a.Released || !down
		}
	}
	return again
}

func (s *actionStates) finish(state *State) {
	for i := range s.all {
		a, action := &s.all[i], &s.source.all[i]
		for _, b := range action.bound {
			if value := state.valueOn(action.pad, b); b.relative() {
				a.free = max(a.free, value)
			} else {
				a.bounded = max(a.bounded, value)
			}
		}
		if a.free > 0 && !a.down {
			a.Pressed, a.Released = true, true
		}
		a.Held, a.Value = a.down || a.Pressed, max(a.bounded, a.free)
	}
}
