package anim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// machine is a graph that has been checked, with its names looked up. It knows no skeleton.
type machine struct {
	parameters []Parameter
	spaces     []space
	layers     []layer
	root       RootMotion

	parameterNames, spaceNames, clipNames names
}

// names numbers things in the order of adding.
type names struct {
	list   []string
	number map[string]int
}

func (n *names) intern(name string) int {
	if _, ok := n.number[name]; !ok {
		if n.number == nil {
			n.number = map[string]int{}
		}
		n.number[name], n.list = len(n.list), append(n.list, name)
	}
	return n.number[name]
}

func (n *names) add(kind, name string) error {
	if had := len(n.list); n.intern(name) < had {
		return fmt.Errorf("there is more than one %s %.80q", kind, name)
	}
	return nil
}

func (n *names) find(kind, name string) (int, error) {
	if i, ok := n.number[name]; ok {
		return i, nil
	}
	return -1, unknown(kind, name, n.list)
}

// optional gives -1 for no name.
func (n *names) optional(kind, name string) (int, error) {
	if name == "" {
		return -1, nil
	}
	return n.find(kind, name)
}

type layer struct {
	name        string
	states      []state
	stateNames  names
	transitions []transition
	weight      float32
	weightBy    int
	additive    bool
	reference   int // a clip, or -1

	bones map[string]float32
	mask  *Mask // made by the player
}

type state struct {
	motion  motion
	spaces  []int // that it reaches, each before those that it plays
	clips   []int
	once    bool
	speed   float32
	speedBy int
}

type transition struct {
	from, to    int
	when        []condition
	after, fade float32
	match       bool
}

// Check reports a mistake that does not depend on a skeleton, such as an unknown parameter or a cycle of blend spaces.
func (g *Graph) Check() error {
	_, err := compile(g)
	return err
}

func compile(g *Graph) (*machine, error) {
	if err := g.checkSize(); err != nil {
		return nil, err
	}
	m := &machine{parameters: slices.Clone(g.Parameters), root: g.Root}
	for _, p := range g.Parameters {
		err := cmp.Or(m.parameterNames.add("parameter", p.Name), within("Default", p.Default, -huge, huge), within("Smooth", p.Smooth, 0, huge))
		if p.Name == "" || strings.ContainsAny(p.Name, operators) {
			err = errors.New("it needs a name with none of " + operators)
		}
		if err != nil {
			return nil, fmt.Errorf("parameter %.80q: %w", p.Name, err)
		}
	}
	if err := m.addSpaces(g.Spaces); err != nil {
		return nil, err
	}
	var layerNames names
	for i := range g.Layers {
		l := &g.Layers[i]
		if err := cmp.Or(layerNames.add("layer", l.Name), m.addLayer(l)); err != nil {
			return nil, fmt.Errorf("layer %.80q: %w", l.Name, err)
		}
	}
	for _, e := range g.Events {
		m.clipNames.intern(e.Clip)
		if err := within("Time", e.Time, 0, huge); err != nil {
			return nil, fmt.Errorf("event %.80q: %w", e.Name, err)
		}
	}
	return m, nil
}

func (g *Graph) checkSize() error {
	var states, transitions int
	for i := range g.Layers {
		states, transitions = states+len(g.Layers[i].States), transitions+len(g.Layers[i].Transitions)
	}
	return cmp.Or(
		atMost("parameters", len(g.Parameters), MaxParameters), atMost("blend spaces", len(g.Spaces), MaxSpaces),
		atMost("layers", len(g.Layers), MaxLayers), atMost("states", states, MaxStates),
		atMost("transitions", transitions, MaxTransitions), atMost("events", len(g.Events), MaxEvents),
	)
}

func atMost(things string, n, limit int) error {
	if n > limit {
		return fmt.Errorf("it has %d %s, and the limit is %d", n, things, limit)
	}
	return nil
}

// huge keeps the squares and products of parameters finite.
const huge = 1e9

func within(field string, x, least, most float32) error {
	if !(x >= least && x <= most) {
		return fmt.Errorf("%s is %v; it must be from %v to %v", field, x, least, most)
	}
	return nil
}

func (m *machine) addLayer(given *Layer) (err error) {
	l := layer{name: given.Name, weight: given.Weight.Or(1), additive: given.Additive, reference: -1, bones: given.Mask}
	l.weightBy, err = m.parameterNames.optional("parameter", given.WeightBy)
	switch err = cmp.Or(err, within("Weight", l.weight, 0, 1)); {
	case err != nil:
		return err
	case len(given.States) == 0:
		return errors.New("it has no states")
	case given.Reference != "" && !given.Additive:
		return errors.New("it has a Reference, which only an Additive layer uses")
	case given.Reference != "":
		l.reference = m.clipNames.intern(given.Reference)
	}
	for _, s := range given.States {
		name := cmp.Or(s.Name, s.Play)
		made := state{motion: m.motionOf(s.Play), once: s.Once, speed: s.Speed.Or(1)}
		made.spaces, made.clips = m.reach(made.motion)
		if made.speedBy, err = m.parameterNames.optional("parameter", s.SpeedBy); name == "" {
			err = errors.New("it needs a Name, or something to Play")
		}
		if err = cmp.Or(err, l.stateNames.add("state", name), within("Speed", made.speed, -huge, huge)); err != nil {
			return fmt.Errorf("state %.80q: %w", name, err)
		}
		l.states = append(l.states, made)
	}
	for _, t := range given.Transitions {
		if err := m.addTransition(&l, t); err != nil {
			return fmt.Errorf("transition from %.80q to %.80q: %w", t.From, t.To, err)
		}
	}
	m.layers = append(m.layers, l)
	return nil
}

func (m *machine) addTransition(l *layer, given Transition) error {
	from, errFrom := l.stateNames.optional("state", given.From)
	to, errTo := l.stateNames.find("state", given.To)
	if err := cmp.Or(errFrom, errTo, within("After", given.After, 0, huge), within("Fade", given.Fade, 0, huge)); err != nil {
		return err
	}
	switch {
	case len(given.When) == 0 && given.After == 0:
		return errors.New("it would be taken at once; give it When or After")
	case from >= 0 && l.states[from].once && given.After > 1:
		return fmt.Errorf("it waits for %v cycles of a state that plays once", given.After)
	}
	t := transition{from: from, to: to, after: given.After, fade: given.Fade, match: given.Match}
	for _, text := range given.When {
		c, err := m.parseCondition(text)
		if err != nil {
			return fmt.Errorf("condition %.80q: %w", text, err)
		}
		t.when = append(t.when, c)
	}
	l.transitions = append(l.transitions, t)
	return nil
}
