package anim

import "math"

// maxCycles bounds the work of a step that is far longer than a clip.
const maxCycles = 64

// fire reports the events after a state's last phase, up to and including its new one. A state that has
// just begun has those at its very start too.
func (p *Player) fire(l *layer, now *playing, s *state, parts []part, weight float32) {
	most := parts[0]
	for _, part := range parts[1:] {
		if part.share > most.share {
			most = part
		}
	}
	events, length := p.events[most.clip], p.clips[most.clip].duration
	if len(events) == 0 {
		return
	}
	from, to, way := now.phaseBefore, now.phase, math.Copysign(1, now.phase-now.phaseBefore)
	first, cycles := math.Floor(from)-way, min(math.Abs(math.Floor(to)-math.Floor(from))+3, maxCycles)
	if s.once || length == 0 {
		first, cycles = 0, 1
	}
	for n := range int(cycles) {
		cycle := first + float64(way*float64(n))
		for i := range events {
			if way < 0 {
				i = len(events) - 1 - i
			}
			at := cycle
			if length > 0 {
				at += min(float64(events[i].Time)/float64(length), 1)
			}
			// A loop that begins has not just played the far end of a cycle before.
			begins := !now.begun && at == from && (s.once || at-cycle == (1-way)/2)
			if begins || float64(way*(at-from)) > 0 && float64(way*(to-at)) >= 0 {
				p.fired = append(p.fired, Fired{events[i].Name, events[i].Clip, l.name, float32(weight * most.share)})
			}
		}
	}
}
