package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// outlined returns the middle of all that physics' debug drawing shows.
func (r rig) outlined() math32.Vector3 {
	require.NoError(r.t, r.Sync())
	var points []math32.Vector3
	r.Physics().Draw(func(from, to math32.Vector3, _ math32.Color) { points = append(points, from, to) }, physics.DrawOptions{})
	box := math32.Box3{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = math32.Box3{Min: box.Min.Min(p), Max: box.Max.Max(p)}
	}
	return box.Center()
}

// copied returns another scene, made from this one's text.
func (r rig) copied(roots ...ecs.Entity) (rig, []ecs.Entity) {
	data, err := r.Tools().Copy(roots...)
	require.NoError(r.t, err)
	other := newRig(r.t)
	pasted, err := other.Tools().Paste(data, ecs.None)
	require.NoError(r.t, err)
	return other, pasted
}

// joined returns another scene, made from the bytes of this one's snapshot.
func (r rig) joined() rig {
	var state scene.Snapshot
	require.NoError(r.t, r.Snapshot(&state))
	data, err := state.AppendBinary(nil)
	require.NoError(r.t, err)
	other := newRig(r.t)
	var read scene.Snapshot
	require.NoError(r.t, other.ParseSnapshot(data, &read))
	require.NoError(r.t, other.Restore(&read))
	return other
}

func TestAnOffsetTurnsAndScalesWithItsEntityWhateverTheShape(t *testing.T) {
	for shape := range scene.ShapeDecomposed + 1 {
		for _, part := range []bool{false, true} {
			if part && (shape == scene.ShapeMesh || shape == scene.ShapeHeightField) {
				continue
			}
			r := newRig(t)
			root := r.Spawn(scene.Transform{Position: vec(10, 0, 0), Rotation: quarterTurn, Scale: vec(2, 2, 2)})
			e := r.under(root, scene.Transform{Position: vec(0, 1, 0), Scale: vec(1, 3, 1)}, scene.Collider{Shape: shape, Offset: vec(1, 0.5, 0)})
			want := vec(10, 2+2*3*0.5, -2)
			if part {
				r.World().Add(root, scene.Body{Motion: physics.Kinematic})
			} else if shape == scene.ShapeHeightField {
				r.World().Add(e, scene.HeightField{Columns: 2, Heights: make([]float32, 4)})
				want = want.Add(vec(1, 0, -1))
			}
			near(t, want, r.outlined(), 0.01)
			copied, _ := r.copied(root)
			near(t, want, copied.outlined(), 0.01)
			near(t, want, r.joined().outlined(), 0.01)

			body := r.BodyOf(e)
			scene.Edit[scene.Collider](r.Scene, e).Offset.X = -1
			near(t, want.Add(vec(0, 0, 4)), r.outlined(), 0.01)
			assert.Equal(t, body, r.BodyOf(e))
		}
	}
}

func TestABodyWithAnOffsetStandsOnItsOriginAndSpinsAboutItsShape(t *testing.T) {
	r := newRig(t)
	r.floor()
	e := r.Spawn(scene.Transform{Position: vec(0, 1, 0), Scale: vec(-2, 2, 2)}, scene.Collider{Shape: scene.ShapeBox, Offset: vec(0, 0.5, 0)}, scene.Body{})
	top := r.Spawn(scene.At(9, 5, 0), scene.Collider{Offset: vec(1, 0, 0)}, scene.Body{Spin: vec(0, math32.Pi, 0), GravityScale: opt.Float(0)})
	r.steps(60)
	near(t, vec(0, 0, 0), r.at(e), 0.01)
	near(t, vec(11, 5, 0), r.at(top), 0.01)
}

func TestACharacterAtItsFeetStaysThereAsItCrouchesAndIsCopied(t *testing.T) {
	r := newRig(t)
	ground := r.floor()
	roof := r.Spawn(scene.Transform{Position: vec(4, 1.7, 0), Scale: vec(4, 1, 4)}, scene.Collider{})
	parent := r.Spawn(scene.Transform{Position: vec(0, 3, 0), Rotation: quarterTurn, Scale: vec(2, 2, 2)})
	e := r.under(parent, scene.At(0, -1.5, 0), scene.Character{AtFeet: true, Walk: vec(2, 0, 0)})
	r.steps(15)
	near(t, vec(0.5, 0, 0), r.at(e), 0.01)
	near(t, vec(0.5, 0.9, 0), r.simulated(e), 0.01)

	r.character(e).Height = 1
	for i := range 75 {
		r.steps(1)
		near(t, vec(0.5+float32(i+1)/30, 0, 0), r.at(e), 0.01)
		assert.InDelta(t, 0, r.DrawnMatrix(e).Translation().Y, 0.01)
	}
	r.character(e).Height = 0
	r.steps(30)
	require.True(t, r.character(e).Cramped)
	near(t, vec(4, 0.5, 0), r.simulated(e), 0.01)

	copied, roots := r.copied(ground, roof, parent)
	for other, e := range map[rig]ecs.Entity{r: e, r.joined(): e, copied: copied.World().FirstChild(roots[2])} {
		other.steps(1)
		near(t, vec(4.03, 0, 0), other.at(e), 0.01)
		other.steps(89)
		near(t, vec(7, 0, 0), other.at(e), 0.01)
		near(t, vec(7, 0.9, 0), other.simulated(e), 0.01)
	}
}

func TestACharactersOffsetMovesItsCapsuleAndNotItsEntity(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.Transform{Rotation: quarterTurn, Scale: vec(3, 3, 3)}, scene.Character{Offset: vec(1, 0.9, 0), GravityScale: opt.Float(0)})
	r.steps(2)
	near(t, vec(1, 0.9, 0), r.outlined(), 1e-3)
	body := r.BodyOf(e)
	r.character(e).Offset, r.transform(e).Position = vec(0, 2, 0), vec(5, 0, 0)
	r.steps(2)
	near(t, vec(5, 0, 0), r.at(e), 1e-5)
	near(t, vec(5, 2, 0), r.simulated(e), 1e-5)
	assert.Equal(t, body, r.BodyOf(e))

	bob := r.Spawn(scene.At(5, -3, 0), scene.Collider{}, scene.Body{}, scene.Joint{Kind: physics.JointDistance, A: e, Length: opt.Float(1)})
	r.steps(120)
	near(t, vec(5, -1, 0), r.at(bob), 0.02)

	r.character(e).Offset.X = math32.Inf(1)
	assert.ErrorContains(t, r.Sync(), "Offset")
}

func TestACharacterThatYieldsSlidesOnInACopy(t *testing.T) {
	r := newRig(t)
	ground := r.floor()
	e := r.Spawn(scene.Character{AtFeet: true, Yields: true})
	ball := r.Spawn(scene.At(-1, 0.9, 0), scene.Collider{Shape: scene.ShapeSphere}, scene.Body{Mass: 70, Velocity: vec(12, 0, 0), GravityScale: opt.Float(0)})
	r.steps(4)
	r.Destroy(ball)
	speed, from := r.character(e).Pushed.X, r.at(e)
	assert.InDelta(t, 6, speed, 0.2)
	copied, roots := r.copied(ground, e)
	for other, e := range map[rig]ecs.Entity{r: e, r.joined(): e, copied: roots[1]} {
		other.steps(90)
		near(t, from.Add(vec(speed*speed/(2*0.6*10), 0, 0)), other.at(e), 0.02)
	}
}

func TestAMovedCharacterShowsItAtOnce(t *testing.T) {
	r := newRig(t)
	ground := r.floor()
	wall := r.Spawn(scene.Transform{Position: vec(3.5, 0, 0), Scale: vec(1, 9, 99)}, scene.Collider{})
	e := r.under(r.Spawn(scene.At(0, 0, 1).WithScale(vec(2, 2, 2))), scene.Character{AtFeet: true})
	hat := r.under(e, scene.At(0, 2, 0), scene.Collider{Sensor: true}, scene.Body{Motion: physics.Kinematic})
	hits, err := r.MoveCharacter(nil, e, vec(5, 0, 2))
	require.NoError(t, err)
	require.Len(t, hits, 2)
	assert.Equal(t, []ecs.Entity{ground, wall}, []ecs.Entity{ecs.Entity(hits[0].User), ecs.Entity(hits[1].User)})
	near(t, vec(2.7, 0, 3), r.at(e), 0.01)
	assert.Equal(t, ground, r.character(e).Ground)
	r.steps(2)
	near(t, vec(2.7, 0, 3), r.at(e), 0.01)
	near(t, vec(2.7, 4, 3), r.simulated(hat), 0.01)

	r.character(e).Jump, r.character(e).Walk = 5, vec(-2, 0, 0)
	for range 30 {
		_, err = r.StepCharacter(hits[:0], e, 1.0/60)
		require.NoError(t, err)
	}
	near(t, vec(1.7, 1.25, 3), r.at(e), 0.01)
	r.steps(30)
	near(t, vec(0.7, 0, 3), r.at(e), 0.02)

	_, err = r.MoveCharacter(nil, wall, vec(1, 0, 0))
	assert.ErrorContains(t, err, "no Character")
}
