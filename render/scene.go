package render

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// Scene is a set of instances that stays on the GPU from frame to frame.
// Only changes are uploaded, so an instance that is left alone costs the CPU
// nothing, unless it is blended and must be sorted.
//
// Methods that take an [Instance] return false, and do nothing, if it is zero, was
// removed or is another scene's. If memory runs out, the scene stops taking changes
// and [Renderer.Render] reports why whenever it is given the scene.
type Scene struct {
	r   *Renderer
	err error

	// An instance is a row in each of these, and in the GPU buffers of the two streams.
	// They are apart so that moving an instance touches little memory.
	rows      []row
	centers   []math32.Vector3 // for sorting
	places    []place
	unused    []uint32
	origin    uint32   // the generation at which a row starts
	lines     Instance // shows Frame.Lines
	linesFade bool

	transforms, looks stream
	batches
}

// Instance names one mesh placed in a [Scene]. The zero value names none.
type Instance struct{ row, generation uint32 }

// InstanceOptions describes a new instance.
type InstanceOptions struct {
	Mesh      *Mesh     // nil draws nothing
	Material  *Material // nil means matt white
	Transform Transform
	Look      Look
	Hidden    bool
	NoShadow  bool // casts none; it still receives them
}

// Look sets an instance apart from others that share its material, at no cost in draw calls.
type Look struct {
	Tint opt.Value[math32.Color4] // multiplies the base colour and alpha
	Glow math32.Color             // added to the emitted light
	User math32.Vector4           // for ingotUser in a custom shader
}

// lookRow mirrors an item of IngotLooks.
type lookRow struct {
	tint, glow math32.Color4
	user       math32.Vector4
}

type row struct {
	moved      ticket
	generation uint32 // odd while in use
	mirrored   bool
	sorted     bool
}

type place struct {
	restyled      ticket
	batch, member uint32
}

var scenesMade atomic.Uint32

// nextOrigin returns an even generation far from those of other scenes, so that their instances
// are misses here. Reversing the bits keeps any n scenes in a row at least 2^31/n apart.
func nextOrigin() uint32 { return bits.Reverse32(scenesMade.Add(1)) &^ 1 }

// NewScene returns an empty scene.
func (r *Renderer) NewScene() *Scene {
	s := &Scene{r: r, origin: nextOrigin(), transforms: newStream(), looks: newStream(), batches: newBatches(r.kernels.groupSize)}
	if s.err = r.usable(); s.err == nil {
		r.open[s] = struct{}{}
	}
	return s
}

// Close removes every instance and releases the scene's memory, but not its meshes and materials.
func (s *Scene) Close() {
	if s.r.disown(s) {
		s.transforms.free(s.r.dev)
		s.looks.free(s.r.dev)
		s.freeTables(s.r.dev)
		*s = Scene{r: s.r, err: closedError("scene")}
	}
}

// Len returns the number of instances, hidden ones included.
func (s *Scene) Len() int {
	if s.has(s.lines) {
		return s.inUse() - 1
	}
	return s.inUse()
}

func (s *Scene) inUse() int { return len(s.rows) - len(s.unused) }

// Add places a mesh in the scene. It panics if the mesh or material is another renderer's.
func (s *Scene) Add(o InstanceOptions) Instance {
	if s.err != nil {
		return Instance{}
	}
	key := s.checked(batchKey{o.Mesh, o.Material, o.Transform.mirrors()})
	index := uint32(len(s.rows))
	if n := len(s.unused); n > 0 {
		index, s.unused = s.unused[n-1], s.unused[:n-1]
	} else {
		s.rows, s.centers, s.places = append(s.rows, row{generation: s.origin}), append(s.centers, math32.Vector3{}), append(s.places, place{})
	}
	s.rows[index].generation++
	i := Instance{index, s.rows[index].generation}
	s.join(index|flag(o.Hidden, hiddenBit)|flag(o.NoShadow, noShadowBit), key)
	s.SetTransform(i, o.Transform)
	s.SetLook(i, o.Look)
	return i
}

// Remove takes an instance out of the scene.
func (s *Scene) Remove(i Instance) bool {
	if !s.has(i) {
		return false
	}
	s.leave(i.row)
	if s.rows[i.row].generation++; s.rows[i.row].generation != s.origin { // a row whose generations ran out is never reused
		s.unused = append(s.unused, i.row)
	}
	return true
}

func (s *Scene) has(i Instance) bool {
	return int(i.row) < len(s.rows) && s.rows[i.row].generation == i.generation && i.generation != 0
}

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
	if !s.reserve(&s.transforms, len(instances)) {
		return 0
	}
	// In locals, as the compiler must assume that each store below could change the fields.
	rows, centers, changes := s.rows, s.centers, s.transforms.changes
	first, next := s.transforms.first, s.transforms.first+ticket(s.transforms.count)
	for n, i := range instances {
		if int(i.row) >= len(rows) || rows[i.row].generation != i.generation || i.generation == 0 {
			continue
		}
		r, p := &rows[i.row], &transforms[n]
		at := r.moved
		if at < first {
			at, r.moved = next, next
			next++
		}
		c := changes[at-first].pose()
		// Every byte, in order: write-combined memory is slow to take part of a line.
		c.row, c.isPose = i.row, 1|math.Float32bits(p.sized)
		c.pose = *p
		c.rest = 0
		centers[i.row] = p.Position
		if r.sorted || r.mirrored != p.mirrors() {
			s.regroupTransform(i.row, p)
		}
		moved++
	}
	s.transforms.count = int(next - first)
	return moved
}

func (s *Scene) regroupTransform(index uint32, p *Transform) {
	m := p.matrix()
	s.regroup(index, &m, p.mirrors())
}

// SetMatrix moves an instance by an affine matrix, which may shear. Its last row is ignored.
func (s *Scene) SetMatrix(i Instance, m math32.Matrix4) bool {
	if !s.has(i) || !s.reserve(&s.transforms, 1) {
		return false
	}
	*s.transforms.entry(&s.rows[i.row].moved) = change{row: i.row, values: [...]float32{
		m[0], m[4], m[8], m[12],
		m[1], m[5], m[9], m[13],
		m[2], m[6], m[10], m[14],
	}}
	s.centers[i.row] = m.Translation()
	s.regroup(i.row, &m, m.Matrix3().Determinant() < 0)
	return true
}

// regroup follows a move with what only a few instances need.
func (s *Scene) regroup(index uint32, m *math32.Matrix4, mirrored bool) {
	r := &s.rows[index]
	if r.mirrored != mirrored {
		key := s.key(index)
		key.mirrored = mirrored
		s.rejoin(index, key)
	}
	if r.sorted {
		s.centers[index] = m.MulPoint(s.key(index).mesh.bounds.Center())
	}
}

// SetLook replaces an instance's look.
func (s *Scene) SetLook(i Instance, l Look) bool {
	if !s.has(i) || !s.reserve(&s.looks, 1) {
		return false
	}
	*s.looks.entry(&s.places[i.row].restyled).look() = lookChange{
		row:  i.row,
		look: lookRow{l.Tint.Or(math32.RGBA(1, 1, 1, 1)), l.Glow.Alpha(0), l.User},
	}
	return true
}

// SetMesh replaces an instance's mesh, as [InstanceOptions] describes it.
func (s *Scene) SetMesh(i Instance, m *Mesh) bool {
	if !s.has(i) {
		return false
	}
	key := s.key(i.row)
	key.mesh = m
	s.rejoin(i.row, s.checked(key))
	return true
}

// SetMaterial replaces an instance's material, as [InstanceOptions] describes it.
func (s *Scene) SetMaterial(i Instance, m *Material) bool {
	if !s.has(i) {
		return false
	}
	key := s.key(i.row)
	key.material = m
	s.rejoin(i.row, s.checked(key))
	return true
}

// SetHidden hides an instance, and its shadow, or shows it again.
func (s *Scene) SetHidden(i Instance, hidden bool) bool { return s.setFlag(i, hiddenBit, hidden) }

// SetNoShadow stops an instance from casting a shadow, or lets it again.
func (s *Scene) SetNoShadow(i Instance, noShadow bool) bool {
	return s.setFlag(i, noShadowBit, noShadow)
}

func (s *Scene) checked(key batchKey) batchKey {
	if key.material == nil {
		key.material = s.r.plain
	}
	if key.material.r != s.r || key.mesh != nil && key.mesh.r != s.r {
		panic("render: a scene was given a mesh or material that its renderer did not make")
	}
	return key
}

func (s *Scene) reserve(st *stream, n int) bool {
	if s.err == nil && st.count+n > len(st.changes) {
		s.err = st.reserve(s.r.dev, n)
	}
	return s.err == nil
}

// upload records the copies that bring the GPU up to date, and returns the bytes it sent
// by other ways than scratch memory.
func (s *Scene) upload() (int, error) {
	sent := len(gpu.Bytes(s.transforms.pending())) + len(gpu.Bytes(s.looks.pending()))
	for _, st := range [...]*stream{&s.transforms, &s.looks} {
		if err := st.apply(s.r, len(s.rows)); err != nil {
			return 0, err
		}
	}
	if err := s.r.deformMeshes(); err != nil {
		return 0, err
	}
	return sent, s.batches.upload(s.r)
}
