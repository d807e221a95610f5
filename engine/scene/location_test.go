package scene_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

func (p *project) link(target, name string) {
	require.NoError(p, os.MkdirAll(p.path(name+"/.."), 0o777))
	require.NoError(p, os.Symlink(target, p.path(name)))
}

func (p *project) holding(prefab string) (*scene.Scene, ecs.Entity) {
	s := p.empty()
	root := s.Spawn()
	_, err := s.Instantiate(scene.Prefab(p.path(prefab)), scene.InstanceOptions{Parent: root})
	require.NoError(p, err)
	return s, root
}

func TestAPrefabThatWouldContainItselfIsRefused(t *testing.T) {
	p := newProject(t)
	const door = "prefabs/door.prefab"
	s, root := p.holding(door)
	require.NoError(t, s.Tools().SavePrefab(root, p.path("house.prefab")))
	p.link("prefabs/door.prefab", "gate.prefab")
	p.link("prefabs", "parts")
	p.link("house.prefab", "home.prefab")
	before := p.read(door)
	for _, held := range []string{door, "gate.prefab", "house.prefab", "home.prefab"} {
		for _, saved := range []string{door, "gate.prefab", "parts/door.prefab"} {
			s, root := p.holding(held)
			require.ErrorContains(t, s.Tools().SavePrefab(root, p.path(saved)), "would then contain itself")
			require.ErrorContains(t, s.Save(p.path(saved)), "would then contain itself")
		}
	}
	assert.Equal(t, before, p.read(door))
}

func TestAPrefabThatIsSavedAgainShowsInThoseThatHoldIt(t *testing.T) {
	p := newProject(t)
	s, root := p.holding("prefabs/door.prefab")
	require.NoError(t, s.Tools().SavePrefab(root, p.path("house.prefab")))
	s, _ = p.holding("house.prefab")
	require.NoError(t, s.Tools().SavePrefab(s.Spawn(scene.Name{Text: "Curtain"}), p.path("prefabs/door.prefab")))
	house, err := s.Instantiate(scene.Prefab(p.path("house.prefab")), scene.InstanceOptions{})
	require.NoError(t, err)
	assert.Equal(t, "Curtain", scene.Edit[scene.Name](s, s.World().FirstChild(house)).Text)
}

func TestPathsCountFromTheRealFile(t *testing.T) {
	p := newProject(t)
	require.NoError(t, os.Mkdir(p.path("levels"), 0o777))
	p.link("../../levels/a.scene", "far/away/file.scene")
	p.link(p.path("levels/a.scene"), "absolute.scene")
	p.link("../../levels", "far/away/folder")
	p.link(p.folder, "far/project")
	for _, way := range []string{"far/away/file.scene", "absolute.scene", "far/away/folder/a.scene", "far/project/levels/a.scene"} {
		s, _ := p.holding("prefabs/door.prefab")
		require.NoError(t, s.Save(p.path(way)), "the link dangles")
		assert.Contains(t, p.read("levels/a.scene"), `"../prefabs/door.prefab"`, way)
		loaded := p.load(way)
		assert.Empty(t, loaded.Warnings(), way)
		again, err := loaded.Marshal(p.path(way))
		require.NoError(t, err)
		assert.Equal(t, p.read("levels/a.scene"), string(again))
		require.NoError(t, os.Remove(p.path("levels/a.scene")))
	}
	assert.NoFileExists(t, p.path("levels/a.scene"))
	_, err := os.Readlink(p.path("absolute.scene"))
	assert.NoError(t, err, "it is still a link")
}

func TestALinkedFolderOfAssetsKeepsItsName(t *testing.T) {
	p, other := newProject(t), newProject(t)
	p.link(other.path("prefabs"), "shared")
	s, _ := p.holding("shared/door.prefab")
	assert.Contains(t, p.text(s), `"shared/door.prefab"`)
}

func TestAFileOfVersion1ThatCountsFromItsLinkOpens(t *testing.T) {
	p := newProject(t)
	p.write("prefabs/a.scene", sceneFile(`{"id": "a", "prefab": "prefabs/door.prefab"}`))
	p.link("prefabs/a.scene", "a.scene")
	assert.Empty(t, p.load("a.scene").Warnings())
}

func TestPathsInUnknownDataFollowTheFile(t *testing.T) {
	p := newProject(t)
	s := p.keep(p.parse(sceneFile(`{"id": "a", "components": {
		"Spawner": {"Makes": "prefabs/door.prefab", "Says": "v1.2"}, "Patrol": {"Home": ["hall.scene"]}}}`)))
	require.NoError(t, s.Save(p.path("prefabs/moved.scene")))
	for _, want := range []string{`"door.prefab"`, `"v1.2"`, `"../hall.scene"`} {
		assert.Contains(t, p.read("prefabs/moved.scene"), want)
	}
	assert.Contains(t, p.text(s), `"prefabs/door.prefab"`)
}

// merged returns what git makes of two branches of a scene, with both sides of each conflict kept.
func (p *project) merged(base string, ours, theirs func(*scene.Scene)) *scene.Scene {
	p.write("base.scene", base)
	for name, edit := range map[string]func(*scene.Scene){"ours.scene": ours, "theirs.scene": theirs} {
		s := p.load("base.scene")
		edit(s)
		require.NoError(p, s.Save(p.path(name)))
	}
	said, err := exec.Command("git", "merge-file", "--union", p.path("ours.scene"), p.path("base.scene"), p.path("theirs.scene")).CombinedOutput()
	require.NoError(p, err, "%s", said)
	return p.load("ours.scene")
}

func TestTwoBranchesThatAddEntitiesCanBothBeKept(t *testing.T) {
	add := func(name string) func(*scene.Scene) {
		return func(s *scene.Scene) {
			for range 2 {
				root := s.Spawn(scene.Body{Mass: 2, Fast: true}, scene.Collider{Sensor: true}, scene.Model{Asset: library.Box}, scene.Name{Text: name})
				require.NoError(t, s.World().SetParent(s.Spawn(scene.Sprite{}, scene.Name{Text: name + "'s"}), root))
			}
		}
	}
	p := newProject(t)
	grown := p.load("hall.scene")
	add("old")(grown)
	for _, base := range []*scene.Scene{p.empty(), p.load("hall.scene"), grown} {
		s := p.merged(p.text(base), add("ours"), add("theirs"))
		assert.Equal(t, base.World().Len()+8, s.World().Len())
		for _, name := range []string{"ours", "theirs"} {
			assert.Equal(t, s.ByName(name), s.World().Parent(s.ByName(name+"'s")))
		}
		assert.True(t, base.World().Len() == 0 || json.Valid([]byte(p.read("ours.scene"))))
	}
}

func TestTwoBranchesThatEditOneEntityMerge(t *testing.T) {
	p := newProject(t)
	s := p.empty()
	id := s.ID(s.Spawn(scene.At(1, 2, 3), scene.Body{Mass: 1}))
	s = p.merged(p.text(s),
		func(s *scene.Scene) { scene.Edit[scene.Body](s, s.ByID(id)).Mass = 5 },
		func(s *scene.Scene) { scene.Edit[scene.Transform](s, s.ByID(id)).Position.X = 6 })
	assert.Equal(t, []float32{5, 6}, []float32{byID[scene.Body](t, s, id).Mass, byID[scene.Transform](t, s, id).Position.X})
}
