package anim

import "slices"

// Playhead is where one character stands in a graph: its parameters, and each layer's state and fades. The zero value is
// the start. It is plain data that goes by names, so it can be stored, and outlives changes to the graph.
// It holds slices: to keep one for a rollback, use [Playhead.CopyFrom].
type Playhead struct {
	values []value
	layers []layerHead
}

type value struct {
	name          string
	set           float32
	shown, before float32 // smoothed: after the last step, and before it
	stepped       bool
}

type layerHead struct {
	name    string
	playing []playing // the current state is the last
	fade    float32   // seconds in which that comes in

	next     string // a state that the game has asked for
	nextFade float32
}

// playing is a state that has a share of a layer, or had one before the last step.
type playing struct {
	state              string
	phase, phaseBefore float64 // cycles
	share, shareBefore float32
	begun              bool // it has moved
}

// Set changes a parameter, from the next step. If the graph has none of that name, [Player.Advance] reports it.
func (h *Playhead) Set(name string, to float32) {
	if i := h.findValue(name); i >= 0 {
		h.values[i].set = to
	} else {
		h.values = append(h.values, value{name: name, set: to})
	}
}

// SetBool sets a parameter to 1 or 0.
func (h *Playhead) SetBool(name string, on bool) {
	if h.Set(name, 0); on {
		h.Set(name, 1)
	}
}

// Trigger sets a parameter to 1. One that the graph calls a trigger goes back to 0 after the next step, used or not.
func (h *Playhead) Trigger(name string) { h.Set(name, 1) }

// Get returns a parameter. Until the first step, one that has not been set is 0.
func (h *Playhead) Get(name string) float32 {
	if i := h.findValue(name); i >= 0 {
		return h.values[i].set
	}
	return 0
}

// Play has a layer start a state in the next step, whatever its transitions, with a fade of that many seconds.
func (h *Playhead) Play(layer, state string, fade float32) {
	i := h.findLayer(layer)
	if i < 0 {
		i, h.layers = len(h.layers), append(h.layers, layerHead{name: layer})
	}
	h.layers[i].next, h.layers[i].nextFade = state, fade
}

// State returns the state that a layer is in or is fading to, and how many cycles of it have played: 1 at the end
// of one that plays once. The name is empty before the first step, and for an unknown layer.
func (h *Playhead) State(layer string) (name string, cycles float64) {
	if i := h.findLayer(layer); i >= 0 && len(h.layers[i].playing) > 0 {
		now := h.layers[i].current()
		return now.state, now.phase
	}
	return "", 0
}

// CopyFrom makes h the same as another, reusing its own memory.
func (h *Playhead) CopyFrom(o *Playhead) {
	h.values = append(h.values[:0], o.values...)
	h.layers = slices.Grow(h.layers[:0], len(o.layers))[:len(o.layers)]
	for i, l := range o.layers {
		l.playing = append(h.layers[i].playing[:0], l.playing...)
		h.layers[i] = l
	}
}

func (h *Playhead) findValue(name string) int {
	return slices.IndexFunc(h.values, func(v value) bool { return v.name == name })
}

func (h *Playhead) findLayer(name string) int {
	return slices.IndexFunc(h.layers, func(l layerHead) bool { return l.name == name })
}

func (l *layerHead) current() *playing { return &l.playing[len(l.playing)-1] }
