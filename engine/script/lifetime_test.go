package script_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

func TestStartsThatNeverEndFailTheFrame(t *testing.T) {
	var spawn, send func(*script.Context)
	spawn = func(ctx *script.Context) { ctx.Scene().Spawn(actor{Start: spawn}) }
	send = func(ctx *script.Context) {
		then := func(ctx *script.Context) { ctx.Scene().Spawn(actor{Start: send}) }
		script.Send(ctx, ctx.Scene().Spawn(victim{Then: then}), damage{})
	}
	for name, start := range map[string]func(*script.Context){"directly": spawn, "through events": send} {
		t.Run(name, func(t *testing.T) {
			g, s, d := playVictims(t)
			s.Spawn(actor{Start: start})
			require.ErrorContains(t, g.Engine().Frame(), "handlers keep answering")
			d.take()
			s.Spawn(witness{"later"})
			g.Run(1)
			assert.Contains(t, d.take(), "later start")
		})
	}
}

func TestManyShortLinesOfStartsAreNoLoop(t *testing.T) {
	const count = 20_000
	g, s, _ := playVictims(t)
	started := 0
	e := s.Spawn(victim{Then: func(ctx *script.Context) {
		ctx.Scene().Spawn(actor{Start: func(*script.Context) { started++ }})
	}})
	for range count {
		engine.Send(g.Engine(), e, damage{})
	}
	g.Run(1)
	assert.Equal(t, count, started)
}

func TestLootDroppedAsASceneClosesGoesWithIt(t *testing.T) {
	for _, byScript := range []bool{false, true} {
		g, s, d := play(t)
		path := filepath.Join(t.TempDir(), "loot.prefab")
		loot := s.Spawn(witness{"loot"}, scene.Collider{}, scene.Body{})
		require.NoError(t, s.Tools().SavePrefab(loot, path))
		s.Destroy(loot)
		next, err := g.Engine().NewScene(scene.Options{})
		require.NoError(t, err)

		drops := 0
		enemy := s.Spawn(actor{Destroy: func(ctx *script.Context) {
			dropped, err := ctx.Scene().Instantiate(scene.Prefab(path), scene.InstanceOptions{})
			require.NoError(t, err)
			scene.Edit[scene.Body](ctx.Scene(), dropped).Velocity.Y = 3
			drops++
		}})
		g.Run(1)
		if byScript {
			scene.Edit[actor](s, enemy).Fixed = func(ctx *script.Context) {
				ctx.SetScene(next)
				ctx.Scene().Close()
			}
		} else {
			g.Engine().SetScene(next)
			s.Close()
		}
		g.Run(2)
		assert.Equal(t, 1, drops)
		assert.Zero(t, s.World().Len())
		assert.Empty(t, d.take(), "the loot's script ran")
		_, err = s.Instantiate(scene.Prefab(path), scene.InstanceOptions{})
		assert.ErrorContains(t, err, "closed")
	}
}
