package render

import (
	"fmt"

	"github.com/ingot3d/ingot/render/internal/gpu"
)

// A member of a batch is an instance's row and these flags.
const (
	hiddenBit   uint32 = 1 << 31
	noShadowBit uint32 = 1 << 30
	rowMask            = noShadowBit - 1
	noMember           = hiddenBit
)

func flag(set bool, bit uint32) uint32 {
	if set {
		return bit
	}
	return 0
}

// batchKey is what the instances of one draw share.
type batchKey struct {
	mesh     *Mesh
	material *Material
	mirrored bool
}

type batch struct {
	batchKey
	pages   []uint32
	count   int
	blended bool // as its material was when last looked at
}

// batches groups a scene's instances into draws. Members live in pages of one size, which
// a workgroup culls at once, so that no batch has to move when another grows.
type batches struct {
	pageSize    int
	list        []batch
	byKey       map[batchKey]uint32
	unusedList  []uint32
	members     []uint32
	unusedPages []uint32
	pageDirty   []bool
	dirtyPages  []uint32
	memberData  gpu.Buffer

	drawList
}

func newBatches(pageSize int) batches {
	return batches{
		pageSize: pageSize, byKey: map[batchKey]uint32{}, memberData: storageBuffer(gpu.OnDevice),
		drawList: drawList{chunkData: storageBuffer(gpu.OnDevice), drawData: storageBuffer(gpu.OnDevice)},
	}
}

func (b *batches) freeTables(d *gpu.Device) {
	d.Free(&b.memberData)
	d.Free(&b.chunkData)
	d.Free(&b.drawData)
}

// position returns the index in members of a batch's nth member.
func (b *batches) position(in *batch, n int) uint32 {
	return in.pages[n/b.pageSize]*uint32(b.pageSize) + uint32(n%b.pageSize)
}

func (b *batches) setMember(at, member uint32) {
	b.members[at] = member
	if page := at / uint32(b.pageSize); !b.pageDirty[page] {
		b.pageDirty[page] = true
		b.dirtyPages = append(b.dirtyPages, page)
	}
}

func (b *batches) find(key batchKey) uint32 {
	index, ok := b.byKey[key]
	if !ok {
		if n := len(b.unusedList); n > 0 {
			index, b.unusedList = b.unusedList[n-1], b.unusedList[:n-1]
		} else {
			index, b.list = uint32(len(b.list)), append(b.list, batch{})
		}
		b.list[index].batchKey, b.list[index].blended, b.byKey[key] = key, key.material.blended(), index
	}
	return index
}

func (b *batches) takePage() (page uint32) {
	if n := len(b.unusedPages); n > 0 {
		page, b.unusedPages = b.unusedPages[n-1], b.unusedPages[:n-1]
		return page
	}
	for range b.pageSize {
		b.members = append(b.members, noMember)
	}
	b.pageDirty = append(b.pageDirty, false)
	return uint32(len(b.pageDirty) - 1)
}

func (s *Scene) key(index uint32) batchKey { return s.list[s.places[index].batch].batchKey }

func (s *Scene) join(member uint32, key batchKey) {
	index := member & rowMask
	p, r := &s.places[index], &s.rows[index]
	p.batch = s.find(key)
	b := &s.list[p.batch]
	if b.count == len(b.pages)*s.pageSize {
		b.pages, s.stale = append(b.pages, s.takePage()), true
	}
	p.member = s.position(b, b.count)
	b.count++
	s.setMember(p.member, member)
	r.mirrored, r.sorted = key.mirrored, key.mesh != nil && b.blended
}

// leave fills an instance's place with its batch's last member, and returns what was there.
func (s *Scene) leave(index uint32) uint32 {
	p := s.places[index]
	b := &s.list[p.batch]
	b.count--
	end := s.position(b, b.count)
	member, last := s.members[p.member], s.members[end]
	s.setMember(p.member, last)
	s.setMember(end, noMember)
	s.places[last&rowMask].member = p.member
	if n := len(b.pages) - 1; b.count == n*s.pageSize {
		s.unusedPages, b.pages, s.stale = append(s.unusedPages, b.pages[n]), b.pages[:n], true
	}
	if b.count == 0 {
		delete(s.byKey, b.batchKey)
		b.batchKey, s.unusedList = batchKey{}, append(s.unusedList, p.batch)
	}
	return member
}

func (s *Scene) rejoin(index uint32, key batchKey) {
	if key != s.key(index) {
		s.join(s.leave(index), key)
	}
}

// refreshMaterials brings the scene's materials up to date, and notices any that began or ceased to blend.
func (s *Scene) refreshMaterials() error {
	for i := range s.list {
		b := &s.list[i]
		if b.count == 0 {
			continue
		}
		if err := b.material.refresh(); err != nil {
			return err
		}
		if p := b.material.program; p != nil && p.sprites {
			return fmt.Errorf("%s draws sprites, but a mesh has it; give it to a layer", p.shader.Name())
		} else if p != nil && p.post {
			return fmt.Errorf("%s is a full-screen pass, but a mesh has it; put it in Frame.Post", p.shader.Name())
		}
		b.material.drawn = true
		if b.blended != b.material.blended() {
			b.blended, s.stale = !b.blended, true
			for n := range b.count {
				s.rows[s.members[s.position(b, n)]&rowMask].sorted = b.mesh != nil && b.blended
			}
		}
	}
	return nil
}

func (s *Scene) setFlag(i Instance, bit uint32, set bool) bool {
	if !s.has(i) {
		return false
	}
	at := s.places[i.row].member
	if member := s.members[at]&^bit | flag(set, bit); member != s.members[at] {
		s.setMember(at, member)
	}
	return true
}
