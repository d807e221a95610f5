package library_test

import (
	"errors"
	"io/fs"
	"reflect"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
)

// dial is an asset whose file holds one number. It refuses to be reloaded as a negative one.
type dial struct{ level int }

func dialKind(released *[]int) *library.Kind {
	return library.NewKind("dial", library.KindOptions[dial]{
		Extensions: []string{".dial"},
		Load: func(fsys fs.FS, name string) (*dial, error) {
			text, err := fs.ReadFile(fsys, name)
			if err != nil {
				return nil, err
			}
			level, err := strconv.Atoi(string(text))
			return &dial{level}, err
		},
		Reload: func(_, fresh *dial) error {
			if fresh.level < 0 {
				return errors.New("it is negative")
			}
			return nil
		},
		Placeholder: func() *dial { return &dial{99} },
		Release:     func(d *dial) { *released = append(*released, d.level) },
	})
}

func loadDial(l *library.Library, path string) (library.Asset[dial], error) {
	return library.Load[library.Asset[dial]](l, library.Source{Path: path})
}

func TestEachValueOfAKindIsReleasedOnce(t *testing.T) {
	w := newWorkshop(t)
	w.save("a.dial", "1")
	h := must(loadDial(w.Library, "a.dial"))
	assert.Equal(t, h, must(loadDial(w.Library, "A.dial")))
	w.save("a.dial", "2")
	w.save("a.dial", "-3")
	assert.Equal(t, 2, h.Get(w.Library).level)
	assert.EqualError(t, w.LoadError(h), "a.dial: it is negative")
	assert.Equal(t, []int{1, -3}, w.released, "one replaced, and one refused")

	stop := w.Host().Checkpoint()
	w.Release(h)
	w.Release(h)
	during := must(library.Add(w.Library, &dial{4}))
	stop()
	assert.Nil(t, during.Get(w.Library))
	assert.Equal(t, 2, h.Get(w.Library).level)

	w.Host().Close()
	w.Release(h)
	w.Release(h)
	assert.Equal(t, []int{1, -3, 4, 2}, w.released)
}

func TestAKindThatCannotWorkIsRefused(t *testing.T) {
	l := library.New(library.Options{Files: fstest.MapFS{"a": {}}})
	_, err := loadDial(l, "a")
	require.ErrorContains(t, err, "first use the plugin")
	assert.Nil(t, l.Host().Placeholder(library.Asset[dial](0), library.Source{Path: "a"}))

	require.NoError(t, l.Host().AddKind(dialKind(nil)))
	nothing := func(fs.FS, string) (*int, error) { return nil, nil }
	for want, kind := range map[string]*library.Kind{
		"nil or empty":        nil,
		"already belongs to":  dialKind(nil),
		"no name":             library.NewKind("", library.KindOptions[int]{Load: nothing}),
		"has that name":       library.NewKind("model", library.KindOptions[int]{Load: nothing}),
		"no Load":             library.NewKind("n", library.KindOptions[int]{}),
		"is not an extension": library.NewKind("n", library.KindOptions[int]{Load: nothing, Extensions: []string{"txt"}}),
	} {
		assert.ErrorContains(t, l.Host().AddKind(kind), want)
	}
	require.NoError(t, l.Host().AddKind(library.NewKind("n", library.KindOptions[int]{Load: nothing})))
	_, err = library.Load[library.Asset[int]](l, library.Source{Path: "a"})
	assert.ErrorContains(t, err, "neither a value nor an error")
}

func TestOnlyHandlesAreHandles(t *testing.T) {
	for _, h := range []any{library.Box, library.Asset[dial](0)} {
		assert.True(t, library.IsHandle(reflect.TypeOf(h)), "%T", h)
	}
	for _, other := range []any{nil, uint64(0), new(library.Box), struct{ library.Model }{}} {
		assert.False(t, library.IsHandle(reflect.TypeOf(other)), "%T", other)
	}
}

func TestAnUnnamedAssetIsFoundInAnotherLibraryByItsOrder(t *testing.T) {
	add := func(l *library.Library) []library.Handle {
		model := must(l.AddModel(asset.NewModel(asset.Primitive{Mesh: asset.NewBox(asset.BoxOptions{}), Material: &asset.Material{}})))
		return []library.Handle{
			library.Sphere, model, l.ModelMaterial(model, 0), must(l.AddPBR(asset.Material{})), must(l.AddPBR(asset.Material{})),
			must(library.Add(l, &dial{})), must(l.LoadTexture("textures/cloth.png")),
		}
	}
	here, there := newWorkshop(t), newWorkshop(t)
	stop := there.Host().Checkpoint()
	add(there.Library)
	stop()
	must(there.LoadModel("models/sail.gltf"))
	mine, theirs := add(here.Library), add(there.Library)
	for i, h := range mine {
		source, ok := here.Host().Identify(h)
		require.True(t, ok)
		assert.Equal(t, theirs[i], must(there.Load(reflect.TypeOf(h), source)), source)
	}
}
