package vk

import (
	"bytes"
	"unsafe"
)

type tagger[T any] interface {
	*T
	tag()
}

// Next prepares a struct to be another's PNext.
func Next[T any, P tagger[T]](s P) unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

func tagAll[T any, P tagger[T]](first P, n uint32) {
	if first == nil {
		return
	}
	all := unsafe.Slice((*T)(first), n)
	for i := range all {
		P(&all[i]).tag()
	}
}

// First returns the address of a slice's elements, or nil if it has none.
func First[T any](s []T) *T {
	if len(s) == 0 {
		return nil
	}
	return &s[0]
}

// List runs one of c's commands that is called once for a count and again for the items.
// It starts over on VK_INCOMPLETE, which says that the list grew in between.
func List[T any](c *Commands, command func(count *uint32, items *T) error) ([]T, error) {
	const tries = 8 // after which the part that was given will do
	for try := 1; ; try++ {
		var n uint32
		if err := command(&n, nil); err != nil || n == 0 {
			return nil, err
		}
		items := make([]T, n)
		c.Status = SUCCESS // some commands have no result
		if err := command(&n, &items[0]); err != nil {
			return nil, err
		}
		if c.Status == SUCCESS || try == tries {
			return items[:n], nil
		}
	}
}

// Bool returns a VkBool32.
func Bool(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// CString returns a zero-terminated copy of s.
func CString(s string) *byte { return &append([]byte(s), 0)[0] }

// CStrings returns an array of zero-terminated copies.
func CStrings(list []string) **byte {
	out := make([]*byte, len(list))
	for i, s := range list {
		out[i] = CString(s)
	}
	return First(out)
}

// String returns the text in a fixed array, up to its terminator.
func String(array []byte) string {
	text, _, _ := bytes.Cut(array, []byte{0})
	return string(text)
}

// GoString copies a zero-terminated string. Nil gives "".
func GoString(p *byte) string {
	n := 0
	for p != nil && *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}
