package scene

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Nodes sets or hides nodes of its entity's [Model] by name, over whatever clips play. A name that the model lacks is warned of.
type Nodes struct {
	Nodes []Node
}

// Node is what is set of one node or bone. The rest follows the clips.
type Node struct {
	Name   string
	Hidden bool // its meshes, and those of the nodes beneath it, are neither drawn nor picked

	// These are relative to the node's parent.
	Position opt.Value[math32.Vector3]
	Rotation opt.Value[math32.Quaternion]
	Scale    opt.Value[math32.Vector3]

	Turn    math32.Quaternion // a further turn about its own axes, such as of a lid from shut; all zero means none
	Weights []float32         // of its first morph targets
}

// At returns the entry for a name, adding it if need be. The pointer is valid until the next call.
func (n *Nodes) At(name string) *Node {
	i := slices.IndexFunc(n.Nodes, func(node Node) bool { return node.Name == name })
	if i < 0 {
		i, n.Nodes = len(n.Nodes), append(n.Nodes, Node{Name: name})
	}
	return &n.Nodes[i]
}

// Hide returns a component that hides the named nodes.
func Hide(names ...string) (n Nodes) {
	for _, name := range names {
		n.At(name).Hidden = true
	}
	return n
}

// HiddenNodes says for each node of an entity's Model whether [Nodes] hides it, reusing the memory of hidden.
// The result is empty if none is hidden.
func (tools Tools) HiddenNodes(hidden []bool, e ecs.Entity) []bool {
	hidden = hidden[:0]
	set := tools.scene.poses.nodes.Read(e)
	if set == nil {
		return hidden
	}
	rig := tools.scene.RigOf(e)
	for i := 0; i < len(set.Nodes) && rig != nil; i++ {
		if node, err := rig.Node(set.Nodes[i].Name); err == nil && set.Nodes[i].Hidden {
			if len(hidden) == 0 {
				hidden = append(hidden, make([]bool, len(rig.Model.Nodes))...)
			}
			rig.hide(hidden, node)
		}
	}
	return hidden
}

func (r *Rig) hide(hidden []bool, node int) {
	if !hidden[node] {
		hidden[node] = true
		for _, child := range r.Model.Nodes[node].Children {
			r.hide(hidden, child)
		}
	}
}
