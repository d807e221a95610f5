package asset

import "github.com/ingot3d/ingot/math32"

// Pose is where the nodes of one instance of a model are. Many poses can share a
// model; each is for one goroutine at a time. No method allocates.
type Pose struct {
	Nodes []NodePose // in the order of Model.Nodes

	model   *Model
	order   []int // parents before their children
	parents []int
	world   []math32.Matrix4
}

// NodePose is the part of a [Node] that animations change.
type NodePose struct {
	Position math32.Vector3
	Rotation math32.Quaternion // all zero means none
	Scale    math32.Vector3    // all zero means 1
	Weights  []float32         // the pose's own copy
}

// NewPose returns the model at rest. The model's hierarchy must not change while
// the pose is in use.
func NewPose(m *Model) *Pose {
	n := len(m.Nodes)
	p := &Pose{Nodes: make([]NodePose, n), model: m, parents: make([]int, n), world: make([]math32.Matrix4, n)}
	for i := range n {
		p.parents[i] = noParent
		p.Nodes[i].Weights = make([]float32, len(m.Nodes[i].Weights))
	}
	for i := range n {
		for _, child := range m.Nodes[i].Children {
			if child >= 0 && child < n {
				p.parents[child] = i
			}
		}
	}
	listed := make([]bool, n)
	var ancestors []int
	for i := range n {
		for ; i != noParent && !listed[i]; i = p.parents[i] {
			listed[i], ancestors = true, append(ancestors, i)
		}
		for ; len(ancestors) > 0; ancestors = ancestors[:len(ancestors)-1] {
			p.order = append(p.order, ancestors[len(ancestors)-1])
		}
	}
	p.Reset()
	return p
}

// Reset puts every node back as the model has it.
func (p *Pose) Reset() {
	for i := range p.Nodes {
		node, rest := &p.Nodes[i], &p.model.Nodes[i]
		node.Position, node.Rotation, node.Scale = rest.Position, rest.Rotation.OrIdentity(), rest.Scale.OrOne()
		copy(node.Weights, rest.Weights)
	}
}

// Blend moves p a fraction t of the way to another pose of the same model, as in
// a cross-fade. It panics if the models differ.
func (p *Pose) Blend(to *Pose, t float32) {
	if p.model != to.model {
		panic("asset: Pose.Blend was given a pose of another model")
	}
	for i := range p.Nodes {
		a, b := &p.Nodes[i], &to.Nodes[i]
		a.Position = a.Position.Lerp(b.Position, t)
		a.Scale = fileScale(a.Scale.OrOne().Lerp(b.Scale.OrOne(), t))
		if a.Rotation != b.Rotation {
			a.Rotation = a.Rotation.OrIdentity().Slerp(b.Rotation.OrIdentity(), t)
		}
		for j, weight := range b.Weights {
			a.Weights[j] = (1-t)*a.Weights[j] + t*weight
		}
	}
}

// World computes the matrix from each node's space to the model's, whichever
// scene the node is in. The slice is reused by the next call.
func (p *Pose) World() []math32.Matrix4 {
	for _, i := range p.order {
		node := &p.Nodes[i]
		p.world[i] = math32.Mat4Compose(node.Position, node.Rotation, node.Scale)
		if parent := p.parents[i]; parent != noParent {
			p.world[i] = p.world[parent].Mul(p.world[i])
		}
	}
	return p.world
}
