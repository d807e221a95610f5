package scene_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// stacked returns the names of a scene's sprites, bottom first, or ids for those with none.
func stacked(s *scene.Scene) (names []string) {
	var all []ecs.Entity
	for e := range ecs.NewQuery1(s.World(), ecs.Read[scene.Sprite]()).All() {
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b ecs.Entity) int { return cmp.Compare(s.Tools().SpriteRank(a), s.Tools().SpriteRank(b)) })
	for _, e := range all {
		name, _ := scene.Get[scene.Name](s, e)
		names = append(names, cmp.Or(name.Text, string(s.ID(e))))
	}
	return names
}

func TestTheSpriteFixtureMeansWhatItSays(t *testing.T) {
	p := newProject(t)
	loaded := p.load("cards.scene")
	for _, s := range []*scene.Scene{loaded, p.reload(loaded)} {
		assert.Empty(t, s.Warnings())
		assert.Equal(t, []string{"queen", "ace", "king"}, stacked(s))
		assert.Equal(t, render.Camera2D{PixelsPerUnit: 32, View: math32.Vec2(16, 9)}, s.Camera2D())
		assert.Equal(t, scene.SpriteLayer{ID: 2, YSort: true, Parallax: opt.Of(math32.Vec2(0.5, 1)), PixelsPerUnit: 32}, s.SpriteLayer(2))
		assert.Equal(t, scene.Sprite{Layer: 2, Size: math32.Vec2(2, 3), Source: math32.Rect(8, 0, 8, 8), Slice: render.Insets{Left: 2}}, byID[scene.Sprite](t, s, "ace"))
		assert.Equal(t, math32.Rect(16, 0, 8, 8), byID[scene.SpriteAnimator](t, s, "ace").Source())
	}
	for _, bad := range []string{`"ace"`, `[null]`} {
		_, err := p.parse(strings.Replace(p.read("cards.scene"), `["ace", "gone", "king"]`, bad, 1))
		assert.ErrorContains(t, err, "level.scene:22: ")
		assert.ErrorContains(t, err, "raised")
	}
}

func TestTheOrderOfSpritesSurvivesClonesSavesAndPastes(t *testing.T) {
	for seed := range uint64(20) {
		p, random := newProject(t), rand.New(rand.NewPCG(seed, 0))
		s := p.empty()
		var all []ecs.Entity
		var want []string
		pick := func() ecs.Entity { return all[random.IntN(len(all))] }
		for i := range 40 {
			name := strconv.Itoa(i)
			all, want = append(all, s.Spawn(scene.Sprite{}, scene.Name{Text: name})), append(want, name)
			switch random.IntN(6) {
			case 0:
				s.Destroy(pick())
			case 1:
				_ = s.World().SetParent(pick(), pick())
			case 2:
				_ = s.World().MoveBefore(pick(), pick())
			case 3:
				s.World().Add(pick(), scene.Model{})
			}
		}
		want = slices.DeleteFunc(want, func(name string) bool {
			i, _ := strconv.Atoi(name)
			return !s.World().Alive(all[i])
		})
		text, err := s.Tools().Copy(s.Tools().Roots()...)
		require.NoError(t, err)
		pasted := p.empty()
		_, err = pasted.Tools().Paste(text, ecs.None)
		require.NoError(t, err)
		for _, other := range []*scene.Scene{s, p.keep(s.Clone()), p.reload(s), pasted} {
			other.Spawn(scene.Sprite{}, scene.Name{Text: "new"})
			require.Equal(t, want, stacked(other)[:len(want)], "seed %d", seed)
			require.Equal(t, "new", stacked(other)[len(want)])
		}
	}
}

func TestAnInstanceHasItsPrefabsOrder(t *testing.T) {
	p := newProject(t)
	s := p.empty()
	shadow := s.Spawn(scene.Sprite{}, scene.Name{Text: "shadow"})
	hero := s.Spawn(scene.Sprite{}, scene.Name{Text: "hero"})
	require.NoError(t, s.World().SetParent(shadow, hero))
	require.NoError(t, s.Tools().SavePrefab(hero, p.path("hero.prefab")))

	level := p.empty()
	for range 2 {
		scope := level.World().Begin()
		_, err := level.Instantiate(scene.Prefab(p.path("hero.prefab")), scene.InstanceOptions{})
		require.NoError(t, err)
		scope.End()
	}
	assert.Equal(t, []string{"shadow", "hero", "shadow", "hero"}, stacked(level))
	assert.Equal(t, stacked(level), stacked(p.reload(level)))
	assert.NotContains(t, p.read("level.scene"), "raised")

	s.World().Add(shadow, scene.Sprite{})
	require.NoError(t, s.Tools().SavePrefab(hero, p.path("hero.prefab")))
	assert.Equal(t, []string{"hero", "shadow", "hero", "shadow"}, stacked(p.load("level.scene")), "the level follows the prefab")
}
