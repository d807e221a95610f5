//go:build amd64 || arm64

package wide

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
)

func TestSearchesGiveTheBitsOfGo(t *testing.T) {
	if !useSIMD {
		t.Skip("this processor runs only the Go")
	}
	rng := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		blocks := 1 + rng.IntN(MaxRanked/Width)
		in := struct {
			Blocks []Vec
			Planes []Planes
			Points []math32.Vector3
			Plane  Plane
			Frame  [4]math32.Vector3
		}{Blocks: make([]Vec, blocks), Planes: make([]Planes, blocks), Points: make([]math32.Vector3, 1+rng.IntN(9))}
		scramble(rng, reflect.ValueOf(&in).Elem(), "", 0)
		var want, got [MaxRanked]float32
		require.Equal(t, lowestGo(in.Blocks, &in.Plane, &want), lowestSIMD(in.Blocks, &in.Plane, &got))
		require.Equal(t, want, got)
		require.Equal(t, separationGo(in.Planes, &in.Frame, in.Points), separationSIMD(in.Planes, &in.Frame, in.Points))

		var node Node
		node.Min, node.Max, node.Count, node.Child = in.Blocks[0], in.Planes[0].Normal, Width, Ints{1, 2, 3, 4, 5, 6, 7, 8}
		for lane := range Width {
			node.Max.Put(lane, node.Min.At(lane).Add(node.Max.At(lane).Abs()))
		}
		box := math32.BoundPoints(in.Points)
		slabs := Slabs{Limit: rng.Float32()}
		slabs.Aim(box, in.Plane.Normal)
		var wantEnter, enter Floats
		require.Equal(t, crossGo(&node, &slabs, &wantEnter), crossSIMD(&node, &slabs, &enter))
		require.Equal(t, wantEnter, enter)

		partial := node
		inf := float32(math.Inf(1))
		partial.Min.Put(Width-1, math32.Vec3(inf, inf, inf))
		partial.Max.Put(Width-1, math32.Vec3(-inf, -inf, -inf))
		require.Equal(t, cheapestGo(&partial, &box), cheapestSIMD(&partial, &box))
		require.Less(t, partial.Cheapest(&box), Width-1)

		plain, walk := Walk{Box: box, Depth: 1}, Walk{Box: box, Depth: 1}
		walkGo([]Node{node}, &plain)
		walkSIMD(&node, &walk)
		require.Equal(t, plain.Found[:plain.Count], walk.Found[:walk.Count])
	}
}

func TestATraceGoesTheWayOfGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	point := func(size float32) math32.Vector3 { // on a grid, so that times are often equal
		return math32.Vec3(float32(rng.IntN(5)-2), float32(rng.IntN(5)-2), float32(rng.IntN(5)-2)).Scale(size)
	}
	found := 0
	for range 300 {
		nodes := make([]Node, 1+Width+Width*Width)
		for i := range nodes {
			for lane := range Width {
				low := point(1)
				nodes[i].Min.Put(lane, low)
				nodes[i].Max.Put(lane, low.Add(point(2).Abs()))
				nodes[i].Child[lane] = int32(1 + i*Width + lane)
			}
			if i <= Width {
				nodes[i].Height = 1
			}
		}
		from := point(1.1)
		plain := Trace{Depth: 1, Slabs: Slabs{Limit: 3}}
		plain.Aim(math32.Box3{Min: from, Max: from.Add(point(0.3).Abs())}, point(1))
		for trace := plain; plain.Depth > 0; {
			plain.descend(nodes)
			trace.Descend(nodes)
			require.Equal(t, plain.Stack[:plain.Depth], trace.Stack[:trace.Depth])
			require.Equal(t, plain.Keys[:plain.Depth], trace.Keys[:trace.Depth])
			require.Equal(t, plain.Leaves, trace.Leaves)
			require.Equal(t, plain.Node, trace.Node)
			found += plain.Leaves
			plain.Depth, plain.Leaves, plain.Limit = plain.Depth-plain.Leaves, 0, 0.9*plain.Limit
			trace.Depth, trace.Leaves, trace.Limit = plain.Depth, 0, plain.Limit
		}
	}
	require.Greater(t, found, 1000)
}

func TestSiftsGiveTheBitsOfGo(t *testing.T) {
	if !useSIMD {
		t.Skip("this processor runs only the Go")
	}
	rng := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		for _, twins := range [][2]func([]SiftBlock, *Sweep){{siftForRayGo, siftForRaySIMD}, {siftForBoxGo, siftForBoxSIMD}, {siftForCapsuleGo, siftForCapsuleSIMD}} {
			var in struct {
				Block [1]SiftBlock
				Sweep Sweep
			}
			scramble(rng, reflect.ValueOf(&in).Elem(), "", 0)
			want, got := in.Block, in.Block
			twins[0](want[:], &in.Sweep)
			twins[1](got[:], &in.Sweep)
			require.Equal(t, want[0].Missed, got[0].Missed)
			for lane := range Width {
				if want[0].Missed.Set>>lane&1 == 0 {
					require.Equal(t, want[0].Enter[lane], got[0].Enter[lane])
				}
			}
		}
	}
}
