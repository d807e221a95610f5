package scene

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

// Attachment makes its entity follow a node or bone of its parent's [Model], as a sword follows a hand. It is drawn exactly
// there, and each fixed step writes its [Transform] before bodies move.
//
// Without a [Body] it is a kinematic one, made of its [Collider] and those beneath it. That is on the bone after each
// step, and moves as the bone and its carrier do between them. It never meets the bodies above it, nor what else they have attached.
type Attachment struct {
	Node   string
	Offset Transform // from the node

	placed bool // its Transform has been written
}

// attachedAt returns the matrix from an attached entity's space to its parent's. One whose node is missing keeps its Transform.
func (s *Scene) attachedAt(e ecs.Entity, through float32) (math32.Matrix4, bool) {
	if a := s.poses.attachments.Read(e); a != nil {
		if m, err := s.nodeAt(s.world.Parent(e), a.Node, through); err == nil {
			return m.Mul(a.Offset.Matrix()), true
		}
	}
	return math32.Matrix4{}, false
}

// Attached reports whether an entity has an [Attachment].
func (tools Tools) Attached(e ecs.Entity) bool { return tools.scene.poses.attachments.Has(e) }

// PlaceAttached writes the Transform of an entity with an [Attachment]. Unless again is set, it does so only
// if that has never been done. The error says why the entity has nothing to follow.
func (tools Tools) PlaceAttached(e ecs.Entity, again bool) error {
	s := tools.scene
	a := s.poses.attachments.Read(e)
	if a == nil || a.placed && !again {
		return nil
	}
	node, err := s.nodeAt(s.world.Parent(e), a.Node, 1)
	if err != nil {
		return err
	}
	position, rotation, scale := node.Mul(a.Offset.Matrix()).Decompose()
	was := s.Local(e)
	if scale.Sub(was.Scale).Abs().MaxComponent() <= 1e-4*scale.Abs().MaxComponent() {
		scale = was.Scale // rounding must not resize a collider
	}
	if t := (Transform{Position: position, Rotation: rotation}).WithScale(scale); t != was && s.transforms.Has(e) {
		*s.transforms.Write(e) = t
	}
	if !a.placed {
		s.poses.attachments.Write(e).placed = true
	}
	return nil
}
