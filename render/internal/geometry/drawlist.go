package geometry

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/tracked"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// drawList is a scene's batches in the order of drawing, and the tables that culling reads.
// It is rebuilt when a batch gains or loses a page, or a mesh or material changes its place in the order.
type drawList struct {
	stale, unsent                          bool
	meshRevision, materialRevision, bounds int // as it was built

	materials      []*program.Material
	opaque, sorted []uint32 // indices of batches
	runs           []run
	chunks         []chunk
	draws          tracked.Array[drawRow]
	drawCount      int

	chunkData, drawData gpu.Buffer
	upload              tracked.Upload
	frame               uint32
}

// run is the opaque batches that one multi-draw takes.
type run struct {
	extent // of its pages, or more
	loose  bool

	first, end         uint32 // in opaque
	firstDraw, endDraw uint32
	shadowEnd          uint32 // the run past the last that can share its draw in a shadow
	pages              int
	witness            uint32 // the page that was last found in view
}

// chunk mirrors an item of Chunks.
type chunk struct{ page, draw uint32 }

// drawRow mirrors an item of Draws: one level of detail of one batch.
type drawRow struct {
	center         math32.Vector3
	indexCount     uint32
	extent         math32.Vector3
	firstChunk     uint32
	firstIndex     uint32
	vertexOffset   int32
	stray, coarser float32
}

func newDrawList() drawList {
	return drawList{chunkData: gpu.StorageBuffer(gpu.OnDevice), drawData: gpu.StorageBuffer(gpu.OnDevice)}
}

// Refresh brings the scene's materials up to date, and then its order.
func (s *Scene) Refresh() error {
	s.rebuildIfStale()
	for _, m := range s.materials {
		if err := m.RefreshFor(program.OnSurfaces); err != nil {
			return err
		}
	}
	s.rebuildIfStale()
	if s.bounds != s.store.boundsRevision {
		s.reviewChanged()
	}
	s.loosenTouched()
	s.measurePages()
	return nil
}

func (s *Scene) rebuildIfStale() {
	if !s.stale && s.meshRevision == s.store.revision && s.materialRevision == s.store.programs.Revision {
		return
	}
	s.stale, s.meshRevision, s.materialRevision = false, s.store.revision, s.store.programs.Revision
	s.watch.ordered = false
	s.reviewAll()
	clear(s.materials)
	s.materials, s.opaque, s.sorted = s.materials[:0], s.opaque[:0], s.sorted[:0]
	for i := range s.list {
		b := &s.list[i]
		if b.run = noRun; b.count == 0 || b.material.Program == nil {
			continue
		}
		switch s.materials = append(s.materials, b.material); {
		case b.mesh.isEmpty():
		case b.sorted:
			s.sorted = append(s.sorted, uint32(i))
		default:
			s.opaque = append(s.opaque, uint32(i))
		}
	}
	slices.SortFunc(s.materials, func(a, b *program.Material) int { return a.Serial - b.Serial })
	s.materials = slices.Compact(s.materials)
	// By age, which changes state least and gives the same picture on every run.
	slices.SortFunc(s.opaque, func(i, j uint32) int {
		x, y := &s.list[i], &s.list[j]
		return cmp.Or(compareShadows(x, y), x.material.Serial-y.material.Serial, x.mesh.serial-y.mesh.serial)
	})
	s.findRuns()
	s.fillTables()
}

func (s *Scene) reviewAll() {
	s.bounds = s.store.boundsRevision
	for i := range s.list {
		if b := &s.list[i]; b.count > 0 {
			s.review(b)
		}
	}
}

// reviewChanged catches up with the meshes that have changed and kept their place in the order.
func (s *Scene) reviewChanged() {
	for i := range s.list {
		if b := &s.list[i]; b.mesh != nil && b.mesh.changed > s.bounds {
			if s.review(b); b.run != noRun {
				s.fillDraws(b)
			}
		}
	}
	s.bounds = s.store.boundsRevision
}

// compareShadows is 0 for batches that differ only in their mesh and their parameters.
func compareShadows(x, y *batch) int {
	return cmp.Or(x.material.Program.Serial-y.material.Program.Serial, x.mesh.block.serial-y.mesh.block.serial, int(vk.Bool(x.mirrored))-int(vk.Bool(y.mirrored)))
}

const noRun = ^uint32(0)

func (s *Scene) findRuns() {
	s.runs = s.runs[:0]
	var last *batch
	draws := uint32(0)
	for n, i := range s.opaque {
		b := &s.list[i]
		if last == nil || b.material != last.material || compareShadows(b, last) != 0 || b.material.Program.CountsVertices {
			s.runs = append(s.runs, run{extent: emptyExtent(), first: uint32(n), firstDraw: draws, witness: b.pages[0]})
		}
		last, b.run, draws = b, uint32(len(s.runs)-1), draws+uint32(len(b.mesh.levels))
		r := &s.runs[b.run]
		r.end, r.endDraw, r.pages = uint32(n+1), draws, r.pages+len(b.pages)
		for _, index := range b.pages {
			if p := &s.pages[index]; !p.loose {
				r.include(&p.extent)
			}
		}
	}
	for i := len(s.runs) - 1; i >= 0; i-- {
		r := &s.runs[i]
		b := s.firstOf(r)
		if r.shadowEnd = uint32(i + 1); i+1 < len(s.runs) && b.material.Program.PlainShadow && !b.material.Program.CountsVertices {
			if next := &s.runs[i+1]; compareShadows(b, s.firstOf(next)) == 0 {
				r.shadowEnd = next.shadowEnd
			}
		}
	}
}

func (s *Scene) firstOf(r *run) *batch { return &s.list[s.opaque[r.first]] }

func (s *Scene) fillTables() {
	s.chunks, s.drawCount, s.unsent = s.chunks[:0], 0, true
	for _, i := range s.opaque {
		b := &s.list[i]
		b.firstDraw, b.firstChunk = uint32(s.drawCount), uint32(len(s.chunks))
		s.fillDraws(b)
		for range b.mesh.levels {
			for _, page := range b.pages {
				s.chunks = append(s.chunks, chunk{page, uint32(s.drawCount)})
			}
			s.drawCount++
		}
	}
}

func (s *Scene) fillDraws(b *batch) {
	for n, l := range b.mesh.levels {
		c := b.command(n)
		row := drawRow{
			center: b.bounds.Center(), extent: b.bounds.Size().Scale(0.5), firstChunk: b.firstChunk + uint32(n*len(b.pages)),
			indexCount: c.IndexCount, firstIndex: c.FirstIndex, vertexOffset: c.VertexOffset, stray: l.err,
		}
		if n+1 < len(b.mesh.levels) {
			row.coarser = b.mesh.levels[n+1].err
		}
		s.draws.Set(int(b.firstDraw)+n, row)
	}
}

// command returns that of a level, without its instances. For a shader that counts vertices, buffers are bound at the mesh.
func (b *batch) command(level int) vk.DrawIndexedIndirectCommand {
	l := b.mesh.levels[level]
	c := vk.DrawIndexedIndirectCommand{IndexCount: l.count, FirstIndex: l.first}
	if !b.material.Program.CountsVertices {
		c.FirstIndex, c.VertexOffset = c.FirstIndex+uint32(b.mesh.indices.Offset), int32(b.mesh.vertices.Offset)
	}
	return c
}

// sendTables records the copies of what has changed in them.
func (s *Scene) sendTables() error {
	d := s.store.dev
	defer s.upload.Reset()
	err := s.upload.Add(d, &s.memberData, s.members.View())
	if err == nil {
		err = s.upload.Add(d, &s.drawData, s.draws.View())
	}
	if err == nil {
		err = s.upload.Send(d, s.store.crew)
	}
	if err != nil {
		return err
	}
	s.members.Unmark()
	if s.draws.Unmark(); s.unsent {
		err = d.Replace(&s.chunkData, gpu.Bytes(s.chunks))
		s.unsent = err != nil
	}
	return err
}
