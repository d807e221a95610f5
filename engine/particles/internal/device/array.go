package device

import "github.com/ingot3d/ingot/render"

// array is a buffer that follows the length asked of it, and loses its contents when it does.
type array[T any] struct {
	buffer *render.Buffer[T]
	slack  int // updates for which it has been far too long
}

const (
	leastItems = 64
	slackLimit = 300
)

func (a *array[T]) fit(r *render.Renderer, length int) error {
	length = max(length, leastItems/2)
	if a.buffer != nil && length <= a.buffer.Len() {
		if a.slack++; a.buffer.Len() <= 8*length {
			a.slack = 0
		}
		if a.slack < slackLimit {
			return nil
		}
	}
	buffer, err := render.NewBuffer[T](r, 2*length)
	if err == nil {
		a.close()
		*a = array[T]{buffer: buffer}
	}
	return err
}

// hasten has the next fit shorten the array if it is far too long.
func (a *array[T]) hasten() { a.slack = slackLimit }

func (a *array[T]) close() {
	if a.buffer != nil {
		a.buffer.Close()
	}
}

// stream is an array that is filled afresh in each update.
type stream[T any] struct {
	array[T]
	items []T
}

func (s *stream[T]) upload(r *render.Renderer) error {
	if err := s.fit(r, len(s.items)); err != nil {
		return err
	}
	return s.buffer.Write(0, s.items)
}
