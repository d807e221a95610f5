// Package probes lights a view's surfaces with a baked grid of probes, which it keeps on the device while frames use it.
package probes

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/probegrid"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Store holds the device's copies of grids. The zero value is empty.
type Store struct{ held []held }

type held struct {
	grid          *probegrid.Grid
	light         *gpu.Image
	layout, walls gpu.Buffer
	idle          int // frames
}

// Upload copies a grid, unless it is there.
func (s *Store) Upload(d *gpu.Device, grid *probegrid.Grid) error {
	if h := s.find(grid); h != nil {
		h.idle = 0
		return nil
	}
	h := held{grid: grid, layout: gpu.StorageBuffer(gpu.OnDevice), walls: gpu.StorageBuffer(gpu.OnDevice)}
	if err := h.upload(d); err != nil {
		h.free(d)
		return fmt.Errorf("baked light of %d probes: %w", len(grid.Probes()), err)
	}
	s.held = append(s.held, h)
	return nil
}

func (s *Store) find(grid *probegrid.Grid) *held {
	for i := range s.held {
		if s.held[i].grid == grid {
			return &s.held[i]
		}
	}
	return nil
}

// upload lays the probes' tiles in rows, whose length is a power of two.
func (h *held) upload(d *gpu.Device) (err error) {
	l, probes := h.grid.Layout(), h.grid.Probes()
	shift := (bits.Len(uint(len(probes)-1)) + 1) / 2
	width, height := probegrid.Side<<shift, probegrid.Side*((len(probes)-1)>>shift+1)
	const usage = vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_TRANSFER_DST_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT
	if h.light, err = d.NewImage(gpu.ImageOptions{Width: width, Height: height, Format: texture.LightFormat, Usage: usage}); err != nil {
		return err
	}
	staged, err := d.StageOnce(width*height*8, func(pixels []byte) { fillTiles(gpu.View[[4]uint16](pixels), probes, shift) })
	if err != nil {
		return err
	}
	d.WriteImage(h.light, staged)
	walls := make([][4][4]uint16, len(probes))
	for i := range probes {
		for n, w := range probes[i].Walls {
			walls[i][n] = [4]uint16{texture.Half(w.X), texture.Half(w.Y), texture.Half(w.Z), texture.Half(w.W)}
		}
	}
	layout := []host.ProbeGrid{{
		Origin: l.Origin, PerMetre: 1 / l.Spacing, Last: l.Last(), Bias: l.Bias(),
		Texel: math32.Vec2(1/float32(width), 1/float32(height)), Row: uint32(l.Counts[0]), Layer: uint32(l.Counts[0] * l.Counts[1]), RowShift: uint32(shift),
	}}
	return cmp.Or(d.Replace(&h.layout, gpu.Bytes(layout)), d.Replace(&h.walls, gpu.Bytes(walls)))
}

func fillTiles(pixels [][4]uint16, probes []probegrid.Probe, shift int) {
	const side = probegrid.Side
	clear(pixels)
	for i := range probes {
		var light [probegrid.Directions][4]uint16
		for n := range light {
			c := probes[i].Light[n].Color()
			light[n] = [4]uint16{texture.Half(c.R), texture.Half(c.G), texture.Half(c.B), texture.Half(float32(probes[i].Sky[n]) / 255)}
		}
		tile := pixels[side*(i>>shift*side<<shift+i&(1<<shift-1)):]
		for t, direction := range probegrid.Texels {
			tile[t/side*side<<shift+t%side] = light[direction]
		}
	}
}

// Add has a view's surfaces read a grid that this frame has uploaded.
func (s *Store) Add(v *view.View, grid *probegrid.Grid) {
	h := s.find(grid)
	v.Features |= host.WithProbes
	v.Inputs[host.ProbeLayout], v.Inputs[host.ProbeWallList] = h.layout.Whole(), h.walls.Whole()
	v.Inputs[host.ProbeLight] = gpu.Resource{View: h.light.View}
}

// Age counts a frame, and frees the copies that have long been unused.
func (s *Store) Age(d *gpu.Device) {
	for i := len(s.held) - 1; i >= 0; i-- {
		if s.held[i].idle++; s.held[i].idle > gpu.SlackFrames {
			s.held[i].free(d)
			s.held = slices.Delete(s.held, i, i+1)
		}
	}
}

// Close frees every copy.
func (s *Store) Close(d *gpu.Device) {
	for i := range s.held {
		s.held[i].free(d)
	}
	s.held = nil
}

func (h *held) free(d *gpu.Device) {
	d.FreeImage(h.light)
	d.Free(&h.layout)
	d.Free(&h.walls)
}
