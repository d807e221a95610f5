package ragdoll_test

import (
	"log/slog"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/ragdoll"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var vec = math32.Vec3

type figure struct {
	file, clip string
	scale      math32.Vector3
	height     float32 // roughly
}

var (
	knight  = figure{"kit/knight/Knight.glb", "Running_A", vec(1, 1, 1), 2.3}
	figures = map[string]figure{
		"knight":   knight,
		"mirrored": {knight.file, knight.clip, vec(-1, 1, 1), 2.3},
		"fox":      {"gltf/Fox.glb", "Walk", vec(0.01, 0.01, 0.01), 0.8},
		"figure":   {"gltf/RiggedFigure.glb", "0", vec(1, 1, 1), 1.5},
	}
)

type stage struct {
	*enginetest.Game
	t *testing.T
	e ecs.Entity
}

func emptyStage(t *testing.T, saves string) *stage {
	o := engine.Options{Files: os.DirFS(need.Shared(t, "corpus")), SaveFolder: saves, Logger: slog.New(slog.DiscardHandler)}
	return &stage{Game: enginetest.New(t, o, func(e *engine.Engine) error { return e.Use(ragdoll.Plugin()) }), t: t}
}

func newStage(t *testing.T, f figure, r ragdoll.Ragdoll, more ...any) *stage {
	return emptyStage(t, "").with(f, r, more...)
}

func (st *stage) with(f figure, r ragdoll.Ragdoll, more ...any) *stage {
	model, err := st.Engine().Assets().LoadModel(f.file)
	require.NoError(st.t, err)
	st.scene().Spawn(scene.At(0, -0.5, 0), scene.Collider{Shape: scene.ShapeBox, Size: vec(200, 1, 200)})
	st.e = st.scene().Spawn(append(more, scene.At(0, 0, 0).WithScale(f.scale), scene.Model{Asset: model}, scene.Animator{Playback: scene.Playback{Clip: f.clip}}, r)...)
	return st
}

func (st *stage) scene() *scene.Scene       { return st.Engine().Scene() }
func (st *stage) ragdoll() *ragdoll.Ragdoll { return scene.Edit[ragdoll.Ragdoll](st.scene(), st.e) }

func (st *stage) steps(n int) {
	for range n {
		if err := st.Engine().Step(); err != nil {
			st.t.Fatal(err)
		}
	}
}

// limbs is keyed by bone.
func (st *stage) limbs() map[string]physics.BodyState {
	all := map[string]physics.BodyState{}
	for e, l := range ecs.NewQuery1(st.scene().World(), ecs.Read[ragdoll.Limb]()).All() {
		all[l.Bone], _ = st.scene().Physics().BodyState(st.scene().BodyOf(e))
	}
	return all
}

func (st *stage) momentum() (mass float32, momentum math32.Vector3) {
	for _, l := range st.limbs() {
		mass, momentum = mass+l.Mass, momentum.AddScaled(l.Velocity, l.Mass)
	}
	return mass, momentum
}

// joints returns where the skin's bones are in the world.
func (st *stage) joints() (at []math32.Vector3) {
	s := st.scene()
	rig, toWorld := s.RigOf(st.e), s.WorldMatrix(st.e)
	matrices := s.Pose(st.e).Matrices()
	hips := -1
	for _, name := range []string{"hips", "b_Hip_01", "torso_joint_1"} {
		if node, err := rig.Node(name); err == nil {
			hips = node
		}
	}
	for _, node := range rig.Model.Skins[0].Joints {
		if node == hips || rig.Skeleton.Beneath(node, hips) {
			at = append(at, toWorld.MulPoint(matrices[node].Translation()))
		}
	}
	return at
}

func farthest(a, b []math32.Vector3) (most float32) {
	for i := range a {
		most = max(most, a[i].Distance(b[i]))
	}
	return most
}

func (st *stage) bodyCount() (n int) {
	for range st.scene().Physics().Bodies() {
		n++
	}
	return n
}
