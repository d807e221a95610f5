package geometry

import (
	_ "embed"
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
)

//go:generate go run ../../cmd/ingot-shader scatter.glsl
//go:embed scatter.shader
var scatterShader []byte

var scatterKernel = program.NewKernel(scatterShader, program.Mirrored[change]("Changes.changes"), program.Named("Rows"))

// groupSize is that of group.glsl.
const groupSize = 128

func groupsFor(n int) int { return (n + groupSize - 1) / groupSize }

// stream is a GPU buffer with a row for each instance, and the changes on their way to it.
// Changes are written one after another into mapped memory, and a compute pass puts each
// in its row. So the cost follows the number of changes, however scattered they are.
//
// That memory is never read, which can be a hundred times slower. A buffer that fills up
// is therefore left as it is, and a larger one takes the changes that follow.
type stream struct {
	rows    gpu.Buffer
	uploads [gpu.FramesInFlight]gpu.Buffer
	current int      // the upload buffer that the GPU is not reading
	changes []change // its memory
	count   int
	first   ticket    // of changes[0]
	filled  []segment // since the last frame
}

type segment struct {
	buffer gpu.Buffer
	count  int
}

// ticket numbers a change among all that a stream has had. A row keeps that of its last
// change, so that another in the same frame replaces it. Zero is none.
type ticket uint64

// change mirrors an item of Changes. The other two are views of the same bytes.
type (
	change struct {
		row, isPose uint32
		values      host.Transform
	}
	poseChange struct {
		row, isPose uint32
		pose        Pose
		rest        float32
	}
	lookChange struct {
		row, isPose uint32
		look        host.Look
	}
)

const changeSize = int(unsafe.Sizeof(change{}))

// These compile only if the views are of one size.
var _, _ [changeSize]byte = [unsafe.Sizeof(poseChange{})]byte{}, [unsafe.Sizeof(lookChange{})]byte{}

func (c *change) pose() *poseChange { return (*poseChange)(unsafe.Pointer(c)) }
func (c *change) look() *lookChange { return (*lookChange)(unsafe.Pointer(c)) }

func newStream() stream {
	s := stream{rows: gpu.StorageBuffer(gpu.OnDevice), first: 1}
	for i := range s.uploads {
		s.uploads[i] = gpu.StorageBuffer(gpu.Upload)
	}
	return s
}

// reserve moves on to a buffer that would have held all of this frame's changes.
func (s *stream) reserve(d *gpu.Device, more int) error {
	next := gpu.StorageBuffer(gpu.Upload)
	if err := d.Reserve(&next, (s.pending()+more)*changeSize); err != nil {
		return err
	}
	b := &s.uploads[s.current]
	if s.count > 0 {
		s.filled = append(s.filled, segment{*b, s.count})
	} else {
		d.Free(b)
	}
	*b, s.changes, s.first, s.count = next, gpu.View[change](next.Bytes), s.first+ticket(s.count), 0
	return nil
}

// entry returns where to write a row's change. Room must have been reserved.
func (s *stream) entry(last *ticket) *change {
	if *last < s.first {
		*last = s.first + ticket(s.count)
		s.count++
	}
	return &s.changes[*last-s.first]
}

func (s *stream) pending() int {
	n := s.count
	for i := range s.filled {
		n += s.filled[i].count
	}
	return n
}

// scatterStep applies a stream's oldest changes.
type scatterStep struct {
	*stream
	programs *program.Cache
}

// addScatter adds the passes that apply the changes. The frame must be submitted before the stream changes again.
func (s *stream) addScatter(g *graph.Graph, programs *program.Cache, rows int, written graph.Memory) {
	g.Fail(g.Device.Grow(&s.rows, rows*int(unsafe.Sizeof(host.Transform{}))))
	for range len(s.filled) + min(s.count, 1) {
		g.Add("upload", graph.Keep(g, scatterStep{s, programs})).Write(written)
	}
}

func (s *scatterStep) Record(g *graph.Graph) error {
	d, from, count := g.Device, &s.uploads[s.current], s.count
	if len(s.filled) > 0 {
		from, count = &s.filled[0].buffer, s.filled[0].count
	}
	err := d.Flush(from)
	if err == nil {
		err = s.programs.Dispatch(scatterKernel, groupsFor(count), gpu.Resource{Buffer: from.Handle, Size: uint64(count * changeSize)}, s.rows.Whole())
	}
	switch {
	case err != nil:
	case len(s.filled) > 0:
		d.Free(from)
		s.filled = slices.Delete(s.filled, 0, 1)
	default:
		s.first, s.count, s.current = s.first+ticket(s.count), 0, (s.current+1)%len(s.uploads)
		s.changes = gpu.View[change](s.uploads[s.current].Bytes)
	}
	return err
}

func (s *stream) free(d *gpu.Device) {
	d.Free(&s.rows)
	for i := range s.uploads {
		d.Free(&s.uploads[i])
	}
	for i := range s.filled {
		d.Free(&s.filled[i].buffer)
	}
}
