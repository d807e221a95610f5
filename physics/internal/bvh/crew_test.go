package bvh_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/pool"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

func TestATreeThatACrewKeepsAgreesWithAList(t *testing.T) {
	rng, workers := rand.New(rand.NewPCG(2, 2)), pool.New(3)
	defer workers.Close()
	box := func(size float32) math32.Box3 {
		low := math32.Vec3(rng.Float32(), rng.Float32(), rng.Float32()).Scale(40)
		return math32.Box3{Min: low, Max: low.Add(math32.Vec3(size, size, size))}
	}
	for _, count := range []int{1, 8, 9, 65, 513, 5000} {
		var tree bvh.Tree
		var crew bvh.Crew
		boxes := make([]math32.Box3, count)
		for id := range boxes {
			boxes[id] = box(1)
			tree.Insert(int32(id), boxes[id])
		}
		for round := range 9 {
			if round%3 == 0 {
				crew.Rebuild(workers, &tree)
				require.False(t, tree.Worn())
			} else {
				for id := round % 2; id < count; id += 2 {
					boxes[id] = box(1)
					tree.Place(int32(id), boxes[id])
				}
				crew.Refit(workers, &tree, count/2)
				require.True(t, count < 5000 || tree.Worn(), "half of its items are far from their leaves")
			}
			boxes[0] = box(1)
			tree.Remove(0)
			tree.Insert(0, boxes[0])
			for range 20 {
				query := box(15)
				var want []int32
				for id, b := range boxes {
					if b.Overlaps(query) {
						want = append(want, int32(id))
					}
				}
				require.Equal(t, want, slices.Sorted(slices.Values(tree.Append(nil, &wide.Walk{}, query))))
			}
		}
	}
}
