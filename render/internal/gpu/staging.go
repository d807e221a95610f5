package gpu

import (
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/spans"
	"github.com/ingot3d/ingot/render/internal/vk"
)

const (
	// scratchAlignment is the largest offset alignment that a device may ask for.
	scratchAlignment = 256
	minScratch       = 64 << 10
	// maxStaged bounds the upload memory that loading can pile up between frames.
	maxStaged = 32 << 20
)

// Scratch returns upload memory that lasts for the current frame, and the means to bind it.
// Fill it before asking for more.
func (d *Device) Scratch(size int) ([]byte, Resource, error) {
	f := d.current
	start := int(spans.AlignUp(uint64(f.scratchUsed), scratchAlignment))
	if start+size > f.scratch.Size {
		if err := d.Flush(&f.scratch); err != nil {
			return nil, Resource{}, err
		}
		if err := d.Reserve(&f.scratch, max(start+size, minScratch)); err != nil {
			return nil, Resource{}, err
		}
		start = 0
	}
	f.scratchUsed = start + size
	f.staged += size
	return f.scratch.Bytes[start:][:size], Resource{Buffer: f.scratch.Handle, Offset: uint64(start), Size: uint64(size)}, nil
}

// StageOnce is Scratch for a large upload that will not recur: fill is given
// memory of its own, so that the frames that follow are left none to shed.
func (d *Device) StageOnce(size int, fill func([]byte)) (Resource, error) {
	b := Buffer{Location: Upload}
	if err := d.Allocate(&b, size); err != nil {
		return Resource{}, err
	}
	defer d.Free(&b)
	fill(b.Bytes)
	d.current.staged += size
	return b.Whole(), d.Flush(&b)
}

// Stage copies data to Scratch memory.
func (d *Device) Stage(data []byte) (Resource, error) {
	memory, r, err := d.Scratch(len(data))
	copy(memory, data)
	return r, err
}

// Write records a copy of data into a buffer. The caller places the barriers.
func (d *Device) Write(b *Buffer, offset int, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	from, err := d.Stage(data)
	if err == nil {
		d.Copy(b, offset, from)
	}
	return err
}

// Copy records a copy into a buffer. The caller places the barriers.
func (d *Device) Copy(b *Buffer, offset int, from Resource) {
	d.args.copy = vk.BufferCopy{SrcOffset: from.Offset, DstOffset: uint64(offset), Size: from.Size}
	d.VK.CmdCopyBuffer(d.Cmd, from.Buffer, b.Handle, 1, &d.args.copy)
}

// Zero records the clearing of a buffer whose size is a multiple of 4. The caller places the barriers.
func (d *Device) Zero(b *Buffer) { d.VK.CmdFillBuffer(d.Cmd, b.Handle, 0, uint64(b.Size), 0) }

// Staged returns the bytes of Scratch memory that the current frame has taken.
func (d *Device) Staged() int { return d.current.staged }

// SubmitIfFull submits the uploads recorded so far if they hold much memory.
func (d *Device) SubmitIfFull() error {
	if d.current.staged < maxStaged {
		return nil
	}
	return d.Submit()
}

// Replace records the filling of a buffer, which grows if it must. The caller places the barriers.
func (d *Device) Replace(b *Buffer, data []byte) error {
	if err := d.Reserve(b, len(data)); err != nil {
		return err
	}
	return d.Write(b, 0, data)
}

// StageBlock is Stage for one pointer-free value.
func StageBlock[T any](d *Device, block *T) (Resource, error) {
	return d.Stage(Bytes(unsafe.Slice(block, 1)))
}
