package library

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
)

// Asset is the handle of a *T, for a kind that [NewKind] describes. Like the other
// handles it can be a component's field, which scene files store by path.
// Name it with an alias, as in "type Curve = library.Asset[Points]"; a new type would not be a handle.
type Asset[T any] uint64

func (h Asset[T]) id() id { return id(h) }

// Get returns h's value, for reading, or nil if h is not alive. A reload gives the
// handle another value, so keep the handle and not the pointer.
func (h Asset[T]) Get(l *Library) *T { return valueOf[T](l, id(h)) }

// KindOptions say how assets of type T are read and freed. Only Load is needed.
type KindOptions[T any] struct {
	Extensions []string // such as ".gust", by which an editor offers files

	// Load reads the file of that name, and any others that it needs. It may run on any goroutine.
	// With HotReload it is called again when a file that it opened through fsys changes.
	Load func(fsys fs.FS, name string) (*T, error)
	// Reload, if set, sees the fresh value before it takes the place of the old one, which may be a
	// placeholder. It can carry state over. An error keeps the old one.
	Reload func(old, fresh *T) error
	// Placeholder makes a stand-in for a file that is missing or broken; nil means the zero T.
	Placeholder func() *T
	// Release, if set, is called once for each value: when it is freed, replaced or refused, or the engine closes.
	Release func(*T)
}

// NewKind describes the kind whose handles are [Asset] of T, for a plugin's Assets. Name is a word such as "gust curve".
func NewKind[T any](name string, o KindOptions[T]) *Kind {
	if o.Placeholder == nil {
		o.Placeholder = func() *T { return new(T) }
	}
	k := plainKind[Asset[T]](name, o, func(f file) (*T, error) {
		if f.source.Part != "" {
			return nil, errPart(name, f.source.Part)
		}
		value, err := o.Load(f.fsys, f.name)
		if open, ok := errors.AsType[*fs.PathError](err); ok && open.Path == f.name && errors.Is(err, fs.ErrNotExist) {
			err = fs.ErrNotExist // the library names the file, by a path that the user knows
		} else if value == nil && err == nil {
			err = fmt.Errorf("the Load of the kind %q returned neither a value nor an error", name)
		}
		return value, err
	})
	if o.Load == nil {
		k.read = nil
	}
	return k
}

// plainKind is for assets that are one value, and hold no others.
func plainKind[H HandleType, T any](name string, o KindOptions[T], load func(file) (*T, error)) *Kind {
	release := func(value *T) {
		if value != nil && o.Release != nil {
			o.Release(value)
		}
	}
	return kindOf[H](name, o.Extensions, Kind{
		read: func(_ *Library, f file) reading {
			fresh, err := load(f)
			if err != nil {
				return reading{err: err}
			}
			return reading{discard: func() { release(fresh) }, install: func(e *entry) error {
				old, _ := e.value.(*T)
				if old != nil && o.Reload != nil {
					if err := o.Reload(old, fresh); err != nil {
						return err
					}
				}
				e.value = fresh
				release(old)
				return nil
			}}
		},
		placeholder: func(_ *Library, e *entry) { e.value = o.Placeholder() },
		release: func(_ *Library, e *entry) {
			if value, ok := e.value.(*T); ok && o.Release != nil {
				release(value)
				e.value = nil
			}
		},
	})
}

// Add takes over a value that the program made, which must not change afterwards.
func Add[T any](l *Library, value *T) (Asset[T], error) {
	k := kindFor[Asset[T]](l)
	switch {
	case k == nil:
		return 0, errNoKind(reflect.TypeFor[Asset[T]]())
	case value == nil:
		return 0, errors.New("add " + k.name + ": the value is nil")
	}
	return Asset[T](l.added(l.insert(&entry{kind: k, value: value}))), nil
}

func valueOf[T any](l *Library, i id) (value *T) {
	if e := l.find(i); e != nil {
		value, _ = e.value.(*T)
	}
	return value
}
