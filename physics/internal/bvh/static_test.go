package bvh_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

func TestAStaticTreeAgreesWithAList(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	point := func(size float32) math32.Vector3 {
		return math32.Vec3(rng.Float32(), rng.Float32(), rng.Float32()).Scale(size)
	}
	at := func(low math32.Vector3, size float32) math32.Box3 {
		return math32.Box3{Min: low, Max: low.Add(point(size))}
	}
	for name, box := range map[string]func(i int) math32.Box3{
		"crowded":   func(int) math32.Box3 { return at(point(20), 2) },
		"scattered": func(int) math32.Box3 { return at(point(20), 0.2) },
		"mixed":     func(i int) math32.Box3 { return at(point(20), [50]float32{12}[i%50]+0.5) },
		"all alike": func(int) math32.Box3 { return math32.Box3{Max: math32.Vec3(9, 9, 9)} },
		"lopsided":  func(i int) math32.Box3 { return at(point(20).Scale(1/float32(int64(1)<<(i%40))), 0) },
	} {
		for _, count := range []int{1, 8, 9, 65, 5000} {
			boxes, items := make([]math32.Box3, count), make([]bvh.Item, count)
			for i := range items {
				boxes[i] = box(i)
				items[i] = bvh.Item{Box: boxes[i], ID: int32(i)}
			}
			tight, runs := bvh.BuildTight(slices.Clone(items)), bvh.BuildRuns(items)
			var walk wide.Walk
			for range 20 {
				query, motion := at(point(20).Sub(point(5)), 8), point(2).Sub(math32.Vec3(1, 1, 1))
				path := bvh.Path{Box: math32.Box3{Min: query.Min, Max: query.Min}, Motion: motion, Limit: 1e6}
				var overlapped, crossed, inRuns, alongTight, alongRuns []int32
				for id, b := range boxes {
					if b.Overlaps(query) {
						overlapped = append(overlapped, int32(id))
					}
					if _, hit := (math32.Ray{Origin: query.Min, Direction: motion}).IntersectBox(b); hit || b.Contains(query.Min) {
						crossed = append(crossed, int32(id))
					}
				}
				for _, leaf := range runs.Append(nil, &walk, query) {
					for i, end := bvh.Run(leaf); i < end; i++ {
						if items[i].Box.Overlaps(query) {
							inRuns = append(inRuns, items[i].ID)
						}
					}
				}
				tight.Along(&path, func(id int32) { alongTight = append(alongTight, id) })
				runs.Along(&path, func(leaf int32) {
					for i, end := bvh.Run(leaf); i < end; i++ {
						if slices.Contains(crossed, items[i].ID) {
							alongRuns = append(alongRuns, items[i].ID)
						}
					}
				})
				for want, found := range map[*[]int32][2][]int32{&overlapped: {tight.Append(nil, &walk, query), inRuns}, &crossed: {alongTight, alongRuns}} {
					for _, ids := range found {
						require.Equal(t, *want, slices.Sorted(slices.Values(ids)), "%d %s", count, name)
					}
				}
			}
		}
	}
}

func TestAVicinityChangesNothingThatIsFound(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	point := func(size float32) math32.Vector3 {
		return math32.Vec3(rng.Float32(), rng.Float32(), rng.Float32()).Scale(size)
	}
	box := func(low math32.Vector3, size float32) math32.Box3 {
		return math32.Box3{Min: low, Max: low.Add(point(size))}
	}
	var trees [2]bvh.Tree
	for n := range trees {
		items := make([]bvh.Item, 5000)
		for i := range items {
			items[i] = bvh.Item{Box: box(point(20), 1), ID: int32(i)}
		}
		trees[n] = bvh.BuildTight(items)
	}
	served := 0
	for round := range 2000 {
		var v wide.Vicinity
		tree, around := &trees[0], box(point(20), 3).Expand(1)
		trees[round%10/9].Survey(&v, around) // at times, of another tree
		query := box(around.Min.Add(point(1.5)), 1.5)
		if tree.Covers(&v, &query) && int(v.Count) <= len(v.Nodes) {
			served++
		}
		require.Equal(t, tree.Append(nil, &wide.Walk{}, query), tree.Append(nil, &wide.Walk{Near: &v}, query))

		path := bvh.Path{Box: query, Motion: point(1).Sub(point(1)), Limit: 0.7}
		var want, got []int32
		tree.Along(&path, func(id int32) { want = append(want, id) })
		var trace bvh.Trace
		trace.Aim(&path)
		trace.StartNear(tree, &v, &path)
		for id, ok := trace.Next(path.Limit); ok; id, ok = trace.Next(path.Limit) {
			got = append(got, id)
		}
		require.Equal(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
	}
	require.Greater(t, served, 500)
}
