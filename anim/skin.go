package anim

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/anim/internal/wide"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Skin makes the joint matrices of a skinned mesh. Goroutines can share it.
type Skin struct {
	bones       int
	inverseBind []math32.Matrix4
	products    []wide.Product
}

// NewSkin readies one of the skins of the skeleton's model.
func (s *Skeleton) NewSkin(skin *asset.Skin) (*Skin, error) {
	if len(skin.InverseBind) < len(skin.Joints) {
		return nil, fmt.Errorf("anim: skin %q has %d joints and %d inverse bind matrices", skin.Name, len(skin.Joints), len(skin.InverseBind))
	}
	k := &Skin{bones: s.Len(), inverseBind: skin.InverseBind}
	for i, bone := range skin.Joints {
		if bone < 0 || bone >= s.Len() {
			return nil, fmt.Errorf("anim: joint %d of skin %q is node %d, of %d", i, skin.Name, bone, s.Len())
		}
		k.products = append(k.products, wide.Product{Left: int32(bone), Right: int32(i)})
	}
	return k, nil
}

// Append appends each joint's matrix, given [Pose.Matrices]. A vertex's weighted sum of them takes it to the model's space.
func (k *Skin) Append(joints, bones []math32.Matrix4) []math32.Matrix4 {
	if len(bones) != k.bones {
		panic("anim: a skin was given the matrices of another skeleton")
	}
	n := len(joints)
	joints = slices.Grow(joints, len(k.products))[:n+len(k.products)]
	wide.Multiply(joints[n:], bones, k.inverseBind, k.products)
	return joints
}
