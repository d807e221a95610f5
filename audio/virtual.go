package audio

const (
	// incumbency is the edge of a voice that is mixed, so that two of much the same level do not keep changing places.
	incumbency = 1.25
	// musicWeight lets the loops and streams that have no Source outrank other voices, however quiet they are.
	musicWeight = 1 / inaudible
)

// chooseVoices finds how loud each voice is, and makes virtual those that there is no room to mix.
func (r *renderer) chooseVoices() {
	audible, music := 0, 0
	for _, h := range r.active {
		if h.measure(r); h.competes() {
			audible++
			if h.isMusic() {
				music++
			}
		} else if !h.released {
			h.outranked = false
		}
	}
	r.loudest = r.loudest[:0]
	for i := len(r.active) - 1; i >= 0 && audible > 0; i-- {
		if h := r.active[i]; h.competes() {
			c := claim{h, h.weight(2*music <= r.maxMixed)}
			if h.outranked = false; audible > r.maxMixed {
				r.loudest.offer(c)
			}
		}
	}
}

// measure finds the most gain that the voice has, or is on its way to.
func (h *playhead) measure(r *renderer) {
	if !h.released { // else its bus may be gone
		before := h.under.into
		if h.under = r.buses.effect(h.bus); h.under.into != before && h.gains != (gains{}) {
			h.gains = h.currentGains(h.under.from) // a new insert has taken over some of the gain
		}
	}
	h.loudness = 0
	if left, right := h.sides[0].Highest(), h.sides[1].Highest(); left+right > 0 && !h.held() {
		h.loudness = heard(h.level.Highest() * h.envelope.Highest() * max(left, right) * max(h.under.overall[0], h.under.overall[1]))
	}
}

func (h *playhead) competes() bool { return h.loudness > 0 && !h.released }

func (h *playhead) isMusic() bool { return !h.placed && h.lasting() }

func (h *playhead) weight(spareMusic bool) float32 {
	weight := h.loudness
	if !h.outranked {
		weight *= incumbency
	}
	if spareMusic && h.isMusic() {
		weight *= musicWeight
	}
	return weight
}

// claim is a voice's claim to be mixed.
type claim struct {
	head   *playhead
	weight float32
}

func (c claim) weakerThan(o claim) bool {
	switch {
	case c.head.priority != o.head.priority:
		return c.head.priority < o.head.priority
	case c.weight != o.weight:
		return c.weight < o.weight
	}
	return c.head.take.serial < o.head.take.serial
}

// claims holds the strongest claims so far, up to its capacity. Once full, it is a heap with the weakest first.
type claims []claim

// offer outranks the voice that is left out, if one is.
func (c *claims) offer(next claim) {
	if len(*c) < cap(*c) {
		if *c = append(*c, next); len(*c) == cap(*c) {
			for i := len(*c)/2 - 1; i >= 0; i-- {
				c.sink(i)
			}
		}
		return
	}
	if weakest := &(*c)[0]; weakest.weakerThan(next) {
		*weakest, next = next, *weakest
		c.sink(0)
	}
	next.head.outranked = true
}

func (c *claims) sink(i int) {
	for all, child := *c, 2*i+1; child < len(all); i, child = child, 2*child+1 {
		if child+1 < len(all) && all[child+1].weakerThan(all[child]) {
			child++
		}
		if !all[child].weakerThan(all[i]) {
			return
		}
		all[i], all[child] = all[child], all[i]
	}
}
