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

// List runs a command that is called once for a count and again for the items.
func List[T any](command func(count *uint32, items *T) error) ([]T, error) {
	var n uint32
	if err := command(&n, nil); err != nil || n == 0 {
		return nil, err
	}
	items := make([]T, n)
	err := command(&n, &items[0])
	return items[:n], err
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
