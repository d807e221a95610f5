package asset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
)

const (
	maxNodeDepth = 10000
	noParent     = -1
)

func (l *gltfLoader) readNodes() error {
	l.model.Nodes = make([]Node, len(l.file.Nodes))
	for i := range l.file.Nodes {
		from := &l.file.Nodes[i]
		if err := l.readNode(from, &l.model.Nodes[i]); err != nil {
			return fmt.Errorf("%s: %w", place("node", i, from.Name), err)
		}
	}
	return nil
}

func (l *gltfLoader) readNode(from *gltf.Node, node *Node) (err error) {
	node.Name = from.Name
	if node.Children, err = l.nodeList(from.Children); err != nil {
		return err
	}
	var errCamera, errLight, errSkin error
	node.Camera, errCamera = optional(l.model.Cameras, from.Camera, "camera")
	node.Light, errLight = optional(l.model.Lights, from.Extensions.Punctual.Light, "light")
	node.Skin, errSkin = optional(l.model.Skins, from.Skin, "skin")
	return cmp.Or(errCamera, errLight, errSkin, l.attachMesh(from, node), l.readInstances(from, node), readTransform(from, node))
}

func optional[T any](list []*T, index *gltf.Int, kind string) (*T, error) {
	if index == nil {
		return nil, nil
	}
	found, err := gltf.At(list, *index, kind)
	if err != nil {
		return nil, err
	}
	return *found, nil
}

func (l *gltfLoader) attachMesh(from *gltf.Node, node *Node) error {
	if from.Mesh == nil {
		return nil
	}
	mesh, err := gltf.At(l.meshes, *from.Mesh, "mesh")
	if err != nil {
		return err
	}
	if node.Skin != nil && mesh.joints > len(node.Skin.Joints) {
		return fmt.Errorf("mesh %d uses joint %d, which is past the %d joints of skin %d", *from.Mesh, mesh.joints-1, len(node.Skin.Joints), *from.Skin)
	}
	if node.Primitives = mesh.primitives; mesh.weights == nil {
		return nil
	}
	// Nodes share the mesh's weights, but every Pose will copy them.
	if err := l.budget.Expand(4 * int64(len(mesh.weights))); err != nil {
		return err
	}
	node.Weights, err = numbers("weights", from.Weights, mesh.weights...)
	return err
}

func readTransform(from *gltf.Node, node *Node) error {
	identity := math32.Mat4Identity()
	m, errM := numbers("matrix", from.Matrix, identity[:]...)
	t, errT := numbers("translation", from.Translation, 0, 0, 0)
	r, errR := numbers("rotation", from.Rotation, 0, 0, 0, 1)
	s, errS := numbers("scale", from.Scale, 1, 1, 1)
	if err := cmp.Or(errM, errT, errR, errS); err != nil {
		return err
	}
	if matrix := math32.Matrix4(m); matrix != identity {
		node.Position, node.Rotation, node.Scale = matrix.Decompose()
	} else {
		node.Position = math32.Vec3(t[0], t[1], t[2])
		node.Rotation = math32.Quaternion{X: r[0], Y: r[1], Z: r[2], W: r[3]}.Normalize()
		node.Scale = math32.Vec3(s[0], s[1], s[2])
	}
	node.Scale = fileScale(node.Scale)
	return nil
}

func (l *gltfLoader) nodeList(indices []gltf.Int) ([]int, error) {
	var list []int
	for _, i := range indices {
		if _, err := gltf.At(l.file.Nodes, i, "node"); err != nil {
			return nil, err
		}
		list = append(list, int(i))
	}
	return list, nil
}

// readScenes gives a file that has no scene one that shows every tree.
func (l *gltfLoader) readScenes() error {
	parents, roots, err := checkForest(l.model.Nodes)
	if err != nil {
		return err
	}
	for i, from := range l.file.Scenes {
		scene := Scene{Name: from.Name}
		if scene.Roots, err = l.nodeList(from.Nodes); err != nil {
			return fmt.Errorf("%s: %w", place("scene", i, from.Name), err)
		}
		listed := map[int]bool{}
		for _, root := range scene.Roots {
			switch {
			case parents[root] != noParent:
				return fmt.Errorf("%s: node %d cannot be a root, being a child of node %d", place("scene", i, from.Name), root, parents[root])
			case listed[root]:
				return fmt.Errorf("%s: node %d is listed twice", place("scene", i, from.Name), root)
			}
			listed[root] = true
		}
		l.model.Scenes = append(l.model.Scenes, scene)
	}
	if len(l.model.Scenes) == 0 {
		l.model.Scenes = []Scene{{Roots: roots}}
	}
	return l.chooseDefaultScene()
}

// chooseDefaultScene passes over an empty one, which gltfpack 0.18 leaves when it merges a file's scenes into the first.
func (l *gltfLoader) chooseDefaultScene() error {
	named, err := gltf.At(l.model.Scenes, l.file.Scene.Or(0), "default scene")
	if err != nil {
		return err
	}
	l.model.DefaultScene = int(l.file.Scene.Or(0))
	if filled := slices.IndexFunc(l.model.Scenes, func(s Scene) bool { return len(s.Roots) > 0 }); len(named.Roots) == 0 && filled >= 0 {
		l.model.warn("the default scene, %d, is empty, so scene %d is shown", l.model.DefaultScene, filled)
		l.model.DefaultScene = filled
	}
	return nil
}

// checkForest returns each node's parent and the nodes that have none, or an
// error unless the nodes form separate trees of a sane depth.
func checkForest(nodes []Node) (parents, roots []int, err error) {
	name := func(i int) string { return place("node", i, nodes[i].Name) }
	parents = make([]int, len(nodes))
	for i := range parents {
		parents[i] = noParent
	}
	for i := range nodes {
		for _, child := range nodes[i].Children {
			if parents[child] != noParent {
				return nil, nil, fmt.Errorf("%s is a child of both node %d and node %d; nodes must form a tree, with no cycle", name(child), parents[child], i)
			}
			parents[child] = i
		}
	}
	for i, parent := range parents {
		if parent == noParent {
			roots = append(roots, i)
		}
	}
	reached := make([]bool, len(nodes))
	for depth, level := 1, roots; len(level) > 0; depth++ {
		if depth > maxNodeDepth {
			return nil, nil, fmt.Errorf("%s is more than %d levels deep; flatten the hierarchy", name(level[0]), maxNodeDepth)
		}
		var next []int
		for _, i := range level {
			reached[i] = true
			next = append(next, nodes[i].Children...)
		}
		level = next
	}
	for i := range nodes {
		if !reached[i] {
			// No root is above it, so its ancestors end in a cycle.
			for !reached[i] {
				reached[i], i = true, parents[i]
			}
			return nil, nil, fmt.Errorf("%s is its own ancestor; nodes must form a tree, with no cycle", name(i))
		}
	}
	return parents, roots, nil
}
