package anim

import (
	"slices"

	"github.com/ingot3d/ingot/anim/internal/wide"
	"github.com/ingot3d/ingot/math32"
)

// Transform places a bone relative to its parent.
type Transform struct {
	Position math32.Vector3
	Rotation math32.Quaternion // all zero means none
	Scale    math32.Vector3    // all zero means 1
}

func (t Transform) filled() Transform {
	return Transform{t.Position, t.Rotation.Normalize(), t.Scale.OrOne()}
}

// Matrix returns the matrix that scales, then rotates, then moves.
func (t Transform) Matrix() math32.Matrix4 {
	return math32.Mat4Compose(t.Position, t.Rotation, t.Scale)
}

// Pose is a transform for each bone of a skeleton, and the morph weights. It is for one goroutine at a time.
// No method allocates, and each panics if given a bone, pose, clip or mask of another skeleton.
type Pose struct {
	skeleton *Skeleton
	blocks   []wide.Block
	weights  []float32
	matrices []wide.Matrix // by slot
}

// NewPose returns the skeleton at rest.
func (s *Skeleton) NewPose() *Pose {
	return &Pose{s, slices.Clone(s.rest.blocks), slices.Clone(s.rest.weights), make([]wide.Matrix, s.Len()+1)}
}

// Skeleton returns the one that the pose is of.
func (p *Pose) Skeleton() *Skeleton { return p.skeleton }

func (p *Pose) check(other *Skeleton) {
	if p.skeleton != other {
		panic("anim: a pose was given a pose, clip, mask or skin of another skeleton")
	}
}

// Reset puts every bone at rest.
func (p *Pose) Reset() { p.CopyFrom(&p.skeleton.rest) }

// CopyFrom makes p the same as another pose.
func (p *Pose) CopyFrom(o *Pose) {
	p.check(o.skeleton)
	copy(p.blocks, o.blocks)
	copy(p.weights, o.weights)
}

// Local returns a bone's transform.
func (p *Pose) Local(bone int) Transform { return get(p.lane(bone)) }

// SetLocal changes a bone's transform.
func (p *Pose) SetLocal(bone int, t Transform) {
	block, lane := p.lane(bone)
	put(block, lane, t.filled())
}

func (p *Pose) lane(bone int) (*wide.Block, int) {
	_ = p.skeleton.parents[bone]
	return &p.blocks[bone/wide.Width], bone % wide.Width
}

func get(b *wide.Block, i int) Transform {
	return Transform{
		math32.Vec3(b.Position.X[i], b.Position.Y[i], b.Position.Z[i]),
		math32.Quaternion{X: b.Rotation.X[i], Y: b.Rotation.Y[i], Z: b.Rotation.Z[i], W: b.Rotation.W[i]},
		math32.Vec3(b.Scale.X[i], b.Scale.Y[i], b.Scale.Z[i]),
	}
}

func put(b *wide.Block, i int, t Transform) {
	b.Position.X[i], b.Position.Y[i], b.Position.Z[i] = t.Position.X, t.Position.Y, t.Position.Z
	b.Rotation.X[i], b.Rotation.Y[i], b.Rotation.Z[i], b.Rotation.W[i] = t.Rotation.X, t.Rotation.Y, t.Rotation.Z, t.Rotation.W
	b.Scale.X[i], b.Scale.Y[i], b.Scale.Z[i] = t.Scale.X, t.Scale.Y, t.Scale.Z
}

// Weights returns the pose's own morph weights for a bone's meshes, to read or write. Most bones have none.
func (p *Pose) Weights(bone int) []float32 {
	i, ok := slices.BinarySearchFunc(p.skeleton.morphs, bone, func(m morph, bone int) int { return m.bone - bone })
	if !ok {
		return nil
	}
	m := p.skeleton.morphs[i]
	return p.weights[m.from:m.to:m.to]
}

// Matrices works out the matrix from each bone's space to the model's. The slice is reused by the next call.
func (p *Pose) Matrices() []math32.Matrix4 {
	wide.Compose(p.blocks, &wide.Composing{Matrices: p.matrices})
	all := wide.Plain(p.matrices[1:])
	wide.Multiply(all, all, all, p.skeleton.links)
	return all
}

// Matrix works out one of [Pose.Matrices], at a cost in proportion to the bone's depth. For -1 it is the identity.
func (p *Pose) Matrix(bone int) math32.Matrix4 {
	if bone < 0 {
		return math32.Mat4Identity()
	}
	m := p.Local(bone).Matrix()
	for bone = p.skeleton.Parent(bone); bone >= 0; bone = p.skeleton.Parent(bone) {
		m = p.Local(bone).Matrix().Mul(m)
	}
	return m
}

// Place moves a bone a share of the way to the position and rotation of a matrix in the model's space, as
// a ragdoll needs. The bone keeps its scale and carries its descendants, so place parents first.
func (p *Pose) Place(bone int, m math32.Matrix4, share float32) {
	toParent, ok := p.Matrix(p.skeleton.Parent(bone)).Inverse()
	if !ok || !(share > 0) {
		return
	}
	t := p.Local(bone)
	mirror := math32.Vec3(math32.Copysign(1, t.Scale.X), math32.Copysign(1, t.Scale.Y), math32.Copysign(1, t.Scale.Z))
	position, rotation, _ := toParent.Mul(m).Mul(Transform{Scale: mirror}.Matrix()).Decompose()
	t.Position, t.Rotation = t.Position.Lerp(position, min(share, 1)), t.Rotation.Slerp(rotation, min(share, 1))
	p.SetLocal(bone, t)
}
