package geometry

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/tracked"
)

// member mirrors an item of Members: a row with the flags below, and its visibility groups.
type member struct{ row, mask uint32 }

const (
	hiddenBit   uint32 = 1 << 31
	noShadowBit uint32 = 1 << 30
	rowMask            = noShadowBit - 1
)

var noMember = member{row: hiddenBit}

// pageSize is the members that a workgroup culls at once.
const pageSize = groupSize

// batchKey is what the instances of one command share.
type batchKey struct {
	mesh     *Mesh
	material *program.Material
	mirrored bool
}

func (k batchKey) hold(change int) {
	if k.mesh != nil {
		k.mesh.batches += change
	}
}

type batch struct {
	batchKey
	pages []uint32
	count int

	// As its mesh and material were when last looked at.
	bounds        math32.Box3
	radius, reach float32 // of the bounds, from their centre and from the mesh's origin
	sorted        bool
	run           uint32 // if it is opaque
	firstDraw     uint32 // likewise
	firstChunk    uint32

	shape shape // as ChangedCasters last found it
}

// batches groups a scene's instances. Members live in pages of one size, so that no batch has to move when another grows.
type batches struct {
	list        []batch
	byKey       map[batchKey]uint32
	unusedList  []uint32
	members     tracked.Array[member]
	memberData  gpu.Buffer
	pages       []page
	touched     []byte // for each page, 1 if it has changed since the last frame
	unusedPages []uint32
	loosePages  []uint32
}

func newBatches() batches {
	return batches{byKey: map[batchKey]uint32{}, memberData: gpu.StorageBuffer(gpu.OnDevice)}
}

// slot returns the index in members of the nth.
func (b *batch) slot(n int) uint32 { return b.pages[n/pageSize]*pageSize + uint32(n%pageSize) }

// look catches up with the mesh's bounds and the material's order.
func (b *batch) look() {
	if b.sorted = b.material.Sorted(); b.mesh != nil {
		b.bounds = b.mesh.bounds
		b.radius, b.reach = b.bounds.Size().Length()/2, b.bounds.Min.Abs().Max(b.bounds.Max.Abs()).Length()
	}
}

// needsMatrices is true of what is sorted by its centre, and of a mesh far from its origin, as the parts of a level are.
func (b *batch) needsMatrices() bool { return b.sorted || b.reach > 3*b.radius }

func (s *Scene) batchOf(index uint32) *batch {
	return &s.list[s.pages[s.rows[index].slot&slotMask/pageSize].batch]
}

func (s *Scene) setMember(at uint32, m member) {
	s.members.Set(int(at), m)
	s.touched[at/pageSize] = 1
}

func (s *Scene) find(key batchKey) uint32 {
	index, ok := s.byKey[key]
	if !ok {
		if n := len(s.unusedList); n > 0 {
			index, s.unusedList = s.unusedList[n-1], s.unusedList[:n-1]
		} else {
			index, s.list = uint32(len(s.list)), append(s.list, batch{})
		}
		s.list[index].batchKey, s.byKey[key] = key, index
		s.list[index].look()
		key.hold(1)
	}
	return index
}

func (s *Scene) takePage(batch uint32) (index uint32) {
	if n := len(s.unusedPages); n > 0 {
		index, s.unusedPages = s.unusedPages[n-1], s.unusedPages[:n-1]
	} else {
		index, s.pages, s.touched = uint32(len(s.pages)), append(s.pages, page{}), append(s.touched, 0)
		for i := range pageSize {
			s.members.Set(int(index)*pageSize+i, noMember)
		}
	}
	s.pages[index].batch, s.stale = batch, true
	return index
}

func (s *Scene) join(m member, key batchKey) {
	index := s.find(key)
	b, r := &s.list[index], &s.rows[m.row&rowMask]
	if b.count == len(b.pages)*pageSize {
		b.pages = append(b.pages, s.takePage(index))
	}
	at := b.slot(b.count)
	b.count++
	s.pages[at/pageSize].count++
	s.setMember(at, m)
	r.slot = at | r.slot&hasMatrix | flag(key.mirrored, mirrored) | flag(b.needsMatrices(), needsMatrix)
}

// leave fills an instance's place with its batch's last member, and returns what was there.
func (s *Scene) leave(index uint32) member {
	at := s.rows[index].slot & slotMask
	which := s.pages[at/pageSize].batch
	b := &s.list[which]
	b.count--
	s.watch.leave(index)
	end := b.slot(b.count)
	left, last := s.members.Items[at], s.members.Items[end]
	s.setMember(at, last)
	s.setMember(end, noMember)
	s.pages[end/pageSize].count--
	moved := &s.rows[last.row&rowMask]
	moved.slot = moved.slot&^slotMask | at
	if n := len(b.pages) - 1; b.count == n*pageSize {
		s.unusedPages, b.pages, s.stale = append(s.unusedPages, b.pages[n]), b.pages[:n], true
	}
	if b.count == 0 {
		delete(s.byKey, b.batchKey)
		b.hold(-1)
		*b, s.unusedList = batch{pages: b.pages}, append(s.unusedList, which)
	}
	return left
}

func (s *Scene) rejoin(index uint32, key batchKey) {
	if key != s.batchOf(index).batchKey {
		s.join(s.leave(index), key)
	}
}

// review has a batch catch up, and its members with it.
func (s *Scene) review(b *batch) {
	bounds, needed := b.bounds, b.needsMatrices()
	if b.look(); b.bounds != bounds {
		for _, page := range b.pages {
			s.touched[page] = 1
		}
	}
	if needed != b.needsMatrices() {
		for n := range b.count {
			s.rows[s.members.Items[b.slot(n)].row&rowMask].slot ^= needsMatrix
		}
	}
}
