package gpu

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// Buffer is a range of GPU memory that grows by doubling. Set Usage and
// Location, then call Reserve or Grow.
type Buffer struct {
	Usage    uint32
	Location Location

	Handle vk.Buffer
	Size   int
	Bytes  []byte // the mapped memory, unless it is OnDevice
	memory allocation
	parted bool // only parts of it are bound, so it may be longer than a descriptor's range
	slack  int  // frames in a row for which it has been far too large
}

// Allocate replaces a buffer's memory with exactly size undefined bytes.
// On failure the buffer is unchanged.
func (d *Device) Allocate(b *Buffer, size int) error {
	if limit := d.sizeLimit(b); size > limit {
		return fmt.Errorf("%w: %d bytes is over the %d that %s allows in a buffer", ErrOutOfMemory, size, limit, d.Name)
	}
	n := b.emptied()
	n.Size = size
	usage := b.Usage | vk.BUFFER_USAGE_TRANSFER_SRC_BIT | vk.BUFFER_USAGE_TRANSFER_DST_BIT
	if err := d.VK.CreateBuffer(d.Handle, &vk.BufferCreateInfo{Size: uint64(size), Usage: usage}, &n.Handle); err != nil {
		return explain(err)
	}
	var need vk.MemoryRequirements
	d.VK.GetBufferMemoryRequirements(d.Handle, n.Handle, &need)
	var err error
	if n.memory, err = d.allocate(need, b.Location, false); err == nil {
		err = d.VK.BindBufferMemory(d.Handle, n.Handle, n.memory.block.memory, n.memory.Offset)
	}
	if err != nil {
		d.Free(&n)
		return explain(err)
	}
	if b.Location != OnDevice {
		n.Bytes = unsafe.Slice((*byte)(unsafe.Add(n.memory.block.mapped, n.memory.Offset)), size)
	}
	d.Free(b)
	*b = n
	return nil
}

func (b *Buffer) emptied() Buffer {
	return Buffer{Usage: b.Usage, Location: b.Location, parted: b.parted}
}

func (d *Device) sizeLimit(b *Buffer) int {
	if b.Usage&vk.BUFFER_USAGE_STORAGE_BUFFER_BIT == 0 || b.parted {
		return d.adapter.maxBufferSize
	}
	return min(int(d.Limits.MaxStorageBufferRange), d.adapter.maxBufferSize)
}

// doubled returns the power of two that holds size, or as much of it as the device allows.
func (d *Device) doubled(b *Buffer, size int) int {
	return max(size, min(1<<bits.Len(uint(max(size, 256)-1)), d.sizeLimit(b)))
}

// Reserve makes a buffer hold at least size bytes. Growing loses its contents.
func (d *Device) Reserve(b *Buffer, size int) error {
	if size <= b.Size && b.Handle != 0 {
		return nil
	}
	return d.Allocate(b, d.doubled(b, size))
}

// Grow is Reserve that keeps the contents.
func (d *Device) Grow(b *Buffer, size int) error {
	if size <= b.Size && b.Handle != 0 {
		return nil
	}
	return d.Resize(b, d.doubled(b, size))
}

// SlackFrames is for how long a buffer must be far too large before that is worth a new one.
const SlackFrames = 120

// Oversized counts a frame that needs so many bytes, and reports whether the buffer has long been far too large.
func (b *Buffer) Oversized(needed int) bool {
	const small = 64 << 10
	if b.slack++; b.Size <= max(4*needed, small) {
		b.slack = 0
	}
	return b.slack > SlackFrames
}

// Resize is Allocate that keeps the contents that fit. It records a copy, with barriers.
func (d *Device) Resize(b *Buffer, size int) error {
	old := b.Whole()
	if err := d.Allocate(b, size); err != nil || old.Buffer == 0 {
		return err
	}
	old.Size = min(old.Size, uint64(size))
	d.Barrier(Anything, TransferRead)
	d.Copy(b, 0, old) // which is only retired, so it lasts until the copy is done
	d.Barrier(TransferWrite, Anything)
	return nil
}

// Free destroys a buffer's memory once the frames that may use it are done.
func (d *Device) Free(b *Buffer) {
	if handle, memory := b.Handle, b.memory; handle != 0 {
		d.Retire(func() {
			d.VK.DestroyBuffer(d.Handle, handle)
			d.release(memory)
		})
	}
	*b = b.emptied()
}

// Flush makes what the CPU wrote to a buffer visible to the next Submit.
func (d *Device) Flush(b *Buffer) error {
	if b.Handle == 0 || b.memory.block.coherent {
		return nil
	}
	return explain(d.VK.FlushMappedMemoryRanges(d.Handle, 1, d.mappedRange(b)))
}

// Invalidate makes what a finished frame wrote to a buffer visible to the CPU.
func (d *Device) Invalidate(b *Buffer) error {
	if b.memory.block.coherent {
		return nil
	}
	return explain(d.VK.InvalidateMappedMemoryRanges(d.Handle, 1, d.mappedRange(b)))
}

func (d *Device) mappedRange(b *Buffer) *vk.MappedMemoryRange {
	d.args.mapped = vk.MappedMemoryRange{Memory: b.memory.block.memory, Offset: b.memory.Offset, Size: b.memory.Size}
	return &d.args.mapped
}

// Whole returns all of a buffer as something to bind.
func (b *Buffer) Whole() Resource { return Resource{Buffer: b.Handle, Size: uint64(b.Size)} }

// Bytes returns the memory of a slice of pointer-free values.
func Bytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

// View returns mapped memory as pointer-free values.
func View[T any](b []byte) []T {
	var zero T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/int(unsafe.Sizeof(zero)))
}

// StorageBuffer returns an empty buffer for shaders to read or write.
func StorageBuffer(where Location) Buffer {
	return Buffer{Usage: vk.BUFFER_USAGE_STORAGE_BUFFER_BIT, Location: where}
}

// Padded rounds a size up to whole vec4s, which is how some drivers read a block.
func Padded(size int) int { return (size + 15) &^ 15 }
