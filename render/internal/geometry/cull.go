package geometry

import (
	"cmp"
	_ "embed"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate -command compile go run ../../cmd/ingot-shader
//go:generate compile -D TEST=1 -o cull_test.shader cull.glsl
//go:generate compile -D SUM=1 -o cull_sum.shader cull.glsl
//go:generate compile -o cull_pack.shader cull.glsl
var (
	//go:embed cull_test.shader
	testShader []byte
	//go:embed cull_sum.shader
	sumShader []byte
	//go:embed cull_pack.shader
	packShader []byte
)

var (
	cullArgs = []program.Arg{
		program.Mirrored[eyeBlock]("Eye"), program.Named("Transforms"), program.Mirrored[member]("Members.members"),
		program.Mirrored[chunk]("Chunks.chunks"), program.Mirrored[drawRow]("Draws.draws"), program.Mirrored[tally]("Tallies.tallies"),
		program.Mirrored[uint32]("Visible.visible"), program.Mirrored[vk.DrawIndexedIndirectCommand]("Commands.commands"),
	}
	testKernel, sumKernel, packKernel = program.NewKernel(testShader, cullArgs...), program.NewKernel(sumShader, cullArgs...), program.NewKernel(packShader, cullArgs...)
)

// eyeBlock mirrors Eye.
type eyeBlock struct {
	planes                 Frustum
	camera                 math32.Vector3
	constant, perMetre     float32
	skipped, mask, rowMask uint32
	lamp                   math32.Vector3
	hasLamp                uint32
}

// tally mirrors an item of Tallies.
type tally struct {
	InView        [groupSize / 32]uint32
	Count, Before uint32
}

func (v *Visible) readyToCull(g *graph.Graph, s *Scene, e *Eye) error {
	d := g.Device
	lamp, hasLamp := e.Lamp.Get()
	v.eye = graph.Stage(g, &eyeBlock{e.Frustum, e.Detail.Camera, e.Detail.Constant, e.Detail.PerMetre, e.skipped(), e.Mask, rowMask, lamp, vk.Bool(hasLamp)})
	v.needed = [...]int{len(s.chunks) * int(unsafe.Sizeof(tally{})), 4 * s.Len(), s.drawCount * gpu.CommandSize}
	return cmp.Or(d.Reserve(&v.tallies, v.needed[0]), d.Reserve(&v.rows, v.needed[1]), d.Reserve(&v.commands, v.needed[2]))
}

// trim frees the buffers that have long been too large, or unused.
func (v *Visible) trim(d *gpu.Device) {
	for i, b := range [...]*gpu.Buffer{&v.tallies, &v.rows, &v.commands} {
		if b.Oversized(v.needed[i]) {
			d.Free(b)
		}
	}
	clear(v.needed[:])
}

// cullStep is one of culling's three, for every view, so that they share barriers.
type cullStep struct {
	frame  *Frame
	kernel *program.Kernel
	groups int
}

func (f *Frame) addCulling(g *graph.Graph) {
	chunks := len(f.scene.chunks)
	if chunks == 0 {
		return
	}
	for _, step := range [...]cullStep{{f, testKernel, chunks}, {f, sumKernel, 1}, {f, packKernel, chunks}} {
		p := g.Add("cull", graph.Keep(g, step))
		p.Read(f.transforms, gpu.Indirect)
		p.Write(f.visible)
	}
}

func (c *cullStep) Record(*graph.Graph) error {
	s := c.frame.scene
	chunks := gpu.Resource{Buffer: s.chunkData.Handle, Size: uint64(len(gpu.Bytes(s.chunks)))}
	for _, v := range c.frame.views[:c.frame.used] {
		if len(v.runs) == 0 {
			continue
		}
		if err := s.store.programs.Dispatch(c.kernel, c.groups, v.eye, s.transforms.rows.Whole(), s.memberData.Whole(), chunks, s.drawData.Whole(),
			v.tallies.Whole(), v.rows.Whole(), v.commands.Whole()); err != nil {
			return err
		}
	}
	return nil
}

// Warm starts building the pipelines that every scene needs.
func (s *Store) Warm(m *Mesh) {
	for _, k := range [...]*program.Kernel{scatterKernel, testKernel, sumKernel, packKernel} {
		s.programs.WarmKernel(k, program.Key{})
	}
	if m.rig != nil || m.deformation != nil {
		s.programs.WarmKernel(deformKernel, program.Key{})
	}
}
