package models_test

import (
	"image/color"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func TestAScaleThatIsAnimatedToZeroDrawsNothing(t *testing.T) {
	s := newStudio(t)
	parent := s.scene.Spawn(scene.Transform{Position: vec(3, 0, 0)})
	require.NoError(t, s.scene.World().SetParent(s.scene.Spawn(s.box(green)), parent))
	root := s.scene.Spawn(scene.Transform{Position: vec(-3, 0, 0)}, s.box(red))
	sprite := s.scene.Spawn(scene.Sprite{Size: math32.Vec2(8, 8)})
	for _, scale := range []float32{1, 0.5, 0, 0, 1} {
		for _, e := range []ecs.Entity{parent, root, sprite} {
			scene.Edit[scene.Transform](s.scene, e).Scale = vec(scale, scale, scale)
		}
		s.Run(1)
		want := []color.RGBA{red, white, green}
		if scale == 0 {
			want = []color.RGBA{black, black, black}
		}
		assert.Equal(t, want, s.row(-3, 0, 3), scale)
	}
}

func TestTheRenderersTransformHasTheScenesFields(t *testing.T) {
	ours, theirs := reflect.TypeFor[scene.Transform](), reflect.TypeFor[render.Transform]()
	for i := range ours.NumField() {
		a, b := ours.Field(i), theirs.Field(i)
		assert.True(t, a.Name == b.Name && a.Type == b.Type && a.Offset == b.Offset, a.Name)
	}
}
