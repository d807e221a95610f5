package anim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// fits reports whether a playhead has the graph's parameters and layers in order, and only its states.
func (p *Player) fits(h *Playhead) bool {
	if len(h.values) != len(p.parameters) || len(h.layers) != len(p.layers) {
		return false
	}
	for i := range h.values {
		if v := &h.values[i]; v.name != p.parameters[i].Name || !v.sound() {
			return false
		}
	}
	for i := range h.layers {
		head, l := &h.layers[i], &p.layers[i]
		if head.name != l.name || len(head.playing) == 0 || slices.ContainsFunc(head.playing, l.lacks) {
			return false
		}
	}
	return true
}

func (v *value) sound() bool { return tame(v.set) && tame(v.shown) && tame(v.before) }

func tame(x float32) bool { return x >= -huge && x <= huge }

func (l *layer) lacks(p playing) bool {
	_, ok := l.stateNames.number[p.state]
	return !ok || !(p.share >= 0 && p.share <= 1 && p.shareBefore >= 0 && p.shareBefore <= 1) || math.IsNaN(0*(p.phase-p.phaseBefore))
}

// fit makes that so, for a playhead that is new, or from a file or an earlier graph. It reports
// the first thing that the game has just asked for and the graph lacks.
func (p *Player) fit(h *Playhead) error { return cmp.Or(p.fitValues(h), p.fitLayers(h)) }

func (p *Player) fitValues(h *Playhead) (err error) {
	for i, parameter := range p.parameters {
		at := h.findValue(parameter.Name)
		if at < 0 {
			at, h.values = len(h.values), append(h.values, value{name: parameter.Name, set: parameter.Default})
		}
		h.values[i], h.values[at] = h.values[at], h.values[i]
		v := &h.values[i]
		if !v.sound() {
			if wild := within("its value", v.set, -huge, huge); wild != nil {
				err = cmp.Or(err, fmt.Errorf("parameter %q: %w", v.name, wild))
			}
			*v = value{name: v.name, set: parameter.Default}
		}
		if !v.stepped {
			v.shown, v.before = v.set, v.set
		}
	}
	for _, v := range h.values[len(p.parameters):] {
		if !v.stepped && err == nil {
			err = unknown("parameter", v.name, p.parameterNames.list)
		}
	}
	h.values = h.values[:len(p.parameters)]
	return err
}

func (p *Player) fitLayers(h *Playhead) (err error) {
	for i := range p.layers {
		l := &p.layers[i]
		at := h.findLayer(l.name)
		if at < 0 {
			at, h.layers = len(h.layers), slices.Grow(h.layers, 1)[:len(h.layers)+1]
			h.layers[at] = layerHead{name: l.name, playing: h.layers[at].playing[:0]}
		}
		h.layers[i], h.layers[at] = h.layers[at], h.layers[i]
		head := &h.layers[i]
		if len(head.playing) == 0 || l.lacks(*head.current()) {
			head.start(l, 0, 0, l.states[0].speed < 0)
		} else if slices.ContainsFunc(head.playing, l.lacks) {
			now := *head.current()
			now.share, now.shareBefore = 1, 1
			head.playing = append(head.playing[:0], now)
		}
	}
	for _, head := range h.layers[len(p.layers):] {
		if head.next != "" && err == nil {
			var known []string
			for i := range p.layers {
				known = append(known, p.layers[i].name)
			}
			err = unknown("layer", head.name, known)
		}
	}
	h.layers = h.layers[:len(p.layers)]
	return err
}
