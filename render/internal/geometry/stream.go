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

var scatterKernel = program.NewKernel(scatterShader, program.Mirrored[head]("Heads.heads"), program.Named("Bodies"), program.Named("Rows"))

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
	current int // the upload buffer that the GPU is not reading
	changes     // its memory
	count   int
	first   ticket    // of the first change there
	filled  []segment // since the last frame
}

type segment struct {
	buffer gpu.Buffer
	count  int
}

// ticket numbers a change among all that a stream has had. A row keeps that of its last
// change, so that another in the same frame replaces it. Zero is none.
type ticket uint64

// A change is in two parts, which lie in two arrays so that a run of poses can be copied whole.
type (
	// head mirrors an item of Heads.
	head struct {
		row  uint32
		last float32 // of the row's values, unless it is a pose
	}
	// body is a pose, or the other values.
	body = Pose

	changes struct {
		heads  []head
		bodies []body
	}
)

const (
	isPose     = 1 << 31 // in a head's row
	headSize   = int(unsafe.Sizeof(head{}))
	changeSize = headSize + int(unsafe.Sizeof(body{}))
	// changeAlignment is changes whose heads end at an offset that any device can bind.
	changeAlignment = 32
)

func changesIn(b *gpu.Buffer) changes {
	n := b.Size / changeSize &^ (changeAlignment - 1)
	return changes{gpu.View[head](b.Bytes)[:n], gpu.View[body](b.Bytes[n*headSize:])[:n]}
}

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
	if err := d.Reserve(&next, (s.pending()+more+changeAlignment)*changeSize); err != nil {
		return err
	}
	b := &s.uploads[s.current]
	if s.count > 0 {
		s.filled = append(s.filled, segment{*b, s.count})
	} else {
		d.Free(b)
	}
	*b, s.changes, s.first, s.count = next, changesIn(&next), s.first+ticket(s.count), 0
	return nil
}

// put writes a row's change, over any that it has had in this frame. Room must have been reserved.
func (s *stream) put(last *ticket, h head, b *body) {
	if *last < s.first {
		*last = s.first + ticket(s.count)
		s.count++
	}
	s.heads[*last-s.first], s.bodies[*last-s.first] = h, *b
}

// These compile only while a row's values are a body and one more.
var _, _ [changeSize - 4]byte = [unsafe.Sizeof(host.Transform{})]byte{}, [unsafe.Sizeof(host.Look{})]byte{}

func putValues[T host.Transform | host.Look](s *stream, last *ticket, row uint32, values T) {
	parts := (*struct {
		body
		last float32
	})(unsafe.Pointer(&values))
	s.put(last, head{row, parts.last}, &parts.body)
}

func (s *stream) pending() int {
	n := s.count
	for i := range s.filled {
		n += s.filled[i].count
	}
	return n
}

// trim frees the upload buffers that have long been too large, each once it holds no changes.
func (s *stream) trim(d *gpu.Device) {
	needed := s.pending() * changeSize
	for i := range s.uploads {
		if b := &s.uploads[i]; b.Oversized(needed) && (i != s.current || s.count == 0) {
			d.Free(b)
			s.changes = changesIn(&s.uploads[s.current])
		}
	}
}

// scatterStep applies a stream's oldest changes.
type scatterStep struct {
	*stream
	programs *program.Cache
}

// addScatter adds the passes that apply the changes. The frame must be submitted before the stream changes again.
func (s *stream) addScatter(g *graph.Graph, programs *program.Cache, rows int, written graph.Memory) {
	s.trim(g.Device)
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
		heads := gpu.Resource{Buffer: from.Handle, Size: uint64(count * headSize)}
		bodies := gpu.Resource{Buffer: from.Handle, Offset: uint64(len(changesIn(from).heads) * headSize), Size: uint64(count * (changeSize - headSize))}
		err = s.programs.Dispatch(scatterKernel, groupsFor(count), heads, bodies, s.rows.Whole())
	}
	switch {
	case err != nil:
	case len(s.filled) > 0:
		d.Free(from)
		s.filled = slices.Delete(s.filled, 0, 1)
	default:
		s.first, s.count, s.current = s.first+ticket(s.count), 0, (s.current+1)%len(s.uploads)
		s.changes = changesIn(&s.uploads[s.current])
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
