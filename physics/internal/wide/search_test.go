//go:build amd64 || arm64

package wide

import (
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

		plain, walk := Walk{Box: box, Depth: 1}, Walk{Box: box, Depth: 1}
		walkGo([]Node{node}, &plain)
		walkSIMD(&node, &walk)
		require.Equal(t, plain.Found[:plain.Count], walk.Found[:walk.Count])
	}
}
