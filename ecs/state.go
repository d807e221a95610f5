package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// An Attachment puts state that is not plain data, such as a physics world, in the
// snapshots of a [World]. S is its saved form, of which each [Snapshot] holds one.
type Attachment[S any] struct {
	// Save records the state in into, which is zero or holds an earlier state
	// whose memory it may reuse. It must not change the world.
	Save func(into *S)

	// Restore puts the state back, once the entities, resources and kept values
	// are. It must not change from, which is zero if the snapshot has no such state.
	Restore func(from *S)

	// Hash digests a saved state; nil means that S is walked like a component.
	Hash func(*S) uint64

	// Append and Decode give the stored form; nil for both means that S is walked
	// like a component. Decode is given a zero S, and must not keep the bytes.
	Append func([]byte, *S) ([]byte, error)
	Decode func([]byte, *S) error
}

// A state is something beside a world that its snapshots cover: a kept value or
// an attachment.
type state struct {
	name    string
	typ     reflect.Type
	initial unsafe.Pointer // what a snapshot that lacks it restores

	// Of a kept value.
	value unsafe.Pointer
	plan  *plan

	// Of an attachment; the last three may be nil.
	save, restore func(unsafe.Pointer)
	hash          func(unsafe.Pointer) uint64
	append        func([]byte, unsafe.Pointer) ([]byte, error)
	decode        func([]byte, unsafe.Pointer) error
}

type savedState struct {
	*state
	saved unsafe.Pointer
}

// Keep makes w's snapshots cover *value, which is copied as a component is (see
// [CheckCloneable]) and restored in place. It is not a resource, and no clone has it.
// Restoring a snapshot that lacks it gives back the value it has now.
//
// It is an error if the name is in use, by Keep or [Attach], or T cannot be copied.
func Keep[T any](w *World, name string, value *T) error { return w.Keep(name, value) }

// Keep is the function [Keep] for a type that is known only at run time.
func (w *World) Keep(name string, pointer any) error {
	value := reflect.ValueOf(pointer)
	if value.Kind() != reflect.Pointer || value.IsNil() {
		return fmt.Errorf("ecs: cannot keep %q: the pointer is nil, or no pointer", name)
	}
	w.init()
	p, err := w.planOf(value.Type().Elem())
	if err != nil {
		return fmt.Errorf("ecs: cannot keep %q: %w", name, err)
	}
	s := &state{name: name, typ: p.typ, initial: reflect.New(p.typ).UnsafePointer(), value: value.UnsafePointer(), plan: p}
	deep := copier{mapping: &Mapping{identity: true}}
	deep.copyValue(p, s.initial, s.value, nil)
	return w.addState(s)
}

// Attach makes w's snapshots cover a's state. Attachments are saved and restored in
// the order they were attached.
//
// It is an error if the name is in use, by Attach or [Keep], if a lacks Save or
// Restore, or if it has only one of Append and Decode.
func Attach[S any](w *World, name string, a Attachment[S]) error {
	if a.Save == nil || a.Restore == nil {
		return fmt.Errorf("ecs: cannot attach %q: it needs both Save and Restore", name)
	}
	if (a.Append == nil) != (a.Decode == nil) {
		return fmt.Errorf("ecs: cannot attach %q: it needs both Append and Decode, or neither", name)
	}
	s := &state{
		name: name, typ: reflect.TypeFor[S](), initial: unsafe.Pointer(new(S)),
		save:    func(p unsafe.Pointer) { a.Save((*S)(p)) },
		restore: func(p unsafe.Pointer) { a.Restore((*S)(p)) },
	}
	if a.Hash != nil {
		s.hash = func(p unsafe.Pointer) uint64 { return a.Hash((*S)(p)) }
	}
	if a.Append != nil {
		s.append = func(dst []byte, p unsafe.Pointer) ([]byte, error) { return a.Append(dst, (*S)(p)) }
		s.decode = func(data []byte, p unsafe.Pointer) error { return a.Decode(data, (*S)(p)) }
	}
	return w.addState(s)
}

// BeforeSave has [World.Save] call hook before it records anything, after the hooks
// added earlier. The hook may change the world.
func (w *World) BeforeSave(hook func()) { w.beforeSave = append(w.beforeSave, hook) }

// AfterRestore has [World.Restore] call hook once everything is back, attachments
// too, after the hooks added earlier.
func (w *World) AfterRestore(hook func()) { w.afterRestore = append(w.afterRestore, hook) }

func (w *World) addState(s *state) error {
	if slices.ContainsFunc(w.states, func(other *state) bool { return other.name == s.name }) {
		return fmt.Errorf("ecs: the world already keeps or has attached state named %q", s.name)
	}
	w.states = append(w.states, s)
	return nil
}

func (w *World) saveStates(s *Snapshot, deep *copier) {
	s.states = resize(s.states, len(w.states))
	for i := range s.states {
		to := &s.states[i]
		if from := w.states[i]; to.state != from {
			*to = savedState{from, reflect.New(from.typ).UnsafePointer()}
		}
		if to.save != nil {
			to.save(to.saved)
		} else {
			deep.copyValue(to.plan, to.saved, to.value, to.state)
		}
	}
}

func (w *World) restoreStates(s *Snapshot, deep *copier) {
	for i, to := range w.states {
		if to.restore == nil {
			deep.copyValue(to.plan, to.value, s.stateAt(i), to)
		}
	}
	for i, to := range w.states {
		if to.restore != nil {
			to.restore(s.stateAt(i))
		}
	}
}

// stateAt returns the saved form of the i'th state of s's world.
func (s *Snapshot) stateAt(i int) unsafe.Pointer {
	if i < len(s.states) {
		return s.states[i].saved
	}
	return s.world.states[i].initial
}
