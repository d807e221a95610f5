package crowd

import "github.com/ingot3d/ingot/math32"

const (
	urgeRise, urgeFall = 0.5, 1.5 // seconds from none to full, and back
	settleTime         = 0.5      // with no progress, beside one that has arrived, before it settles
	detourTime         = 4.5      // likewise, if there seems to be room on another side
	stuckTime          = 5        // with no progress before it searches again
)

// patience is how an agent deals with being held up.
type patience struct {
	own   impatience
	claim claim
	wedge wedge
	// What it has from one that pressed on it in the last step; an urge of 0 means none did.
	inheritedRank, inheritedUrge float32
}

// claim is an agent's history at one target. One that has stood there and been pushed off gives way to all who are still on their
// way, or it would plug a narrow passage for ever. After a few setbacks it stops pressing on those who stand.
type claim struct {
	target   math32.Vector3
	stood    bool
	away     float32 // seconds since it last stood
	setbacks uint8
}

const (
	maxSetbacks = 3
	returning   = 2e4 // the rank of one that has just been pushed off
)

func (c *claim) update(a *Agent, b *body, dt float32) {
	if a.route.target.Sub(c.target).LengthSq() > b.radius*b.radius || !a.route.active {
		*c = claim{target: a.route.target}
	}
	switch {
	case b.role == resting && a.Status != Unreachable:
		c.stood, c.away = a.route.active, 0
	case b.role == resting: // when a way opens, it starts afresh
		*c = claim{target: c.target}
	case c.stood:
		if c.away == 0 {
			c.setBack()
		}
		c.away += dt
	}
}

func (c *claim) setBack() { c.setbacks = min(c.setbacks+1, maxSetbacks) }

// wedge finds that pressing has got an agent nowhere, as when the other is caught in a niche. It then backs off for a while.
type wedge struct {
	spot    vec
	seconds float32 // for which it has pressed near there
	backing float32 // seconds left
}

const (
	wedgeTime, backingTime = 2.5, 1.2
	lastRank               = 2 * returning
)

func (w *wedge) update(b *body, pressing bool, dt float32) {
	w.backing = max(w.backing-dt, 0)
	if b.position.Sub(w.spot).LengthSq() > b.radius*b.radius {
		w.spot, w.seconds = b.position, 0
	}
	if pressing {
		if w.seconds += dt; w.seconds > wedgeTime {
			w.seconds, w.backing = 0, backingTime
		}
	}
}

type impatience struct {
	started bool
	urge    float32        // from 0 to 1: how hard it presses on those that it outranks
	veer    float32        // how far it goes to its right for each metre ahead
	before  vec            // its position then
	best    float32        // the least that has remained of its path
	stalled float32        // seconds since that fell
	anchor  math32.Vector3 // the target for which those two hold
}

// update takes stock of a moving agent's last step, and reports whether it seems stuck.
func (p *patience) update(a *Agent, b *body, dt float32) (stuck bool) {
	own, position := &p.own, flat(a.Position)
	if !own.started {
		*own = impatience{started: true, before: position, best: a.Remaining, anchor: a.route.target}
		return false
	}
	if wish := b.wish.LengthSq(); position.Sub(own.before).Dot(b.wish) < 0.4*wish*dt {
		own.urge = min(own.urge+dt/urgeRise, 1)
	} else {
		own.urge = max(own.urge-dt/urgeFall, 0)
	}
	own.before = position
	if a.Remaining < own.best-float32(b.radius/2) || !p.content(a, b) {
		own.best, own.stalled, own.anchor = a.Remaining, 0, a.route.target
	}
	if own.stalled += dt; own.stalled > stuckTime {
		if own.best, own.stalled = a.Remaining, settleTime; a.Remaining < a.StopDistance+float32(6*b.radius) {
			p.claim.setBack()
		}
		return true
	}
	return false
}

// content reports whether the target is about where it was when the agent last got nearer.
func (p *patience) content(a *Agent, b *body) bool {
	return a.route.target.Sub(p.own.anchor).LengthSq() <= b.radius*b.radius
}

// standing returns an agent's rank, of which the lower has right of way, and its urge.
func (p *patience) standing(b *body) (rank, urge float32) {
	rank = math32.MaxFloat32
	if b.role == moving && p.wedge.backing > 0 {
		rank = lastRank
	} else if b.role == moving {
		if rank, urge = b.remaining, p.own.urge; p.claim.stood {
			rank = returning - p.claim.away
		}
	}
	if p.inheritedUrge > 0 && p.inheritedRank < rank {
		return p.inheritedRank, max(urge, p.inheritedUrge)
	}
	return rank, urge
}
