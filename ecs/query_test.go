package ecs_test

import (
	"os/exec"
	"regexp"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryArityGivesItsOwnEntitysComponents(t *testing.T) {
	w := ecs.NewWorld()
	ecs.NewSpawner1[int8](w).Spawn(1)
	ecs.NewSpawner2[int8, int16](w).Spawn(2, 20)
	ecs.NewSpawner3[int8, int16, int32](w).Spawn(3, 30, 300)
	ecs.NewSpawner4[int8, int16, int32, int64](w).Spawn(4, 40, 400, 4000)
	ecs.NewSpawner5[int8, int16, int32, int64, uint](w).Spawn(5, 50, 500, 5000, 50000)
	ecs.NewSpawner6[int8, int16, int32, int64, uint, string](w).Spawn(6, 60, 600, 6000, 60000, "six")
	a, b, c, d, e := ecs.Read[int8](), ecs.Read[int16](), ecs.Read[int32](), ecs.Read[int64](), ecs.Read[uint]()

	var got [6][]int
	for _, v := range ecs.NewQuery1(w, a).All() {
		got[0] = append(got[0], int(*v))
	}
	for _, r := range ecs.NewQuery2(w, b, a).All() {
		got[1] = append(got[1], int(*r.A)+int(*r.B))
	}
	for _, r := range ecs.NewQuery3(w, a, b, c).All() {
		got[2] = append(got[2], int(*r.A)+int(*r.B)+int(*r.C))
	}
	for _, r := range ecs.NewQuery4(w, a, b, c, d).All() {
		got[3] = append(got[3], int(*r.A)+int(*r.D))
	}
	for k := range ecs.NewQuery5(w, a, b, c, d, e).Chunks() {
		got[4] = append(got[4], int(k.D[0])+int(k.E[0]))
	}
	for _, r := range ecs.NewQuery6(w, a, b, c, d, e, ecs.Read[string]()).All() {
		got[5] = append(got[5], int(*r.E)+len(*r.F))
	}
	assert.Equal(t, [6][]int{
		{1, 2, 3, 4, 5, 6}, {22, 33, 44, 55, 66}, {333, 444, 555, 666}, {4004, 5005, 6006}, {55000, 66000}, {60003},
	}, got)
}

func TestLoopsOverOneQueryNestAndBreak(t *testing.T) {
	w, _ := populate(100)
	q := ecs.NewQuery1(w, ecs.Read[position]())
	pairs := 0
	for a := range q.All() {
		for b := range q.All() {
			if a == b {
				break
			}
			pairs++
		}
		for range q.Chunks() {
			break
		}
		for range w.Entities() {
			break
		}
		w.Destroy(a)
	}
	assert.Equal(t, 100*99/2, pairs)
	assert.Zero(t, w.Len(), "every break closed its scope")
}

func TestAStoreGivesAChunksOptionalColumns(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(position{})
	hurt := w.Spawn(position{}, health(5))
	healths, tracker := ecs.StoreOf[health](w), ecs.NewTracker[health](w)
	changed(tracker)
	q := ecs.NewQuery1(w, ecs.Read[position]())

	var got [][]health
	for c := range q.Chunks() {
		assert.Equal(t, 1, c.Len())
		got = append(got, healths.ReadChunk(c.Chunk))
	}
	assert.Equal(t, [][]health{nil, {5}}, got)
	assert.Empty(t, changed(tracker))
	for c := range q.Chunks() {
		healths.WriteChunk(c.Chunk)
	}
	assert.Equal(t, []ecs.Entity{hurt}, changed(tracker))
	assert.Nil(t, healths.WriteChunk(ecs.Chunk{}))
	assert.Nil(t, ecs.Chunk{}.Entities())
}

// The speed of a loop rests on the compiler inlining both the iterator and the
// loop's body. When it does, neither is left in the program as a function.
func TestLoopsAndReadsAreInlined(t *testing.T) {
	goTool, err := exec.LookPath("go")
	require.NoError(t, err) // go test puts it on the path
	program := t.TempDir() + "/inline.exe"
	out, err := exec.Command(goTool, "build", "-o", program, "./testdata/inline").CombinedOutput()
	require.NoError(t, err, "%s", out)
	symbols, err := exec.Command(goTool, "tool", "nm", program).Output()
	require.NoError(t, err)

	require.Contains(t, string(symbols), "ecs.(*query).next")
	require.Contains(t, string(symbols), "ecs.(*tracker).next")
	left := regexp.MustCompile(`(?m) [Tt] (main\..*(range|func)\d.*|.*/ecs\.\(\*.*\)\.(All|Chunks|Read|Has)\b.*)$`)
	assert.Empty(t, left.FindAllString(string(symbols), -1))
}

func TestAnOptionalComponentIsNilWhereItIsMissing(t *testing.T) {
	w, _ := populate(100)
	with := w.Spawn(position{}, health(5), frozen{})
	w.Spawn(health(6))
	tracker := ecs.NewTracker[health](w)
	changed(tracker)
	q := ecs.NewQuery3(w, ecs.Read[position](), ecs.Write[health]().Optional(), ecs.Read[frozen]().Optional())
	assert.Equal(t, 101, q.Len())
	for e, row := range q.All() {
		assert.Same(t, ecs.StoreOf[health](w).Read(e), row.B)
		assert.Equal(t, e == with, row.C != nil)
	}
	assert.Equal(t, []ecs.Entity{with}, changed(tracker))
	for c := range q.Chunks() {
		assert.Len(t, c.A, c.Len())
		assert.Equal(t, c.Entities()[0] == with, c.C != nil)
		assert.Equal(t, ecs.StoreOf[health](w).ReadChunk(c.Chunk), c.B)
	}
}
