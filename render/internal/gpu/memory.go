package gpu

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/spans"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Location says who reads and writes a piece of memory.
type Location uint8

// The places where a buffer can live.
const (
	OnDevice Location = iota // only the GPU touches it
	Upload                   // the CPU writes it, in order, and the GPU reads it once
	Readback                 // the GPU writes it and the CPU reads it
)

// Blocks start small, for tests and tools, and double up to the larger size.
const firstBlockSize, lastBlockSize = 8 << 20, 128 << 20

// allocator carves resources out of a few large blocks, as drivers allow as few as 4096.
type allocator struct {
	properties vk.PhysicalDeviceMemoryProperties
	// Images and buffers never share a block, which satisfies bufferImageGranularity.
	pools [vk.MAX_MEMORY_TYPES][2]pool
}

type pool struct{ blocks []*block }

type block struct {
	pool     *pool
	memory   vk.DeviceMemory
	size     uint64
	mapped   unsafe.Pointer
	coherent bool
	free     spans.Free
}

type allocation struct {
	block *block
	spans.Span
}

func (b *block) empty() bool { return len(b.free) == 1 && b.free[0].Size == b.size }

// candidates returns the memory types that can serve, best first.
func (a *allocator) candidates(allowed uint32, where Location) []uint32 {
	const local, visible = vk.MEMORY_PROPERTY_DEVICE_LOCAL_BIT, vk.MEMORY_PROPERTY_HOST_VISIBLE_BIT
	const coherent, cached = vk.MEMORY_PROPERTY_HOST_COHERENT_BIT, vk.MEMORY_PROPERTY_HOST_CACHED_BIT
	// Memory that is both local and visible can be a mere 256 MB, so no location seeks it.
	want := [...]struct{ required, preferred, avoided uint32 }{
		OnDevice: {0, local, visible},
		Upload:   {visible, coherent, local | cached},
		Readback: {visible, cached, local},
	}[where]
	flags := func(i uint32) uint32 { return a.properties.MemoryTypes[i].PropertyFlags }
	var types []uint32
	for i := range a.properties.MemoryTypeCount {
		ordinary := flags(i)&^(local|visible|coherent|cached) == 0
		if allowed>>i&1 != 0 && ordinary && flags(i)&want.required == want.required {
			types = append(types, i)
		}
	}
	cost := func(i uint32) int {
		return 4*bits.OnesCount32(want.preferred&^flags(i)) + bits.OnesCount32(want.avoided&flags(i))
	}
	slices.SortStableFunc(types, func(i, j uint32) int { return cmp.Compare(cost(i), cost(j)) })
	return types
}

func (d *Device) allocate(need vk.MemoryRequirements, where Location, image bool) (allocation, error) {
	// Whole atoms, so that flushing one resource never touches its neighbour.
	atom := d.Limits.NonCoherentAtomSize
	size, alignment := spans.AlignUp(need.Size, atom), max(need.Alignment, atom)
	for _, kind := range d.memory.candidates(need.MemoryTypeBits, where) {
		p := &d.memory.pools[kind][vk.Bool(image)]
		for _, b := range p.blocks {
			if s, ok := b.free.Take(size, alignment); ok {
				return allocation{b, s}, nil
			}
		}
		heap := d.memory.properties.MemoryHeaps[d.memory.properties.MemoryTypes[kind].HeapIndex].Size
		usual := spans.AlignUp(min(firstBlockSize<<min(len(p.blocks), 8), lastBlockSize, heap/8), atom)
		for _, blockSize := range slices.Compact([]uint64{max(size, usual), size}) {
			if blockSize > heap {
				continue
			}
			if b := d.newBlock(p, kind, blockSize, image); b != nil {
				s, _ := b.free.Take(size, alignment)
				return allocation{b, s}, nil
			}
		}
	}
	return allocation{}, fmt.Errorf("%w: no room for %d bytes on %s", ErrOutOfMemory, size, d.Name)
}

// newBlock returns nil if the driver has no room.
func (d *Device) newBlock(p *pool, kind uint32, size uint64, image bool) *block {
	flags := d.memory.properties.MemoryTypes[kind].PropertyFlags
	b := &block{pool: p, size: size, free: spans.Free{{Size: size}}, coherent: flags&vk.MEMORY_PROPERTY_HOST_COHERENT_BIT != 0}
	if d.VK.AllocateMemory(d.Handle, &vk.MemoryAllocateInfo{AllocationSize: size, MemoryTypeIndex: kind}, &b.memory) != nil {
		return nil
	}
	if flags&vk.MEMORY_PROPERTY_HOST_VISIBLE_BIT != 0 && !image {
		if d.VK.MapMemory(d.Handle, b.memory, 0, vk.WHOLE_SIZE, 0, &b.mapped) != nil {
			d.VK.FreeMemory(d.Handle, b.memory)
			return nil
		}
	}
	p.blocks = append(p.blocks, b)
	return b
}

// release frees an allocation. A pool keeps one empty block of the usual size, so that
// making and closing one resource over and over does not reach the driver.
func (d *Device) release(a allocation) {
	b := a.block
	if b == nil {
		return
	}
	b.free.Give(a.Span)
	otherSpare := func(o *block) bool { return o != b && o.empty() }
	if b.empty() && (b.size > lastBlockSize || slices.ContainsFunc(b.pool.blocks, otherSpare)) {
		d.VK.FreeMemory(d.Handle, b.memory)
		b.pool.blocks = slices.DeleteFunc(b.pool.blocks, func(o *block) bool { return o == b })
	}
}

// freeSpareBlocks leaves blocks that are still in use, for validation to report as leaks.
func (d *Device) freeSpareBlocks() {
	for kind := range d.memory.pools {
		for _, p := range d.memory.pools[kind] {
			for _, b := range p.blocks {
				if b.empty() {
					d.VK.FreeMemory(d.Handle, b.memory)
				}
			}
		}
	}
}
