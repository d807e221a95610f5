package geometry

import (
	"math/bits"
	"sync/atomic"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/tracked"
)

// Scene is a set of instances that stays on the GPU. Its methods miss an instance that it does not have.
type Scene struct {
	// Err is why the scene takes no more changes.
	Err error

	store *Store
	// An instance is a row in each of these, and in the GPU buffers of the two streams.
	rows     []row
	restyled []ticket
	matrices []math32.Matrix4 // as long as the last row with hasMatrix needs
	offsets  []float32        // in sorting; likewise, as the last that has one needs
	unused   []uint32
	origin   uint32 // the generation at which a row starts
	groups   uint32 // that have had a caster
	watch    watch

	transforms, looks stream
	batches
	drawList
}

// Instance names a row of a scene. The zero value names none.
type Instance struct{ row, generation uint32 }

// row is all that moving an instance touches, in half a cache line.
type row struct {
	moved      ticket
	generation uint32 // odd while in use
	slot       uint32 // its index in members, and the flags below
	position   math32.Vector3
	scale      float32 // the most by which it is stretched
}

const (
	mirrored    uint32 = 1 << 31
	needsMatrix uint32 = 1 << 30 // its position and scale say too little of where its mesh is
	hasMatrix   uint32 = 1 << 29
	slotMask           = hasMatrix - 1
)

func flag(set bool, bit uint32) uint32 {
	if set {
		return bit
	}
	return 0
}

var scenesMade atomic.Uint32

// nextOrigin returns an even generation far from those of other scenes, so that their instances
// are misses here. Reversing the bits keeps any n scenes in a row at least 2^31/n apart.
func nextOrigin() uint32 { return bits.Reverse32(scenesMade.Add(1)) &^ 1 }

// NewScene returns an empty scene.
func (s *Store) NewScene() Scene {
	return Scene{store: s, origin: nextOrigin(), transforms: newStream(), looks: newStream(), batches: newBatches(), drawList: newDrawList()}
}

// Close releases the scene's memory, and leaves it with an error.
func (s *Scene) Close(closed error) {
	d := s.store.dev
	for key := range s.byKey {
		key.hold(-1)
	}
	s.transforms.free(d)
	s.looks.free(d)
	d.Free(&s.memberData)
	d.Free(&s.chunkData)
	d.Free(&s.drawData)
	*s = Scene{store: s.store, Err: closed}
}

// Len returns the number of instances.
func (s *Scene) Len() int { return len(s.rows) - len(s.unused) }

// Add returns a new instance, which must then be given its look.
func (s *Scene) Add(mesh *Mesh, m *program.Material, p Pose) Instance {
	if s.Err != nil {
		return Instance{}
	}
	index := uint32(len(s.rows))
	if n := len(s.unused); n > 0 {
		index, s.unused = s.unused[n-1], s.unused[:n-1]
	} else {
		s.rows, s.restyled = append(s.rows, row{generation: s.origin}), append(s.restyled, 0)
	}
	r := &s.rows[index]
	r.generation, r.slot = r.generation+1, 0
	i := Instance{index, r.generation}
	s.join(member{index, DefaultMask}, batchKey{mesh, m, p.mirrors()})
	s.SetPoses([]Instance{i}, []Pose{p})
	return i
}

// Remove takes an instance out of the scene.
func (s *Scene) Remove(i Instance) bool {
	if !s.Has(i) {
		return false
	}
	s.leave(i.row)
	if s.rows[i.row].generation++; s.rows[i.row].generation != s.origin { // a row whose generations ran out is never reused
		s.unused = append(s.unused, i.row)
	}
	return true
}

// Has reports whether an instance is in the scene.
func (s *Scene) Has(i Instance) bool {
	return int(i.row) < len(s.rows) && s.rows[i.row].generation == i.generation && i.generation != 0
}

// SetLook replaces an instance's look.
func (s *Scene) SetLook(i Instance, l host.Look) bool {
	if !s.Has(i) || !s.reserve(&s.looks, 1) {
		return false
	}
	putValues(&s.looks, &s.restyled[i.row], i.row, l)
	s.watch.touch(s.rows[i.row].slot & slotMask / pageSize)
	return true
}

// SetSortOffset has an instance sorted as if it were so many metres nearer.
func (s *Scene) SetSortOffset(i Instance, metres float32) bool {
	if s.Has(i) && metres != s.sortOffset(i.row) {
		s.offsets = tracked.Lengthened(s.offsets, max(len(s.offsets), int(i.row)+1))
		s.offsets[i.row] = metres
	}
	return s.Has(i)
}

func (s *Scene) sortOffset(index uint32) float32 {
	if int(index) < len(s.offsets) {
		return s.offsets[index]
	}
	return 0
}

// SetMesh replaces an instance's mesh, which may be nil.
func (s *Scene) SetMesh(i Instance, m *Mesh) bool {
	return s.rekey(i, func(key batchKey) batchKey { return batchKey{m, key.material, key.mirrored} })
}

// SetMaterial replaces an instance's material.
func (s *Scene) SetMaterial(i Instance, m *program.Material) bool {
	return s.rekey(i, func(key batchKey) batchKey { return batchKey{key.mesh, m, key.mirrored} })
}

func (s *Scene) rekey(i Instance, change func(batchKey) batchKey) bool {
	if s.Has(i) {
		s.rejoin(i.row, change(s.batchOf(i.row).batchKey))
	}
	return s.Has(i)
}

// SetHidden hides an instance, or shows it again.
func (s *Scene) SetHidden(i Instance, hidden bool) bool { return s.setFlag(i, hiddenBit, hidden) }

// SetNoShadow stops an instance from casting a shadow, or lets it again.
func (s *Scene) SetNoShadow(i Instance, noShadow bool) bool {
	return s.setFlag(i, noShadowBit, noShadow)
}

func (s *Scene) setFlag(i Instance, bit uint32, set bool) bool {
	return s.changeMember(i, func(m member) member { return member{m.row&^bit | flag(set, bit), m.mask} })
}

// DefaultMask is the visibility groups of a new instance.
const DefaultMask = 1

// SetMask puts an instance in other visibility groups.
func (s *Scene) SetMask(i Instance, mask uint32) bool {
	return s.changeMember(i, func(m member) member { return member{m.row, mask} })
}

func (s *Scene) changeMember(i Instance, change func(member) member) bool {
	if !s.Has(i) {
		return false
	}
	at := s.rows[i.row].slot & slotMask
	if m := change(s.members.Items[at]); m != s.members.Items[at] {
		s.setMember(at, m)
		s.groups |= flag(m.row&noShadowBit == 0, m.mask)
	}
	return true
}

func (s *Scene) reserve(st *stream, n int) bool {
	if s.Err == nil && st.count+n > len(st.heads) {
		s.Err = st.reserve(s.store.dev, n)
	}
	return s.Err == nil
}
