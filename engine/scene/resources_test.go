package scene_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32/opt"
)

func savedAsResource[T any](t *testing.T, value T) {
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Value", scene.TypeOptions[T]{}))
	s := p.empty()
	ecs.SetResource(s.World(), value)
	assert.Equal(t, &value, ecs.Resource[T](p.reload(s).World()))
}

func TestResourcesNeedNotBeStructs(t *testing.T) {
	type counter int
	type flags map[string]bool
	savedAsResource(t, counter(3))
	savedAsResource(t, counter(0))
	savedAsResource(t, flags{"gate": true})
	savedAsResource(t, flags(nil))
	savedAsResource(t, []string{"key"})
}

func TestAnOptionalValueThatHoldsNothingStaysSet(t *testing.T) {
	type optionals struct {
		List   opt.Value[[]int]
		Nested opt.Value[opt.Value[opt.Value[int]]]
		Alike  opt.Value[map[string]int]
		Unset  opt.Value[[]int]
		Dash   int `json:"-,"` //nolint:staticcheck // the spelling that encoding/json documents
	}
	savedAsResource(t, optionals{
		List: opt.Of([]int(nil)), Nested: opt.Of(opt.Of(opt.Value[int]{})), Alike: opt.Of(map[string]int{"$set": 1}), Dash: 4,
	})
}

func TestAnUnsavedResourceThatCannotBeClonedFailsOnlyAClone(t *testing.T) {
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Log", scene.TypeOptions[strings.Builder]{Unsaved: true}))
	s := p.empty()
	before := p.text(s)
	ecs.SetResource(s.World(), strings.Builder{})
	assert.Equal(t, before, p.text(s))
	_, err := s.Clone()
	assert.ErrorContains(t, err, "strings.Builder")
}
