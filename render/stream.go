package render

import (
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// stream is a GPU buffer with a row for each instance, and the changes on their way to it.
// Changes are written one after another into mapped memory, and a compute pass puts each
// in its row. So the cost follows the number of changes, however scattered they are.
type stream struct {
	rows    gpu.Buffer
	uploads [gpu.FramesInFlight]gpu.Buffer
	current int      // the upload buffer that the GPU is not reading
	changes []change // its memory, which is never read: that can be a hundred times slower
	count   int
	first   ticket // of changes[0]
}

// ticket numbers a change among all that a stream has had. A row keeps that of its last
// change, so that another in the same frame replaces it. Zero is none.
type ticket uint64

// change mirrors an item of Changes. The other two are views of the same bytes.
type (
	change struct {
		row, isPose uint32
		values      rowValues
	}
	poseChange struct {
		row, isPose uint32
		pose        Transform
		rest        float32
	}
	lookChange struct {
		row, isPose uint32
		look        lookRow
	}
	rowValues = [unsafe.Sizeof(lookRow{}) / unsafe.Sizeof(float32(0))]float32
)

// This compiles only if the views are of one size.
var _ [unsafe.Sizeof(change{})]byte = [unsafe.Sizeof(poseChange{})]byte{}

func (c *change) pose() *poseChange { return (*poseChange)(unsafe.Pointer(c)) }
func (c *change) look() *lookChange { return (*lookChange)(unsafe.Pointer(c)) }

func storageBuffer(where gpu.Location) gpu.Buffer {
	return gpu.Buffer{Usage: vk.BUFFER_USAGE_STORAGE_BUFFER_BIT, Location: where}
}

func newStream() stream {
	s := stream{rows: storageBuffer(gpu.OnDevice), first: 1}
	for i := range s.uploads {
		s.uploads[i] = storageBuffer(gpu.Upload)
	}
	return s
}

func (s *stream) reserve(d *gpu.Device, more int) error {
	b := &s.uploads[s.current]
	err := d.Grow(b, (s.count+more)*int(unsafe.Sizeof(change{})))
	s.changes = gpu.View[change](b.Bytes)
	return err
}

// entry returns where to write a row's change. Room must have been reserved.
func (s *stream) entry(last *ticket) *change {
	if *last < s.first {
		*last = s.first + ticket(s.count)
		s.count++
	}
	return &s.changes[*last-s.first]
}

func (s *stream) pending() []change { return s.changes[:s.count] }

// apply records the scatter. The frame must be submitted before the stream changes again.
func (s *stream) apply(r *Renderer, rows int) error {
	if err := r.dev.Grow(&s.rows, rows*int(unsafe.Sizeof(rowValues{}))); err != nil || s.count == 0 {
		return err
	}
	upload := &s.uploads[s.current]
	if err := r.dev.Flush(upload); err != nil {
		return err
	}
	r.supplies.rows = s.rows.Whole()
	r.supplies.changes = gpu.Resource{Buffer: upload.Handle, Size: uint64(len(gpu.Bytes(s.pending())))}
	if err := r.dispatch(r.kernels.scatter, (s.count+r.kernels.groupSize-1)/r.kernels.groupSize); err != nil {
		return err
	}
	s.first, s.count, s.current = s.first+ticket(s.count), 0, (s.current+1)%len(s.uploads)
	s.changes = gpu.View[change](s.uploads[s.current].Bytes)
	return nil
}

func (s *stream) free(d *gpu.Device) {
	d.Free(&s.rows)
	for i := range s.uploads {
		d.Free(&s.uploads[i])
	}
}
