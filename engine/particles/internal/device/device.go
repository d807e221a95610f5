// Package device keeps a scene's particles on the GPU. All share one buffer, in which each emitter has a ring, so
// one dispatch moves them all and emitters that look alike share a material.
//
// Nothing is read back. An emitter's log of births says which part of its ring may be alive.
package device

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles/internal/births"
	"github.com/ingot3d/ingot/engine/particles/internal/shaders"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// MaxParticles is the most that a device has room for. Every GPU can dispatch that many along one axis.
const MaxParticles = 8_000_000

// System is the particles of one emitter. Its owner keeps the exported fields up to date.
type System struct {
	Emitter  Emitter
	Keys     []Key
	Births   births.Log
	Now      float64 // by the clock of Births
	Expected int     // the most that its settings will have alive at once

	held held
}

// held is what a device has of a system.
type held struct {
	device     *Device // nil if it has nothing
	room       run
	start      int     // where in the room the oldest particle is
	first, end int     // the serial numbers of those that are there
	time       float64 // to which they have been moved
	filled     float64 // when they last needed much of the room

	next  run // the room that they move to in this update
	index int // among this update's emitters
}

// Device holds what one scene's particles have of one renderer.
type Device struct {
	renderer *render.Renderer
	assets   *library.Library

	pool     pool
	emitters stream[Emitter]
	keys     stream[Key]
	batches  stream[batch]
	blocks   stream[block]
	axes     stream[math32.Vector4]
	ranks    array[rank]

	simulator, sorter kernel

	materials map[Style]*bound
	models    map[library.Model]*model
	changes   uint64 // the library's, at the last sweep
}

// New returns a device that holds nothing yet.
func New(r *render.Renderer, assets *library.Library) *Device {
	return &Device{renderer: r, assets: assets, materials: map[Style]*bound{}, models: map[library.Model]*model{}}
}

// Renderer returns the one that it was made with.
func (d *Device) Renderer() *render.Renderer { return d.renderer }

// Close releases everything. Another device can go on with its systems, whose particles it makes again.
func (d *Device) Close() {
	for _, m := range d.materials {
		m.material.Close()
	}
	for _, m := range d.models {
		m.close()
	}
	d.simulator.close()
	d.sorter.close()
	d.pool.close()
	d.emitters.close()
	d.keys.close()
	d.batches.close()
	d.blocks.close()
	d.axes.close()
	d.ranks.close()
}

// buffers are those that shaders are given. A nil one is not made yet.
type buffers struct {
	particles, source *render.Buffer[particle]
	emitters          *render.Buffer[Emitter]
	keys              *render.Buffer[Key]
	batches           *render.Buffer[batch]
	blocks            *render.Buffer[block]
	axes              *render.Buffer[math32.Vector4]
	ranks             *render.Buffer[rank]
}

// parameters is a shader's values, and the buffers that they were last given.
type parameters struct {
	values *material.Values
	given  buffers
}

func newParameters(shader string) (parameters, error) {
	s, err := shaders.Load(shader)
	if err != nil {
		return parameters{}, err
	}
	return parameters{values: material.NewValues(s)}, nil
}

// bind gives each of a shader's storage blocks the buffer of its name.
func (d *Device) bind(p *parameters) error {
	b := buffers{d.pool.buffer, d.pool.source(), d.emitters.buffer, d.keys.buffer, d.batches.buffer, d.blocks.buffer, d.axes.buffer, d.ranks.buffer}
	if p.given == b {
		return nil
	}
	named := map[string]material.Reference{
		"Particles": b.particles, "Source": b.source, "Emitters": b.emitters, "Keys": b.keys,
		"Batches": b.batches, "Blocks": b.blocks, "Axes": b.axes, "Ranks": b.ranks,
	}
	for _, binding := range p.values.Bindings() {
		if buffer, ok := named[binding.Name]; ok {
			if err := p.values.SetBuffer(binding.Name, buffer); err != nil {
				return err
			}
		}
	}
	p.given = b
	return nil
}
