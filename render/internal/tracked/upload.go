package tracked

import (
	"github.com/ingot3d/ingot/render/internal/crew"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

const (
	joinedGap = 256       // unchanged bytes that cost less to send than another region does
	shareSize = 256 << 10 // bytes that are worth waking a goroutine for
	bulkSize  = 4 << 20   // bytes that, with a buffer that has grown, mean that a layer is being loaded
)

// Upload gathers the changes to many buffers, to send them all or none.
type Upload struct {
	regions []vk.BufferCopy
	pieces  [][]byte // for each region, its bytes
	targets []uploadTarget
	shares  []int // the region at which each goroutine's turn starts
	size    int
	grew    bool
	memory  []byte
}

type uploadTarget struct {
	buffer   vk.Buffer
	from, to int // regions
}

// Reset lets go of the arrays.
func (p *Upload) Reset() {
	clear(p.pieces)
	*p = Upload{regions: p.regions[:0], pieces: p.pieces[:0], targets: p.targets[:0], shares: p.shares[:0]}
}

// Add lists an array's changes, and makes room for them in its buffer.
func (p *Upload) Add(d *gpu.Device, b *gpu.Buffer, v View) error {
	p.grew = p.grew || len(v.bytes) > b.Size
	if err := d.Grow(b, len(v.bytes)); err != nil || !v.any {
		return err
	}
	first := len(p.regions)
	for from, to := range v.Runs(joinedGap / v.stride) {
		for start, end := from*v.stride, to*v.stride; start < end; start += shareSize {
			piece := v.bytes[start:min(start+shareSize, end)]
			if p.size >= len(p.shares)*shareSize {
				p.shares = append(p.shares, len(p.regions))
			}
			p.regions = append(p.regions, vk.BufferCopy{SrcOffset: uint64(p.size), DstOffset: uint64(start), Size: uint64(len(piece))})
			p.pieces = append(p.pieces, piece)
			p.size += len(piece)
		}
	}
	p.targets = append(p.targets, uploadTarget{b.Handle, first, len(p.regions)})
	return nil
}

// Send records the copies. The caller places the barriers.
func (p *Upload) Send(d *gpu.Device, c *crew.Crew) error {
	if p.size == 0 {
		return nil
	}
	staged, err := p.stage(d, c)
	if err != nil {
		return err
	}
	for i := range p.regions {
		p.regions[i].SrcOffset += staged.Offset
	}
	for _, t := range p.targets {
		d.VK.CmdCopyBuffer(d.Cmd, staged.Buffer, t.buffer, uint32(t.to-t.from), &p.regions[t.from])
	}
	return nil
}

func (p *Upload) stage(d *gpu.Device, c *crew.Crew) (gpu.Resource, error) {
	fill := func(memory []byte) {
		p.memory, p.shares = memory, append(p.shares, len(p.regions))
		c.Run(p, len(p.shares)-1)
	}
	if p.grew && p.size > bulkSize {
		return d.StageOnce(p.size, fill)
	}
	memory, staged, err := d.Scratch(p.size)
	if err == nil {
		fill(memory)
	}
	return staged, err
}

// Do fills one share of the upload memory.
func (p *Upload) Do(share int) {
	for i := p.shares[share]; i < p.shares[share+1]; i++ {
		copy(p.memory[p.regions[i].SrcOffset:], p.pieces[i])
	}
}
