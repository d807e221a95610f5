package models

import (
	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// figure is the instances of an entity whose model has a pose of its own.
type figure struct {
	entity ecs.Entity // none once it is removed
	looks  *drawable

	center  math32.Vector3
	stretch float32 // the most by which matrix enlarges

	waiting bool // it is in that list, as its pose may differ from the one shown
	changed bool // a component that poses it has been written since the last frame
	moved   bool // its instances have yet to follow matrix
	unseen  int  // frames for which it has been hidden in place of being posed, up to keptFrames

	model  *model
	parts  []posedPart // for each of the model's
	matrix math32.Matrix4
}

// keptFrames is for how long a figure out of sight keeps its copies of meshes.
const keptFrames = 60

type posedPart struct {
	instance render.Instance
	own      *render.Mesh // nil while it needs no copy
	hidden   bool         // by its node
	matrix   math32.Matrix4
}

func (f *figure) put(gpu *render.Scene, matrix *math32.Matrix4) {
	f.matrix, f.center, f.stretch, f.moved = *matrix, matrix.Translation(), stretchOf(matrix), f.waiting
	for i := 0; i < len(f.parts) && !f.waiting; i++ {
		gpu.SetMatrix(f.parts[i].instance, matrix.Mul(f.parts[i].matrix))
	}
}

// stretchOf bounds how far a matrix stretches, by Gershgorin's theorem.
func stretchOf(m *math32.Matrix4) float32 {
	x, y, z := m.Column(0).XYZ(), m.Column(1).XYZ(), m.Column(2).XYZ()
	shear := math32.Abs(x.Dot(y)) + math32.Abs(y.Dot(z)) + math32.Abs(z.Dot(x))
	return math32.Sqrt(max(x.LengthSq(), y.LengthSq(), z.LengthSq()) + shear)
}

// isIn reports whether the figure may be seen. One that has just been need not be asked for its bounds while its origin still is.
func (f *figure) isIn(sight *render.Sight, s *scene.Scene) bool {
	l := f.looks
	return !l.hidden && (f.unseen == 0 && sight.Sees(f.center, 0, l.mask, l.noShadow) ||
		sight.Sees(f.center, f.stretch*s.Tools().PoseBounds(f.entity).Radius, l.mask, l.noShadow))
}

// show hides the instances that should be, and no others.
func (f *figure) show(gpu *render.Scene) {
	for i := range f.parts {
		gpu.SetHidden(f.parts[i].instance, f.looks.hidden || f.unseen > 0 || f.parts[i].hidden)
	}
}

// hideNodes takes the result of [scene.Tools.HiddenNodes].
func (f *figure) hideNodes(gpu *render.Scene, nodes []bool) {
	changed := false
	for i := range f.parts {
		if own, hidden := &f.parts[i], len(nodes) > 0 && nodes[f.model.parts[i].node]; hidden != own.hidden {
			if own.hidden, changed = hidden, true; hidden {
				f.giveBack(gpu, i)
			}
		}
	}
	if changed {
		f.show(gpu)
	}
}

// skip stands in for a pose that nothing would see. The last is hidden, as it may be anywhere.
func (f *figure) skip(gpu *render.Scene) {
	if f.unseen == keptFrames {
		return
	}
	switch f.unseen++; f.unseen {
	case 1:
		f.show(gpu)
	case keptFrames:
		for i := range f.parts {
			f.giveBack(gpu, i)
		}
	}
}

func (f *figure) giveBack(gpu *render.Scene, i int) {
	if own, p := &f.parts[i], &f.model.parts[i]; own.own != nil {
		f.setMesh(gpu, i, p.mesh)
		p.copies.give(own.own)
		own.own = nil
	}
}

func (f *figure) setMesh(gpu *render.Scene, i int, mesh *render.Mesh) {
	for n := range 1 + f.model.parts[i].followers {
		gpu.SetMesh(f.parts[i+n].instance, mesh)
	}
}

// pose brings the matrices and meshes of the parts that are not hidden to a pose.
func (f *figure) pose(gpu *render.Scene, c *cache, pose *anim.Pose) {
	var inJoints struct { // what the cache's are for
		skin     *anim.Skin
		mirrored bool
	}
	nodes := pose.Matrices()
	for i := range f.parts {
		own, p := &f.parts[i], &f.model.parts[i]
		if matrix := p.matrixIn(nodes); f.moved || !own.hidden && matrix != own.matrix {
			own.matrix = matrix
			gpu.SetMatrix(own.instance, f.matrix.Mul(matrix))
		}
		if own.hidden || p.copies == nil || p.skin != nil && p.joints == nil {
			continue
		}
		var weights []float32
		if p.morphed {
			weights = pose.Weights(p.node)
		}
		if own.own == nil && (f.model.isAtRest(p, nodes, weights) || !f.borrow(gpu, c, i)) {
			continue
		}
		if mirrored := own.matrix[0] < 0; p.skin != nil && (inJoints.skin != p.joints || inJoints.mirrored != mirrored) {
			inJoints.skin, inJoints.mirrored, c.joints = p.joints, mirrored, p.joints.Append(c.joints[:0], nodes)
			unmirror(c.joints, &own.matrix)
		}
		c.deform(f.model, p, own.own, weights)
	}
	if f.moved = false; f.unseen > 0 {
		f.unseen = 0
		f.show(gpu)
	}
}

func (f *figure) borrow(gpu *render.Scene, c *cache, i int) bool {
	mesh, err := f.model.parts[i].copies.take(c.renderer)
	if c.Fail(f.model.handle, "a model", err); err == nil {
		f.parts[i].own = mesh
		f.setMesh(gpu, i, mesh)
	}
	return err == nil
}
