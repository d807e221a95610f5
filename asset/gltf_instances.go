package asset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
)

// instanceBytes is roughly what each primitive of an instance costs those who draw it.
const instanceBytes = 256

// readInstances reads EXT_mesh_gpu_instancing. Attributes of an application's own only count the instances.
func (l *gltfLoader) readInstances(from *gltf.Node, node *Node) error {
	attributes := from.Extensions.Instancing.Attributes
	if len(attributes) == 0 || len(node.Primitives) == 0 {
		return nil
	}
	if node.Skin != nil {
		l.model.warn("%s has a skin, whose joints alone place it, so its instances are ignored", label("a node", from.Name))
		return nil
	}
	count, err := l.countInstances(attributes)
	if err != nil {
		return err
	}
	// Both factors are limited first, so that the product cannot overflow.
	if err := l.budget.Expand(count * instanceBytes * int64(min(len(node.Primitives), 1<<20))); err != nil {
		return err
	}
	positions, errT := l.instanceAttribute(attributes, "TRANSLATION", "VEC3")
	rotations, errR := l.instanceAttribute(attributes, "ROTATION", "VEC4")
	scales, errS := l.instanceAttribute(attributes, "SCALE", "VEC3")
	if err := cmp.Or(errT, errR, errS); err != nil {
		return err
	}
	node.Instances = make([]math32.Matrix4, count)
	for i := range node.Instances {
		var place Node
		if positions != nil {
			place.Position = positions[i].XYZ()
		}
		if rotations != nil {
			place.Rotation = math32.Quaternion(rotations[i]).Normalize()
		}
		if scales != nil {
			place.Scale = fileScale(scales[i].XYZ())
		}
		node.Instances[i] = place.Matrix()
	}
	return nil
}

func (l *gltfLoader) countInstances(attributes map[string]*gltf.Int) (int64, error) {
	const most = 1 << 31
	var count gltf.Int
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		a, err := gltf.At(l.file.Accessors, attributes[name].Or(-1), "accessor")
		switch {
		case err != nil:
			return 0, fmt.Errorf("instances' %.20q: %w", name, err)
		case a.Count < 1 || a.Count >= most:
			return 0, fmt.Errorf("instances' %.20q: count %d is outside 1 to %d", name, a.Count, most-1)
		case count != 0 && a.Count != count:
			return 0, fmt.Errorf("instances' %.20q has %d elements where the others have %d", name, a.Count, count)
		}
		count = a.Count
	}
	return int64(count), nil
}

// instanceAttribute returns nil for one that is absent.
func (l *gltfLoader) instanceAttribute(attributes map[string]*gltf.Int, name, kind string) ([]math32.Vector4, error) {
	if attributes[name] == nil {
		return nil, nil
	}
	values, err := gltf.Vectors(l.file, *attributes[name], math32.Vec4, kind)
	if err != nil {
		return nil, fmt.Errorf("instances' %s: %w", name, err)
	}
	if i := slices.IndexFunc(values, func(v math32.Vector4) bool { return !v.IsFinite() }); i >= 0 {
		return nil, fmt.Errorf("instances' %s: element %d has a NaN or an infinity", name, i)
	}
	return values, nil
}
