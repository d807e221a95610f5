package graph

import "reflect"

// steps holds the state of a frame's passes, in a list for each type.
type steps struct {
	byType map[reflect.Type]resetter
	all    []resetter
}

type resetter interface{ reset() }

type list[T any] struct {
	items []*T
	used  int
}

// Keep returns a copy of a value that lasts until the graph is executed, in the memory of earlier frames.
func Keep[T any](g *Graph, value T) *T {
	s := &g.steps
	l, ok := s.byType[reflect.TypeFor[T]()].(*list[T])
	if !ok {
		if l = new(list[T]); s.byType == nil {
			s.byType = map[reflect.Type]resetter{}
		}
		s.byType[reflect.TypeFor[T]()], s.all = l, append(s.all, l)
	}
	if l.used == len(l.items) {
		l.items = append(l.items, new(T))
	}
	kept := l.items[l.used]
	*kept = value
	l.used++
	return kept
}

// reset lets go of what the values point to.
func (l *list[T]) reset() {
	var zero T
	for _, item := range l.items[:l.used] {
		*item = zero
	}
	l.used = 0
}

func (s *steps) reset() {
	for _, l := range s.all {
		l.reset()
	}
}
