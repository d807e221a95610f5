package device

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/engine/particles/internal/births"
	"github.com/ingot3d/ingot/math32"
)

// noisePeriod is the seconds after which the shader's turbulence repeats.
const noisePeriod = 20 * math.Pi

// Update brings the systems' particles to their present, and sorts them for views that look along some unit vectors.
// It must be given every system that was in the last update and has not been released. After any error but
// a [*NoRoomError], close the device.
func (d *Device) Update(systems []*System, views []math32.Vector3) error {
	d.sweep()
	if err := d.findRooms(systems); err != nil {
		return err
	}
	d.emitters.items, d.keys.items, d.batches.items = d.emitters.items[:0], d.keys.items[:0], d.batches.items[:0]
	total, changed := 0, false
	for _, s := range systems {
		if s.Emitter.Ring = (ring{}); s.Births.Len() > 0 {
			changed = d.list(s, total) || changed
			total += s.Births.Len()
		}
	}
	order := d.planSort(views)
	r := d.renderer
	err := cmp.Or(d.emitters.upload(r), d.keys.upload(r), d.batches.upload(r), d.blocks.upload(r), d.axes.upload(r), d.ranks.fit(r, order.ranks))
	if err == nil && changed {
		err = d.simulate(total)
	}
	if err != nil {
		return err
	}
	d.settle(systems)
	return d.sort(order)
}

// Warm builds the pipelines that an update with particles needs.
func (d *Device) Warm(sorted bool) (err error) {
	if d.pool.buffer == nil {
		err = d.Update(nil, nil)
	}
	if err == nil {
		err = d.ready(&d.simulator, "simulate", "emitterCount", "particleCount")
	}
	if err == nil && sorted {
		err = d.ready(&d.sorter, "sort", "run", "stride")
	}
	return err
}

func (d *Device) simulate(particles int) error {
	if err := d.Warm(false); err != nil {
		return err
	}
	return d.simulator.dispatch(len(d.emitters.items), particles, particles, 1)
}

// list adds a system to this update's arrays, and reports whether its particles differ from those that are held.
func (d *Device) list(s *System, firstInvocation int) (changed bool) {
	e, h, first := &s.Emitter, &s.held, s.Births.First()
	kept, moves := max(h.end-first, 0), h.next != h.room || d.pool.previous != nil
	e.FirstInvocation, e.Count, e.Kept, e.Serial = uint32(firstInvocation), uint32(s.Births.Len()), uint32(kept), uint32(first)
	e.Time, e.Elapsed = float32(math.Mod(s.Now, noisePeriod)), float32(s.Now-h.time)
	e.Source, e.Ring = ring{}, ring{Base: uint32(h.next.base), Capacity: uint32(h.next.length)}
	if kept > 0 {
		e.Source = ring{uint32(h.room.base), uint32(h.room.length), uint32((h.start + first - h.first) % h.room.length)}
		if !moves {
			e.Ring = e.Source
		}
	}
	unborn := s.Births.Since(first + kept)
	e.Batches = Span{uint32(len(d.batches.items)), uint32(len(unborn))}
	for i := range unborn {
		d.batches.items = append(d.batches.items, newBatch(unborn[i].Since(first+kept), first, s.Now))
	}

	h.index = len(d.emitters.items)
	d.emitters.items = append(d.emitters.items, *e)
	listed, firstKey := &d.emitters.items[h.index], uint32(len(d.keys.items))
	listed.ColorKeys.First += firstKey
	listed.SizeKeys.First += firstKey
	listed.SpeedKeys.First += firstKey
	d.keys.items = append(d.keys.items, s.Keys...)
	return moves || len(unborn) > 0 || e.Elapsed > 0
}

func newBatch(b births.Batch, oldest int, now float64) batch {
	from, to := math32.Vector4(b.From.Rotation), math32.Vector4(b.To.Rotation)
	if from.Dot(to) < 0 { // the shader would turn the long way round
		to = to.Scale(-1)
	}
	return batch{
		FromRotation: from, FromPosition: b.From.Position, FromScale: b.From.Scale,
		ToRotation: to, ToPosition: b.To.Position, ToScale: b.To.Scale,
		Age: float32(now - b.Time), Interval: float32(min(b.Interval, math.MaxFloat32)),
		First: uint32(b.Serial - oldest), Count: uint32(b.Count), Lifetime: b.Lifetime,
	}
}
