package sprites_test

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestAfterEditsRestoresAndDisablingTheLayersEqualFreshOnes(t *testing.T) {
	for seed := range uint64(25) {
		g, random := enginetest.New(t, engine.Options{Logger: slog.New(slog.DiscardHandler)}, nil), rand.New(rand.NewPCG(seed, 7))
		s := g.Engine().Scene()
		w, layers := s.World(), sprites.NewSprites(s)
		everything := ecs.NewQuery1(w, ecs.Read[scene.Name](), ecs.IncludeDisabled())
		pick := func() (e ecs.Entity) {
			n := random.IntN(everything.Len() + 1)
			for e = range everything.All() {
				if n--; n < 0 {
					break
				}
			}
			return e
		}
		place := func() scene.Transform { return scene.At(float32(random.IntN(5)-2), float32(random.IntN(5)-2), 0) }
		colour := func() opt.Value[math32.Color4] { return opt.Of(math32.RGBA(random.Float32(), 0, 0, 1)) }
		sprite := func() scene.Sprite { return scene.Sprite{Layer: random.IntN(2), Tint: colour(), Size: vec2(3, 3)} }
		words := func() scene.Text {
			return scene.Text{Layer: random.IntN(2), Tint: colour(), Text: strings.Repeat("x", random.IntN(9))}
		}
		var saved [2]scene.Snapshot
		require.NoError(t, errors.Join(s.Snapshot(&saved[0]), s.Snapshot(&saved[1])))
		edits := []func(){
			func() { s.Spawn(scene.Name{}, place(), sprite()) },
			func() { s.Spawn(scene.Name{}, place(), words()) },
			func() { s.Spawn(scene.Name{}, place()) },
			func() {
				s.Spawn(scene.Name{}, place(), sprite(), scene.Collider{Sensor: true}, scene.Body{Velocity: vec(9, 0, 0)})
			},
			func() { s.Destroy(pick()) },
			func() { w.Add(pick(), sprite()) },
			func() { set(s, pick(), sprite()) },
			func() { set(s, pick(), words()) },
			func() { set(s, pick(), place()) },
			func() {
				w.Add(pick(), scene.SpriteAnimator{Clip: render.Flipbook{Sheet: render.Sheet{Width: 1, Height: 1}, Count: 4, Rate: 60}})
			},
			func() { ecs.StoreOf[scene.Sprite](w).Remove(pick()) },
			func() { ecs.StoreOf[scene.Text](w).Remove(pick()) },
			func() { ecs.StoreOf[scene.SpriteAnimator](w).Remove(pick()) },
			func() {
				if e := pick(); !ecs.StoreOf[scene.Body](w).Has(e) {
					ecs.StoreOf[scene.Transform](w).Remove(e)
				}
			},
			func() { _ = w.SetParent(pick(), pick()) }, // a cycle is refused
			func() { _ = w.SetParent(pick(), ecs.None) },
			func() { s.SetEnabled(pick(), false) },
			func() { s.SetEnabled(pick(), true) },
			func() { require.NoError(t, g.Engine().Advance(random.Float64()/40)) },
			func() { require.NoError(t, s.Snapshot(&saved[random.IntN(2)])) },
			func() { require.NoError(t, s.Snapshot(&saved[random.IntN(2)])) },
			func() { require.NoError(t, s.Restore(&saved[random.IntN(2)])) },
		}
		for round := range 60 {
			edits[random.IntN(4)]()
			for range random.IntN(10) {
				edits[random.IntN(len(edits))]()
			}
			fresh := sprites.NewSprites(s)
			want, got := listed(fresh, s), listed(layers, s)
			require.True(t, slices.Equal(want, got), "seed %d, round %d", seed, round)
			picked, _ := layers.Pick(vec2(640, 360), scene.SpritePickOptions{})
			top, _ := fresh.Pick(vec2(640, 360), scene.SpritePickOptions{})
			require.Equal(t, top, picked, "seed %d, round %d", seed, round)
		}
	}
}

func TestARollbackUploadsOnlyWhatDiffers(t *testing.T) {
	f := newFlat(t)
	var saved scene.Snapshot
	require.NoError(t, f.scene.Snapshot(&saved))
	uploaded := func(x float32) int {
		require.NoError(t, f.scene.Restore(&saved))
		for range 500 {
			f.scene.Spawn(scene.At(20, 0, 0), scene.Sprite{}, scene.Text{Text: "same"})
		}
		f.scene.Spawn(scene.At(x, 0, 0), scene.Sprite{})
		f.Screenshot()
		return f.Engine().Stats().UploadedBytes
	}
	assert.Greater(t, uploaded(0), 500*8)
	still := uploaded(0)
	assert.Less(t, still, 1000, "the frame block alone")
	assert.Equal(t, still+8, uploaded(1))
}
