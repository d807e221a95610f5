package render

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// drawList is a scene's batches in the order of drawing, and the tables that culling reads.
// It is rebuilt when a batch gains or loses a page, or a mesh or material comes or goes.
type drawList struct {
	stale           bool
	revision        int      // of the renderer, when it was built
	opaque, blended []uint32 // indices of batches
	chunks          []chunk
	draws           []drawRow
	chunkData       gpu.Buffer
	drawData        gpu.Buffer
}

// chunk mirrors an item of Chunks.
type chunk struct{ page, draw uint32 }

// drawRow mirrors an item of Draws.
type drawRow struct {
	center     math32.Vector3
	indexCount uint32
	extent     math32.Vector3
	firstChunk uint32
}

func (b *batches) upload(r *Renderer) error {
	if err := b.uploadMembers(r.dev); err != nil {
		return err
	}
	if !b.stale && b.revision == r.revision {
		return nil
	}
	b.rebuild()
	if err := replace(r.dev, &b.chunkData, gpu.Bytes(b.chunks)); err != nil {
		return err
	}
	if err := replace(r.dev, &b.drawData, gpu.Bytes(b.draws)); err != nil {
		return err
	}
	b.stale, b.revision = false, r.revision
	return nil
}

func replace(d *gpu.Device, b *gpu.Buffer, data []byte) error {
	if err := d.Reserve(b, len(data)); err != nil {
		return err
	}
	return d.Write(b, 0, data)
}

// uploadMembers sends each run of changed pages as one copy.
func (b *batches) uploadMembers(d *gpu.Device) error {
	data := gpu.Bytes(b.members)
	if err := d.Grow(&b.memberData, len(data)); err != nil {
		return err
	}
	slices.Sort(b.dirtyPages)
	for pages := b.dirtyPages; len(pages) > 0; {
		n := 1
		for n < len(pages) && pages[n] == pages[n-1]+1 {
			n++
		}
		pageBytes := len(data) / len(b.pageDirty)
		start := int(pages[0]) * pageBytes
		if err := d.Write(&b.memberData, start, data[start:][:n*pageBytes]); err != nil {
			return err
		}
		clear(b.pageDirty[pages[0]:][:n])
		pages = pages[n:]
	}
	b.dirtyPages = b.dirtyPages[:0]
	return nil
}

func (b *batches) rebuild() {
	b.opaque, b.blended, b.chunks, b.draws = b.opaque[:0], b.blended[:0], b.chunks[:0], b.draws[:0]
	for i := range b.list {
		switch k := &b.list[i]; {
		case k.mesh == nil || k.mesh.indexCount == 0 || k.material.program == nil:
		case k.blended:
			b.blended = append(b.blended, uint32(i))
		default:
			b.opaque = append(b.opaque, uint32(i))
		}
	}
	// By age, which changes state least and gives the same picture on every run.
	slices.SortFunc(b.opaque, func(i, j uint32) int {
		x, y := &b.list[i], &b.list[j]
		return cmp.Or(x.material.program.serial-y.material.program.serial, x.material.serial-y.material.serial,
			x.mesh.serial-y.mesh.serial, cmp.Compare(i, j))
	})
	for n, i := range b.opaque {
		mesh := b.list[i].mesh
		b.draws = append(b.draws, drawRow{mesh.bounds.Center(), mesh.indexCount, mesh.bounds.Size().Scale(0.5), uint32(len(b.chunks))})
		for _, page := range b.list[i].pages {
			b.chunks = append(b.chunks, chunk{page, uint32(n)})
		}
	}
}
