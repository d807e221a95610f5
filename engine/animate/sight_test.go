package animate_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/animate"
	"github.com/ingot3d/ingot/engine/scene"
)

// A knight who was out of sight is drawn, in the first frame that sees him, as one who was watched all along.
func TestAKnightIsRightInTheFrameThatHeComesIntoView(t *testing.T) {
	towards, away := scene.At(0, 1.2, 4).LookAt(v3(0, 1.2, 0)), scene.At(0, 1.2, 40).LookAt(v3(0, 1.2, 90))
	for name, pose := range map[string]func(game, ecs.Entity){
		"Player": func(g game, knight ecs.Entity) {
			player := animate.Player{Graph: must(animate.Load(g.scene().Assets(), "knight.graph"))}
			player.Trigger("attack")
			g.scene().World().Add(knight, player)
		},
		"IK": func(g game, knight ecs.Entity) {
			g.scene().World().Add(knight, animate.IK{
				Limbs: []animate.Limb{{End: "hand.l", Target: animate.Target{Point: v3(0.4, 0.5, 0.3)}}},
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			film := func(meanwhile scene.Transform) (first, last *image.RGBA) {
				g := startKnight(t, engine.Options{Width: 64, Height: 64})
				knight := g.hero()
				ecs.StoreOf[Hero](g.scene().World()).Remove(knight)
				ecs.StoreOf[animate.Player](g.scene().World()).Remove(knight)
				camera := g.scene().Spawn(towards, scene.Camera{})
				g.Run(1)
				first = g.Screenshot()
				*scene.Edit[scene.Transform](g.scene(), camera) = meanwhile
				g.Screenshot()
				pose(g, knight)
				for range 3 {
					g.Run(10)
					g.Screenshot()
				}
				*scene.Edit[scene.Transform](g.scene(), camera) = towards
				last = g.Screenshot()
				require.Empty(t, g.scene().Warnings())
				return first, last
			}
			before, watched := film(towards)
			_, found := film(away)
			assert.Greater(t, differing(before, watched), 30)
			assert.Zero(t, differing(watched, found))
		})
	}
}

// differing counts the channels of pixels that differ by more than rounding.
func differing(a, b *image.RGBA) (n int) {
	for i, p := range a.Pix {
		if max(p, b.Pix[i])-min(p, b.Pix[i]) > 2 {
			n++
		}
	}
	return n
}
