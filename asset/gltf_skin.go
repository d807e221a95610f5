package asset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
)

func (l *gltfLoader) readSkins() error {
	for i := range l.file.Skins {
		from := &l.file.Skins[i]
		skin, err := l.readSkin(from)
		if err != nil {
			return fmt.Errorf("%s: %w", place("skin", i, from.Name), err)
		}
		l.model.Skins = append(l.model.Skins, skin)
	}
	return nil
}

func (l *gltfLoader) readSkin(from *gltf.Skin) (*Skin, error) {
	joints, err := l.nodeList(from.Joints)
	switch {
	case err != nil:
		return nil, err
	case len(joints) == 0:
		return nil, errors.New("it has no joints")
	}
	skin := &Skin{Name: from.Name, Joints: joints, InverseBind: slices.Repeat([]math32.Matrix4{math32.Mat4Identity()}, len(joints))}
	if from.InverseBindMatrices == nil {
		return skin, nil
	}
	values, err := cached(&l.matrices, l.file, *from.InverseBindMatrices, readMatrices)
	if err == nil { // matrices beyond the joints may hold anything
		err = checkFinite(values[:min(len(values), 16*len(joints))], *from.InverseBindMatrices)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("inverseBindMatrices: %w", err)
	case len(values) < 16*len(joints):
		return nil, fmt.Errorf("%d inverseBindMatrices for %d joints", len(values)/16, len(joints))
	}
	for i := range joints {
		skin.InverseBind[i] = math32.Matrix4(values[16*i:])
	}
	return skin, nil
}

func readMatrices(f *gltf.File, accessor gltf.Int) ([]float32, error) {
	return f.Numbers(accessor, "MAT4")
}

// influenceSet is the accessors of JOINTS_n and WEIGHTS_n.
type influenceSet struct{ joints, weights gltf.Int }

// influences is the joints and weights of each vertex.
type influences struct {
	joints  [][4]uint16
	weights []math32.Vector4
}

func influenceSets(from *gltf.Primitive) []influenceSet {
	var sets []influenceSet
	for n := 0; ; n++ {
		joints, weights := from.Attributes[fmt.Sprint("JOINTS_", n)], from.Attributes[fmt.Sprint("WEIGHTS_", n)]
		if joints == nil || weights == nil {
			return sets
		}
		sets = append(sets, influenceSet{*joints, *weights})
	}
}

// readInfluences keeps the four heaviest joints of each vertex.
func (l *gltfLoader) readInfluences(sets []influenceSet, vertices int) (influences, error) {
	key := fmt.Sprint(vertices, sets)
	if known, ok := l.influences[key]; ok || len(sets) == 0 {
		return known, nil
	}
	const vertexBytes = 24
	if err := l.budget.Expand(vertexBytes * int64(vertices)); err != nil {
		return influences{}, err
	}
	kept := influences{make([][4]uint16, vertices), make([]math32.Vector4, vertices)}
	for n, set := range sets {
		joints, err := l.readQuads(set.joints, vertices)
		if err != nil {
			return kept, fmt.Errorf("JOINTS_%d: %w", n, err)
		}
		if a := &l.file.Accessors[set.joints]; a.Normalized {
			return kept, fmt.Errorf("JOINTS_%d: accessor %d is normalized, so cannot hold indices", n, set.joints)
		}
		weights, err := l.readQuads(set.weights, vertices)
		if err != nil {
			return kept, fmt.Errorf("WEIGHTS_%d: %w", n, err)
		}
		for v := range vertices {
			if err := kept.add(v, joints[v], weights[v]); err != nil {
				return kept, fmt.Errorf("JOINTS_%d: %w", n, err)
			}
		}
	}
	for v, w := range kept.weights {
		kept.weights[v] = math32.Vector4{X: 1}
		if sum := float64(w.X) + float64(w.Y) + float64(w.Z) + float64(w.W); sum > 0 {
			share := func(weight float32) float32 { return float32(float64(weight) / sum) }
			kept.weights[v] = math32.Vector4{X: share(w.X), Y: share(w.Y), Z: share(w.Z), W: share(w.W)}
		}
	}
	l.influences[key] = kept
	return kept, nil
}

func (l *gltfLoader) readQuads(accessor gltf.Int, vertices int) ([][4]float32, error) {
	quads, err := gltf.Vectors(l.file, accessor, func(x, y, z, w float32) [4]float32 { return [4]float32{x, y, z, w} }, "VEC4")
	if err == nil && len(quads) != vertices {
		err = fmt.Errorf("accessor %d has %d elements for %d positions", accessor, len(quads), vertices)
	}
	return quads, err
}

// add lets each joint displace a lighter one. A joint with no weight is never
// kept, since exporters leave any number there.
func (in influences) add(vertex int, joints, weights [4]float32) error {
	w := in.weights[vertex]
	held := []float32{w.X, w.Y, w.Z, w.W}
	for i, weight := range weights {
		lightest := slices.Index(held, slices.Min(held))
		if weight > held[lightest] && weight <= math.MaxFloat32 {
			if joint := joints[i]; joint < 0 || joint > math.MaxUint16 || float64(joint) != math.Trunc(float64(joint)) {
				return fmt.Errorf("vertex %d has joint %v, which is not a whole number from 0 to %d", vertex, joint, math.MaxUint16)
			}
			in.joints[vertex][lightest], held[lightest] = uint16(joints[i]), weight
		}
	}
	in.weights[vertex] = math32.Vector4{X: held[0], Y: held[1], Z: held[2], W: held[3]}
	return nil
}

// jointsNeeded is the length of the shortest skin that can move the mesh.
func (m *Mesh) jointsNeeded() int {
	needed := 0
	for _, j := range m.Joints {
		needed = max(needed, int(max(j[0], j[1], j[2], j[3]))+1)
	}
	return needed
}
