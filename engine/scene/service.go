package scene

import "reflect"

// Provide makes a subsystem the scene's one T, so that its package can give scripts functions that find it with [Service].
// Unlike a resource it is not data: it is not cloned, saved or rolled back.
func Provide[T any](s *Scene, service T) { s.services[reflect.TypeFor[T]()] = service }

// Service returns what [Provide] was given for T, or the zero T.
func Service[T any](s *Scene) T {
	service, _ := s.services[reflect.TypeFor[T]()].(T)
	return service
}
