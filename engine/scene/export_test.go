package scene

import "reflect"

// stepper is what the tests use of the plugin of rigid bodies, as they stand in for the loop.
type stepper interface {
	Sync() error
	Step(dt float32) error
	Review()
	Visits() uint64
}

func (s *Scene) Sync() error           { return s.bodies.(stepper).Sync() }
func (s *Scene) Step(dt float32) error { return s.bodies.(stepper).Step(dt) }
func (s *Scene) Review()               { s.bodies.(stepper).Review() }
func (s *Scene) Visits() uint64        { return s.bodies.(stepper).Visits() }

// RegisterType registers one that was made at run time.
func (ts *Types) RegisterType(name string, t reflect.Type) error {
	return ts.register(name, t, typeOptions{New: func() any { return reflect.New(t).Interface() }})
}
