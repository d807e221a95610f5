package scene_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

const doorPrefab = "prefabs/door.prefab"

func TestFixingAPrefabFixesItsInstancesAndKeepsTheirOverrides(t *testing.T) {
	p := newProject(t)
	door := p.load(doorPrefab)
	*scene.Edit[scene.Body](door, door.ByID("leaf")) = scene.Body{Mass: 1, Fast: true}
	knob := door.Spawn(scene.Name{Text: "knob"})
	require.NoError(t, door.World().SetParent(knob, door.ByID("leaf")))
	require.NoError(t, door.Save(p.path(doorPrefab)))

	s := p.load("hall.scene")
	assert.Equal(t, scene.Body{Mass: 35, Fast: true}, byID[scene.Body](t, s, "front/leaf"))
	assert.Equal(t, "knob", byID[scene.Name](t, s, "front/"+door.ID(knob)).Text)
	assert.Equal(t, s.ByID("front/leaf"), byID[patrol](t, s, "front").Target)
	assert.Equal(t, upgraded(p.read("hall.scene")), p.text(s))
}

func TestOverridesOutliveWhatTheyOverride(t *testing.T) {
	for name, damage := range map[string]func(*project){
		"the file": func(p *project) { require.NoError(t, os.Remove(p.path(doorPrefab))) },
		"entities": func(p *project) {
			p.write(doorPrefab, sceneFile(`{"id": "frame", "components": {"ingot.Transform": {}}}`))
		},
	} {
		p := newProject(t)
		damage(p)
		s := p.load("hall.scene")
		assert.Len(t, s.Warnings(), 1, name)
		_, hasBody := scene.Get[scene.Body](s, s.ByID("front/leaf"))
		assert.False(t, hasBody, name)
		assert.Equal(t, upgraded(p.read("hall.scene")), p.text(s), name)
	}
}

func TestPrefabsThatCannotBeMadeAreErrors(t *testing.T) {
	p := newProject(t)
	p.write("loop.prefab", sceneFile(`{"id": "a", "prefab": "prefabs/../loop.prefab"}`))
	for i := range 20 {
		p.write(fmt.Sprint("deep", i), sceneFile(fmt.Sprintf(`{"id": "a", "prefab": "deep%d"}`, i+1)))
	}
	s := p.empty()
	for name, want := range map[string]string{"loop.prefab": "contains itself", "hall.scene": "this has 3", "deep0": "limit of 16", "gone": "gone"} {
		_, err := s.Instantiate(scene.Prefab(p.path(name)), scene.InstanceOptions{})
		assert.ErrorContains(t, err, want)
	}
	assert.Zero(t, s.World().Len())
	assert.ErrorContains(t, p.load("hall.scene").Save(p.path(doorPrefab)), "contain itself")
}

// outline describes a scene through the API alone, whatever its file would say.
func outline(s *scene.Scene, entities []ecs.Entity) (text string) {
	for _, e := range entities {
		text += fmt.Sprint(s.ID(e), s.Tools().PrefabOf(e))
		if route, ok := scene.Get[patrol](s, e); ok {
			text += fmt.Sprint(" patrol ", route.Speed, s.ID(route.Target))
		}
		at, _ := scene.Get[scene.Transform](s, e)
		text += fmt.Sprint(at.Position, "(", outline(s, slices.Collect(s.World().Children(e))), ")\n")
	}
	return text
}

func TestAnyEditsOfNestedInstancesSurviveASave(t *testing.T) {
	for seed := range uint64(40) {
		p, random := newProject(t), rand.New(rand.NewPCG(seed, 4))
		hall := p.load("hall.scene")
		require.NoError(t, hall.World().SetParent(hall.ByID("guard"), hall.ByID("front/leaf")))
		require.NoError(t, hall.Tools().SavePrefab(hall.ByID("front"), p.path("variant.prefab")))

		s := p.empty()
		for range 40 {
			all := append(slices.Collect(s.World().Entities()), ecs.None)
			a, b := all[random.IntN(len(all))], all[random.IntN(len(all))]
			switch random.IntN(9) {
			case 0, 1:
				_, err := s.Instantiate(scene.Prefab(p.path([]string{doorPrefab, "variant.prefab"}[random.IntN(2)])), scene.InstanceOptions{Parent: a})
				require.NoError(t, err)
			case 2:
				s.Destroy(a)
			case 3:
				_ = s.World().SetParent(a, b) // a cycle is refused
			case 4:
				_ = s.World().MoveBefore(a, s.World().FirstChild(s.World().Parent(a)))
			case 5:
				s.World().Add(a, patrol{Target: b, Speed: float32(random.IntN(4))})
			case 6:
				s.Tools().Types().Named("Patrol").Remove(s, a)
			case 7:
				s.World().Add(s.Spawn(), scene.At(random.Float32(), 0, 0))
			case 8:
				if copied, err := s.Tools().Copy(a); a != ecs.None {
					require.NoError(t, err)
					_, err = s.Tools().Paste(copied, b)
					require.NoError(t, err)
				}
			}
		}
		loaded := p.reload(s)
		require.Equal(t, outline(s, s.Tools().Roots()), outline(loaded, loaded.Tools().Roots()), "seed %d", seed)
		require.Empty(t, loaded.Warnings(), "seed %d", seed)
	}
}
