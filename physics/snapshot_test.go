package physics_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func (r *rig) bytes() []byte {
	var s physics.Snapshot
	r.Save(&s)
	data, err := s.MarshalBinary()
	r.ok(err)
	return data
}

func (r *rig) load(data []byte) {
	r.t.Helper()
	var s physics.Snapshot
	r.ok(s.UnmarshalBinary(data))
	r.ok(r.Restore(&s))
}

func pyramid(r *rig, base int) {
	r.floor()
	for level := range base {
		for i := range base - level {
			r.add(options{Shape: unitCube, Position: v3(float32(2*i+level-base)/2, float32(2*level+1)/2, 0), Listen: touch})
		}
	}
}

func TestARestoredWorldRepeatsHistory(t *testing.T) {
	original := newRig(t, physics.Options{})
	pyramid(original, 5)
	original.add(options{Shape: sphere(0.5), Density: 5000, Position: v3(0, 2, -18), Velocity: v3(0, 5, 20)})
	snapshots := make([]physics.Snapshot, 120)
	for i := range snapshots {
		original.Save(&snapshots[i])
		original.step(1)
	}
	original.step(280)
	require.Contains(t, kinds(original.events), exit)

	for i := range snapshots {
		r := newRig(t, weightless)
		if r.steps = i; i%2 == 0 {
			r.ok(r.Restore(&snapshots[i]))
		} else {
			r.load(must(snapshots[i].MarshalBinary()))
		}
		r.step(400 - i)
		require.Equal(t, original.Hash(), r.Hash(), "from step %d", i)
		later := slices.IndexFunc(original.events, func(e event) bool { return e.step > i })
		require.Equal(t, original.events[later:], r.events)
	}
}

func TestRollbackKeepsHandlesAndAllocatesNothing(t *testing.T) {
	r := newRig(t, physics.Options{})
	jumble(r, 1, 50)
	r.step(30)
	kept := r.cube(0, 20, 0)
	var s physics.Snapshot
	r.Save(&s)
	r.ok(r.RemoveBody(kept))
	added := r.cube(0, 30, 0)
	r.ok(r.Restore(&s))
	assert.True(t, r.Alive(kept))
	assert.False(t, r.Alive(added))
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 3 {
			r.Save(&s)
			if err := r.Restore(&s); err != nil {
				t.Fatal(err)
			}
		}
	}))
	assert.ErrorIs(t, r.Restore(&physics.Snapshot{}), physics.ErrInvalid)
}

func sealed(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func TestDamagedBytesAreRefused(t *testing.T) {
	var s physics.Snapshot
	require.NoError(t, s.UnmarshalBinary(must(os.ReadFile("testdata/version1.snapshot"))))
	good := must(s.MarshalBinary())
	body := good[:len(good)-4]
	newer, flipped := slices.Clone(body), slices.Clone(good)
	newer[8], flipped[900] = 200, ^flipped[900]
	for cause, data := range map[string][]byte{
		"does not begin": []byte("{}"), "version 200": sealed(newer), "checksum": flipped,
		"left over": sealed(append(slices.Clone(body), 0)), "too soon": sealed(slices.Clone(body[:20])),
	} {
		err := s.UnmarshalBinary(data)
		assert.ErrorIs(t, err, physics.ErrSnapshot)
		assert.ErrorContains(t, err, cause)
	}
	assert.Equal(t, good, must(s.MarshalBinary()), "a refusal changes nothing")

	// With its checksum mended, damage is either refused or harmless.
	rng, refused := rand.New(rand.NewPCG(1, 1)), 0
	for range 1500 {
		data := slices.Clone(body)
		data[12+rng.IntN(len(data)-12)] = []byte{0, 1, 0x7f, 0xff, byte(rng.Uint32())}[rng.IntN(5)]
		if err := s.UnmarshalBinary(sealed(data)); err != nil {
			require.ErrorIs(t, err, physics.ErrSnapshot)
			refused++
			continue
		}
		r := newRig(t, physics.Options{})
		r.ok(r.Restore(&s))
		r.step(2)
		for b := range r.Bodies() {
			require.True(t, r.Position(b).IsFinite())
			r.ok(r.RemoveBody(b))
		}
	}
	assert.Greater(t, refused, 100)
}

// The fixture is jumble(1, 30) with a belt and a sprung slider after 90 steps, and then the
// character crouched, the sensor removed and a drive begun. It is never written again.
func TestVersion1Opens(t *testing.T) {
	r := newRig(t, weightless)
	r.load(must(os.ReadFile("testdata/version1.snapshot")))
	stats := r.Stats()
	assert.Equal(t, []int{36, 8, 35}, []int{stats.Bodies, stats.Joints, stats.Touching})
	assert.Equal(t, v3(0, -10, 0), r.Gravity())
	assert.Equal(t, uint64(0xef302f493892ee08), r.Hash())
	bodies, joints := slices.Collect(r.Bodies()), slices.Collect(r.Joints())
	assert.Equal(t, v3(1, 0, 0), r.state(bodies[3]).Surface.Velocity)
	person, _ := r.CharacterState(bodies[4])
	assert.Equal(t, float32(1.2), person.Height)
	slider := r.joint(joints[len(joints)-1])
	assert.Equal(t, physics.Spring{Hertz: 1, Damping: 0.5, Mass: 2000}, slider.Spring)
	assert.Equal(t, limit(-2, math32.Inf(1)), slider.Limit)
	r.step(1)
	assert.Contains(t, kinds(r.take()), exit)
	r.step(120)
	for b := range r.Bodies() {
		assert.Greater(t, r.Position(b).Y, float32(-0.1))
	}
}

// The fixture is a crate that has stood on four small cubes for 10 steps, and a character whose head is
// through a one-sided roof at 1.5 m, on its way up from a jump. It is never written again.
func TestVersion2Opens(t *testing.T) {
	r := newRig(t, weightless)
	r.load(must(os.ReadFile("testdata/version2.snapshot")))
	bodies := slices.Collect(r.Bodies())
	require.Len(t, bodies, 8)
	assert.Equal(t, uint64(0x3fcff09e1def6981), r.Hash())
	r.step(120)
	assert.InDelta(t, 0.6, r.Position(bodies[5]).Y, 0.005)
	near(t, v3(5, 0, 0), r.feet(bodies[7]), 0.01)
}

func TestASnapshotHasItsWorldsHash(t *testing.T) {
	r := newRig(t, physics.Options{})
	jumble(r, 1, 20)
	r.step(30)
	var s, read physics.Snapshot
	assert.Zero(t, s.Hash())
	r.Save(&s)
	want := r.Hash()
	r.step(1)
	r.ok(read.UnmarshalBinary(must(s.MarshalBinary())))
	assert.Equal(t, want, s.Hash())
	assert.Equal(t, want, read.Hash())
	assert.Zero(t, testing.AllocsPerRun(2, func() { s.Hash() }))
}

func TestRestoreForgetsTheAbandonedFuture(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor := r.floor()
	r.add(options{Shape: unitCube, Position: v3(0, 0.5, 0), Listen: touch})
	r.join(physics.JointOptions{Kind: physics.JointBall, A: floor, B: r.cube(5, 5, 0), BreakForce: 1})
	var saved, read physics.Snapshot
	r.Save(&saved)
	r.ok(read.UnmarshalBinary(r.bytes()))
	for _, s := range []*physics.Snapshot{&saved, &read, &saved} {
		r.step(1)
		require.Error(t, r.Restore(&physics.Snapshot{}))
		require.Len(t, r.Contacts(), 1)
		require.Len(t, r.Breaks(), 1)
		r.ok(r.Restore(s))
		assert.Empty(t, r.Contacts())
		assert.Empty(t, r.Moves())
		assert.Empty(t, r.Breaks())
	}
}
