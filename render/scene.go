package render

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/geometry"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
)

// Scene is a set of instances that stays on the GPU from frame to frame.
// Only changes are uploaded, so an instance that is left alone costs the CPU
// nothing, unless it is blended and must be sorted.
//
// Methods that take an [Instance] return false, and do nothing, if it is zero, was
// removed or is another scene's. If memory runs out, the scene stops taking changes
// and [Renderer.Render] reports why whenever it is given the scene.
type Scene struct {
	r       *Renderer
	gpu     geometry.Scene
	onSight func(*Sight)
}

// Instance names one mesh placed in a [Scene]. The zero value names none.
type Instance struct{ id geometry.Instance }

// InstanceOptions describes a new instance.
type InstanceOptions struct {
	Mesh      *Mesh     // nil draws nothing
	Material  *Material // nil means matt white
	Transform Transform
	Look      Look
	Mask      Mask
	Hidden    bool
	NoShadow  bool // casts none; it still receives them
}

// Look sets an instance apart from others that share its material, at no cost in draw calls.
type Look struct {
	Tint opt.Value[math32.Color4] // multiplies the base colour and alpha
	Glow math32.Color             // added to the emitted light
	User math32.Vector4           // for ingotUser in a custom shader
}

func (l *Look) row() host.Look {
	return host.Look{Tint: l.Tint.Or(math32.RGBA(1, 1, 1, 1)), Glow: l.Glow.Alpha(0), User: l.User}
}

// Mask is a set of 32 visibility groups, a bit for each. A view sees what shares a group with it, and the
// shadows of that. For an instance or a [Draw], 0 means the first group alone; for a view, it means all.
type Mask uint32

func (m Mask) ofInstance() uint32 { return cmp.Or(uint32(m), geometry.DefaultMask) }
func (m Mask) ofView() uint32     { return cmp.Or(uint32(m), math.MaxUint32) }

// NewScene returns an empty scene.
func (r *Renderer) NewScene() *Scene {
	s := &Scene{r: r, gpu: r.meshes.NewScene()}
	if s.gpu.Err = r.usable(); s.gpu.Err == nil {
		r.open[s] = struct{}{}
	}
	return s
}

// Close removes every instance and releases the scene's memory, but not its meshes and materials.
func (s *Scene) Close() {
	if s.r.disown(s) {
		s.gpu.Close(closedError("scene"))
	}
}

// Len returns the number of instances, hidden ones included.
func (s *Scene) Len() int { return s.gpu.Len() }

// Add places a mesh in the scene. It panics if the mesh or material is another renderer's.
func (s *Scene) Add(o InstanceOptions) Instance {
	i := Instance{s.gpu.Add(s.mesh(o.Mesh), s.material(o.Material), *o.Transform.pose())}
	s.SetLook(i, o.Look)
	s.SetNoShadow(i, o.NoShadow) // first, so that its groups are not taken to have a caster
	s.SetMask(i, o.Mask)
	s.SetSortOffset(i, 0)
	s.SetHidden(i, o.Hidden)
	return i
}

const foreign = "render: a scene was given a mesh or material that its renderer did not make"

func (s *Scene) mesh(m *Mesh) *geometry.Mesh {
	if m != nil && m.r != s.r {
		panic(foreign)
	}
	return m.inner()
}

func (s *Scene) material(m *Material) *program.Material {
	if m = cmp.Or(m, s.r.plain); m.r != s.r {
		panic(foreign)
	}
	return m.gpu
}

// Remove takes an instance out of the scene.
func (s *Scene) Remove(i Instance) bool { return s.gpu.Remove(i.id) }

// SetTransform moves an instance.
func (s *Scene) SetTransform(i Instance, p Transform) bool {
	return s.SetTransforms([]Instance{i}, []Transform{p}) == 1
}

// SetTransforms moves instances[n] to transforms[n], and returns how many it moved. They go straight
// to upload memory and become matrices on the GPU. It panics if the lengths differ.
func (s *Scene) SetTransforms(instances []Instance, transforms []Transform) (moved int) {
	if len(instances) != len(transforms) {
		panic("render: SetTransforms needs one transform for each instance")
	}
	return s.gpu.SetPoses(viewAs[geometry.Instance](instances), viewAs[geometry.Pose](transforms))
}

// viewAs returns a slice as one of a type with the same layout.
func viewAs[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}

// SetMatrix moves an instance by an affine matrix, which may shear. Its last row is ignored.
func (s *Scene) SetMatrix(i Instance, m math32.Matrix4) bool { return s.gpu.SetMatrix(i.id, &m) }

// SetLook replaces an instance's look.
func (s *Scene) SetLook(i Instance, l Look) bool { return s.gpu.SetLook(i.id, l.row()) }

// SetMesh replaces an instance's mesh, as [InstanceOptions] describes it.
func (s *Scene) SetMesh(i Instance, m *Mesh) bool { return s.gpu.SetMesh(i.id, s.mesh(m)) }

// SetMaterial replaces an instance's material, as [InstanceOptions] describes it.
func (s *Scene) SetMaterial(i Instance, m *Material) bool {
	return s.gpu.SetMaterial(i.id, s.material(m))
}

// SetMask puts an instance in other visibility groups.
func (s *Scene) SetMask(i Instance, m Mask) bool { return s.gpu.SetMask(i.id, m.ofInstance()) }

// SetSortOffset has a blended instance sorted as if it were so many metres nearer the camera. It settles
// the order of things that are at one place, from every side, and does not move them.
func (s *Scene) SetSortOffset(i Instance, metres float32) bool {
	return s.gpu.SetSortOffset(i.id, metres)
}

// SetHidden hides an instance, and its shadow, or shows it again.
func (s *Scene) SetHidden(i Instance, hidden bool) bool { return s.gpu.SetHidden(i.id, hidden) }

// SetNoShadow stops an instance from casting a shadow, or lets it again.
func (s *Scene) SetNoShadow(i Instance, noShadow bool) bool { return s.gpu.SetNoShadow(i.id, noShadow) }
