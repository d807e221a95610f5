package bvh_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

func TestATreeAgreesWithAList(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	point := func(size float32) math32.Vector3 {
		return math32.Vec3(rng.Float32(), rng.Float32(), rng.Float32()).Scale(size)
	}
	box := func(size float32) math32.Box3 {
		low := point(20)
		return math32.Box3{Min: low, Max: low.Add(point(size))}
	}
	var tree bvh.Tree
	var walk wide.Walk
	boxes := map[int32]math32.Box3{}
	for round := range 12000 {
		id := rng.Int32N(700)
		switch _, there := boxes[id]; {
		case !there && round < 8000:
			boxes[id] = box(2)
			tree.Insert(id, boxes[id])
		case !there:
		case rng.IntN(4) == 0 || round > 9000:
			delete(boxes, id)
			tree.Remove(id)
		default:
			boxes[id] = box(2)
			tree.Move(id, boxes[id])
		}
		if round%2500 == 0 {
			tree.Rebuild()
		}
		if round%10 != 0 {
			continue
		}
		query, ray := box(12), math32.Ray{Origin: point(20), Direction: point(2).Sub(math32.Vec3(1, 1, 1))}
		var overlapped, crossed, visited []int32
		for id, b := range boxes {
			if b.Overlaps(query) {
				overlapped = append(overlapped, id)
			}
			if _, hit := ray.IntersectBox(b); hit || b.Contains(ray.Origin) {
				crossed = append(crossed, id)
			}
		}
		tree.Along(&bvh.Path{Box: math32.Box3{Min: ray.Origin, Max: ray.Origin}, Motion: ray.Direction, Limit: 1e6},
			func(id int32) { visited = append(visited, id) })
		sorted := func(ids []int32) []int32 { return slices.Sorted(slices.Values(ids)) }
		require.Equal(t, sorted(overlapped), sorted(tree.Append(nil, &walk, query)))
		require.Equal(t, sorted(crossed), sorted(visited))
	}
}

func TestSearchesAtOnceFindWhatWasJustInserted(t *testing.T) {
	var tree, copied bvh.Tree
	var want []int32
	for _, count := range []int32{3, 2000, 5, 300, 4000} {
		for range count {
			id := int32(len(want))
			at := math32.Vec3(float32(id*37%101), float32(id%7), float32(id*13%89))
			tree.Insert(id, math32.Box3{Min: at, Max: at}.Expand(1))
			want = append(want, id)
		}
		check := func(tree *bvh.Tree) {
			assert.Equal(t, want, slices.Sorted(slices.Values(tree.Append(nil, &wide.Walk{}, math32.Box3{}.Expand(200)))))
		}
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() { check(&tree) })
		}
		copied.CopyFrom(&tree)
		check(&copied)
		group.Wait()
	}
}
