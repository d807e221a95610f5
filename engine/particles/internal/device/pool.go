package device

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/render"
)

// run is a part of the pool. The zero run is none.
type run struct{ base, length int }

// pool is the buffer of all particles, with a first-fit allocator.
type pool struct {
	buffer   *render.Buffer[particle]
	previous *render.Buffer[particle] // that it has replaced, until the particles have been copied
	free     []run                    // in order, and none next to another
	used     int
}

// leastPool is kept when nothing is alive, so that small effects which come and go make no buffer.
const leastPool = 4096

func (p *pool) source() *render.Buffer[particle] { return cmp.Or(p.previous, p.buffer) }

func (p *pool) take(length int) (run, bool) {
	i := slices.IndexFunc(p.free, func(r run) bool { return r.length >= length })
	if i < 0 {
		return run{}, false
	}
	taken := run{p.free[i].base, length}
	if p.free[i] = (run{taken.base + length, p.free[i].length - length}); p.free[i].length == 0 {
		p.free = slices.Delete(p.free, i, i+1)
	}
	p.used += length
	return taken, true
}

func (p *pool) give(r run) {
	if r.length == 0 {
		return
	}
	p.used -= r.length
	from, _ := slices.BinarySearchFunc(p.free, r.base, func(r run, base int) int { return cmp.Compare(r.base, base) })
	to := from
	if to < len(p.free) && p.free[to].base == r.base+r.length {
		r.length += p.free[to].length
		to++
	}
	if from > 0 && p.free[from-1].base+p.free[from-1].length == r.base {
		from--
		r = run{p.free[from].base, p.free[from].length + r.length}
	}
	p.free = slices.Replace(p.free, from, to, r)
}

// sparse reports whether the buffer is far larger than what is taken of it.
func (p *pool) sparse() bool { return p.buffer.Len() > leastPool && p.buffer.Len() > 4*p.used }

// replace starts on an empty buffer with room for that many, and if it can, for half as many again.
func (p *pool) replace(r *render.Renderer, length int) error {
	buffer, err := render.NewBuffer[particle](r, max(min(length+length/2, MaxParticles), leastPool))
	if err != nil {
		buffer, err = render.NewBuffer[particle](r, max(length, 1))
	}
	if err == nil {
		*p = pool{buffer: buffer, previous: p.buffer, free: append(p.free[:0], run{0, buffer.Len()})}
	}
	return err
}

func (p *pool) closePrevious() {
	if p.previous != nil {
		p.previous.Close()
		p.previous = nil
	}
}

func (p *pool) close() {
	if p.closePrevious(); p.buffer != nil {
		p.buffer.Close()
	}
}
