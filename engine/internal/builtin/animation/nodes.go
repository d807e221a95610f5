package animation

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// nodes poses models by their Nodes components, and warns of mistakes in those.
type nodes struct {
	scene   *scene.Scene
	changed *ecs.Tracker[scene.Nodes]
}

func newNodes(s *scene.Scene) *nodes {
	n := &nodes{s, ecs.NewTracker[scene.Nodes](s.World())}
	scene.AddPoser(s, scene.Poser[scene.Nodes]{Stage: scene.PoseNodes, Pose: setNodes, Bounds: n.bounds})
	return n
}

func setNodes(to scene.Posing, set *scene.Nodes) {
	for i := range set.Nodes {
		n := &set.Nodes[i]
		if !poses(n) {
			continue
		}
		node, err := to.Rig.Node(n.Name)
		if err != nil || !isFinite(n) {
			continue
		}
		was := to.Pose.Local(node)
		t := was
		t.Position, t.Rotation, t.Scale = n.Position.Or(t.Position), n.Rotation.Or(t.Rotation).OrIdentity(), n.Scale.Or(t.Scale)
		if n.Turn != (math32.Quaternion{}) {
			t.Rotation = t.Rotation.Mul(n.Turn)
		}
		if t.Scale == (math32.Vector3{}) {
			t.Scale = math32.Vec3(1e-10, 1e-10, 1e-10) // in a pose, all zero means 1
		}
		if t != was {
			to.Pose.SetLocal(node, t)
		}
		if len(n.Weights) > 0 {
			copy(to.Pose.Weights(node), n.Weights)
		}
	}
}

// poses reports whether an entry does more than hide its node.
func poses(n *scene.Node) bool {
	_, moves := n.Position.Get()
	_, turns := n.Rotation.Get()
	_, scales := n.Scale.Get()
	return moves || turns || scales || n.Turn != (math32.Quaternion{}) || len(n.Weights) > 0
}

// bounds takes each position to lengthen the longest chain of bones, and each scale or weight to enlarge the whole model.
func (n *nodes) bounds(e ecs.Entity, set *scene.Nodes, b anim.Bounds) anim.Bounds {
	growth := float32(1)
	for i := range set.Nodes {
		given := &set.Nodes[i]
		if !poses(given) || !isFinite(given) {
			continue
		}
		if position, ok := given.Position.Get(); ok {
			b.Radius += float32(b.Stretch * position.Length())
		}
		if scale, ok := given.Scale.Get(); ok {
			rig := n.scene.RigOf(e)
			if node, err := rig.Node(given.Name); err == nil {
				growth *= max(scale.Abs().MaxComponent()/rig.Model.Nodes[node].Scale.OrOne().Abs().MaxComponent(), 1)
			}
		}
		heaviest := float32(1)
		for _, w := range given.Weights {
			heaviest = max(heaviest, math32.Abs(w))
		}
		growth *= heaviest
	}
	return anim.Bounds{Radius: b.Radius * growth, Stretch: b.Stretch * growth}
}

func isFinite(n *scene.Node) bool {
	position, _ := n.Position.Get()
	rotation, _ := n.Rotation.Get()
	scale, _ := n.Scale.Get()
	return position.IsFinite() && rotation.IsFinite() && scale.IsFinite() && n.Turn.IsFinite() &&
		!slices.ContainsFunc(n.Weights, func(w float32) bool { return !math32.IsFinite(w) })
}

func (n *nodes) review(*script.Context) {
	for e, set := range n.changed.All() {
		rig := n.scene.RigOf(e)
		if rig == nil {
			n.scene.Warn(e, "it has Nodes but no Model with an asset; put both on one entity")
			continue
		}
		for i := 0; i < len(set.Nodes) && !missing(n.scene, e); i++ {
			given := &set.Nodes[i]
			switch node, err := rig.Node(given.Name); {
			case err != nil:
				n.scene.Warn(e, "its Nodes name what its model lacks: "+err.Error())
			case !isFinite(given):
				n.scene.Warn(e, fmt.Sprintf("node %q is given a number that is not finite, and is left alone", given.Name))
			case len(given.Weights) > len(rig.Model.Nodes[node].Weights):
				n.scene.Warn(e, fmt.Sprintf("node %q is given %d Weights, and has %d morph targets", given.Name, len(given.Weights), len(rig.Model.Nodes[node].Weights)))
			}
		}
	}
}
