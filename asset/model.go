package asset

import (
	"fmt"
	"iter"

	"github.com/ingot3d/ingot/math32"
)

// Model is a tree of nodes and what they draw. It refers to no file or device.
//
// Meshes, materials and images are shared by pointer, so a pointer can key a
// cache of GPU copies. Each one in use is listed once, in an order that depends
// only on the file.
type Model struct {
	Nodes        []Node // in the file's order
	Scenes       []Scene
	DefaultScene int // index into Scenes

	Meshes    []*Mesh     // one for each glTF primitive, or each material of an OBJ object
	Materials []*Material // in the file's order, with no default added
	Images    []*Image    // those that a material uses

	// DefaultMaterial is the look of the primitives that name no material: for
	// glTF, rough white metal. It is not listed in Materials, and is nil if no
	// primitive needs it or the format leaves that look open.
	DefaultMaterial *Material

	// These are in the file's order.
	Skins      []*Skin
	Animations []*Animation
	Cameras    []*Camera
	Lights     []*Light

	// Warnings has a line for each of the first 32 things that the file asks for
	// and the model does without, such as an optional extension.
	Warnings []string
}

func (m *Model) warn(format string, args ...any) {
	const most = 32
	if len(m.Warnings) < most {
		m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
	}
}

// Scene is a set of trees that are shown together.
type Scene struct {
	Name  string
	Roots []int // indices into Model.Nodes
}

// Node is a place in a model, relative to its parent.
type Node struct {
	Name     string
	Position math32.Vector3
	Rotation math32.Quaternion // all zero means none
	Scale    math32.Vector3    // all zero means 1; a file's zero scale loads as 1e-10

	Children   []int       // indices into Model.Nodes; a node has at most one parent
	Primitives []Primitive // nodes that show the same thing share this slice

	// Instances, if there are any, are where the primitives are drawn, in the node's space and in place of its
	// origin. They do not apply to its children, nor to a node with a skin. See [Node.Parts].
	Instances []math32.Matrix4

	Weights []float32 // at rest, for the Targets of its meshes, which have this many or none
	Skin    *Skin     // nil for none; see Node.Skinned
	Camera  *Camera   // nil for none
	Light   *Light    // nil for none
}

// Primitive is one mesh drawn with one material.
type Primitive struct {
	Mesh     *Mesh
	Material *Material // nil if the file names none; see Model.DefaultMaterial
}

// NewModel returns a model whose one node draws the given primitives.
func NewModel(primitives ...Primitive) *Model {
	m := &Model{Nodes: []Node{{Primitives: primitives}}, Scenes: []Scene{{Roots: []int{0}}}}
	for _, p := range primitives {
		m.Meshes = append(m.Meshes, p.Mesh)
		m.Materials = append(m.Materials, p.Material)
	}
	m.Meshes, m.Materials = distinct(m.Meshes), distinct(m.Materials)
	m.Images = imagesOf(m.Materials)
	return m
}

// distinct drops nils and repeats in place, keeping the order.
func distinct[T any](all []*T) []*T {
	seen := map[*T]bool{nil: true}
	kept := all[:0]
	for _, p := range all {
		if !seen[p] {
			seen[p] = true
			kept = append(kept, p)
		}
	}
	return kept
}

// Matrix returns the transform from the node's space to its parent's.
func (n *Node) Matrix() math32.Matrix4 { return math32.Mat4Compose(n.Position, n.Rotation, n.Scale) }

// Parts yields each primitive that has a mesh, once for each of the node's Instances, with that instance's
// matrix. If none apply, each comes once, with nil. [Placed] gives a part's world matrix.
func (n *Node) Parts() iter.Seq2[Primitive, *math32.Matrix4] {
	return func(yield func(Primitive, *math32.Matrix4) bool) {
		for _, p := range n.Primitives {
			switch {
			case p.Mesh == nil:
			case len(n.Instances) == 0 || n.Skin != nil:
				if !yield(p, nil) {
					return
				}
			default:
				for i := range n.Instances {
					if !yield(p, &n.Instances[i]) {
						return
					}
				}
			}
		}
	}
}

// Placed returns a node's matrix times that of an instance from [Node.Parts], which may be nil.
func Placed(node math32.Matrix4, instance *math32.Matrix4) math32.Matrix4 {
	if instance == nil {
		return node
	}
	return node.Mul(*instance)
}

// Walk is [Model.WalkScene] for the default scene.
func (m *Model) Walk() iter.Seq2[int, math32.Matrix4] { return m.WalkScene(m.DefaultScene) }

// WalkScene yields the index and world matrix of each node in a scene, once,
// depth first, with parents before their children. It skips any index, of a
// scene or a node, that is out of range.
//
// Under a matrix with a negative determinant, front faces wind clockwise.
func (m *Model) WalkScene(scene int) iter.Seq2[int, math32.Matrix4] {
	type level struct {
		parent  math32.Matrix4
		pending []int
	}
	return func(yield func(int, math32.Matrix4) bool) {
		if scene < 0 || scene >= len(m.Scenes) {
			return
		}
		seen := make([]bool, len(m.Nodes))
		stack := []level{{math32.Mat4Identity(), m.Scenes[scene].Roots}}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if len(top.pending) == 0 {
				stack = stack[:len(stack)-1]
				continue
			}
			i := top.pending[0]
			top.pending = top.pending[1:]
			if i < 0 || i >= len(seen) || seen[i] {
				continue
			}
			seen[i] = true
			world := top.parent.Mul(m.Nodes[i].Matrix())
			if !yield(i, world) {
				return
			}
			stack = append(stack, level{world, m.Nodes[i].Children})
		}
	}
}

// Primitives yields everything the default scene draws, with its world matrix,
// in the order of [Model.Walk], and once for each instance. The matrix is the node's, even for a skinned mesh,
// though its joints alone place it: see [Model.RestPrimitives].
func (m *Model) Primitives() iter.Seq2[Primitive, math32.Matrix4] {
	return func(yield func(Primitive, math32.Matrix4) bool) {
		for i, world := range m.Walk() {
			for p, instance := range m.Nodes[i].Parts() {
				if !yield(p, Placed(world, instance)) {
					return
				}
			}
		}
	}
}
