package physics

import "slices"

// Nothing stops a kinematic body, so one that is fast takes along the dynamic
// bodies on its path, from where it met them. The next step's contact gives them its speed.

// rams are the fast kinematic bodies of a step.
type rams struct{ bodies, met []int32 }

func (r *rams) sweep(w *World) {
	if len(r.bodies) == 0 {
		return
	}
	k, screening := w.workers[0], &w.scratch.screening
	screening.serial = true
	defer func() { screening.serial, r.bodies = false, r.bodies[:0] }()
	slices.Sort(r.bodies)
	for _, ram := range r.bodies {
		r.met = w.trees[movingTree].Append(r.met[:0], &k.walk, w.path(ram, w.bodies[ram].Shift))
		slices.Sort(r.met)
		for _, body := range r.met {
			info := &w.infos[body]
			// A bullet has been swept against it already.
			if info.motion != Dynamic || info.character != 0 || info.fast && slices.Contains(w.scratch.fast, body) ||
				w.channelsBetween(body, ram)&solid == 0 || !w.screen().allows(solid, body, ram) {
				continue
			}
			s := sweep{body: body, shift: w.bodies[body].Shift, share: 1}
			if first := w.sweeper().timeOfImpact(k, &s, ram); first < 1 {
				s.shift = s.shift.Scale(first).AddScaled(w.bodies[ram].Shift.Mul(info.locks.free()), 1-first)
				w.sleeper().wake(body)
				w.sweeper().sweepAgainst(k, &s, staticTree)
				s.apply(w)
			}
		}
	}
}
