package character

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

const (
	// A character keeps skin and hover from what it meets. Together they are
	// within the distance at which a contact begins.
	skin  = 0.003 // by which its probe is fatter
	hover = 0.001 // that the probe backs off, so that it passes over seams
)

var up = vec{Y: 1}

// walker moves one character through one step, by casting and sliding.
type walker struct {
	*Character
	w        World
	dt       float32
	probe    geom.Shape
	filter   Filter
	walkable float32 // the least Y of a normal that it can stand on
	rammer   int32   // a dynamic body that is deep in its side, and so would stop a cast up or down
	alone    bool    // it moves between steps
	planar   bool    // it keeps its Z
	trying   bool    // a way that it may not take
}

func (c *Character) walker(w World, dt float32) *walker {
	k := &w.Scratch().walker
	*k = walker{Character: c, w: w, dt: dt, probe: *w.Shape(c.Body), filter: Filter{Self: c.Body, Through: c.through}, planar: w.Traits(c.Body).Planar}
	k.probe.Radius += skin
	k.walkable = math32.Cos(c.MaxSlope) - 1e-4
	return k
}

func (k *walker) move() vec {
	grounded := k.w.Present(k.Ground)
	p := k.start
	if grounded {
		p = k.ride(p)
	}
	k.noteCeilings(p)
	p, _ = k.getClear(p)
	stride := k.Walk.Add(level(k.Drift)).Scale(k.dt)
	reach := stride
	if k.loan.active || k.Pushed != (vec{}) {
		from := p
		p = k.giveWay(p, grounded)
		reach = reach.Add(level(p.Sub(from)))
	}
	p = k.stride(p, stride, grounded)
	if grounded {
		if landed, ok := k.keepToGround(p, reach); ok {
			return landed
		}
		k.throw(k.w, k.Carried(k.w))
		return p
	}
	k.throw(k.w, k.Drift)
	return k.fall(p)
}

// keepToGround follows a step or a slope that has fallen away in a stride.
func (k *walker) keepToGround(p, stride vec) (vec, bool) {
	return k.land(p, k.StepHeight+float32(stride.Length()*math32.Tan(k.MaxSlope))+2*hover)
}

func (k *walker) cast(from, motion vec) (Hit, bool) {
	length := motion.Length()
	if length < 1e-6 {
		return Hit{}, false
	}
	filter := k.filter
	if filter.Ignore == 0 && level(motion) == (vec{}) {
		filter.Ignore = Handle(k.rammer)
	}
	hit, ok := k.w.Cast(&k.probe, from, motion.Scale(1/length), length, filter)
	hit.Normal = k.facing(hit.Normal)
	return hit, ok
}

// facing returns a normal as the character feels it.
func (k *walker) facing(normal vec) vec {
	if k.planar && normal.Z != 0 {
		return vec{X: normal.X, Y: normal.Y}.Normalize()
	}
	return normal
}

// ride follows the ground's motion in this step.
func (k *walker) ride(p vec) vec {
	ground := k.w.Body(k.Ground.Index())
	var carried vec
	traits := k.w.Traits(k.Ground.Index())
	if (ground.Shift != vec{} || ground.Turn != 0) && !traits.Character && !k.alone {
		arm := p.Add(k.foot).Sub(ground.Center.Sub(ground.Shift))
		carried = k.w.Turn(k.Ground.Index()).Rotate(arm).Sub(arm).Add(ground.Shift)
	}
	if k.isLight(k.Ground.Index()) && !k.alone { // which the last step may have shot from under it
		carried.X, carried.Z = float32(k.carried.X*k.dt), float32(k.carried.Z*k.dt)
	} else if traits.Belt {
		carried = carried.AddScaled(k.groundBelt(k.w), k.dt)
	}
	if carried == (vec{}) {
		return p
	}
	k.filter.Ignore = k.Ground
	p, _ = k.slide(p, carried, gliding)
	k.filter.Ignore = 0
	return p
}

// getClear moves out of whatever has moved into the character, deepest first, and reports whether it has.
func (k *walker) getClear(p vec) (vec, bool) {
	s := k.w.Scratch()
	for range 4 {
		var out vec
		deepest := float32(-hover)
		s.touches = k.w.Overlaps(s.touches[:0], &k.probe, p, k.filter)
		for _, t := range s.touches {
			if t.Gap < deepest && k.leaves(t.Body, t.Normal, t.Gap) {
				deepest, out = t.Gap, k.facing(t.Normal)
			} else if t.Gap < -k.probe.Radius/2 && t.Normal.Y < k.walkable && k.w.Traits(t.Body).Dynamic {
				k.rammer = t.Body
			}
		}
		if out == (vec{}) {
			return p, true
		}
		if out.Y >= k.walkable {
			out = up.Scale(1 / out.Y) // or it would creep down the slope
		}
		p = p.AddScaled(out, hover-deepest)
	}
	return p, false
}

// leaves reports whether the character moves out of a body. The solver moves a dynamic one out of the character.
func (k *walker) leaves(body int32, normal vec, gap float32) bool {
	if k.w.Traits(body).Dynamic {
		return normal.Y >= k.walkable && (body == k.Ground.Index() || k.w.Body(body).Read == 0 || !k.isLight(body))
	}
	return !k.through || k.w.Shape(body).Kind != geom.Mesh || normal.Y <= 0.5 || gap > -collide.Margin
}

// noteCeilings looks down the character for a one-sided mesh. One that its head is through
// has let it in from below, and is no floor to it until its feet are through too.
func (k *walker) noteCeilings(p vec) {
	reach := k.Height / 2
	if k.through {
		reach = k.Height - collide.Margin
	}
	k.through = k.w.MeshBelow(p.Add(vec{Y: float32(k.Height / 2)}), reach, k.filter)
	k.filter.Through = k.through
}

// manner is how a slide treats what it meets.
type manner uint8

const (
	gliding  manner = iota // along any surface
	striding               // up what is walkable, and along the foot of what is not
	falling                // along any surface until one that it can stand on
)

// slide moves as far as it can, and returns the first thing that it could not walk up.
func (k *walker) slide(p, motion vec, how manner) (end vec, wall Hit) {
	if k.planar {
		motion.Z = 0
	}
	wish := motion
	var last vec
	for range 5 {
		hit, ok := k.cast(p, motion)
		if !ok {
			return p.Add(motion), wall
		}
		done := motion.Scale(hit.Distance / motion.Length())
		p, motion = p.Add(done), motion.Sub(done)
		normal := hit.Normal
		k.meet(hit, p)
		if how == falling && !k.flits(hit.Body.Index()) && k.standOn(&hit, p) {
			return p.Add(vec{Y: hover}), wall
		}
		if how == striding && normal.Y >= k.walkable {
			motion.Y = -level(motion).Dot(normal) / normal.Y
			p.Y += hover
			continue
		}
		if wall.Body == 0 {
			wall = hit
		}
		if how == striding {
			normal, motion = level(normal).Normalize(), level(motion)
		}
		motion = motion.AddScaled(normal, -motion.Dot(normal))
		if motion.Dot(last) < 0 { // into the last wall again
			crease := last.Cross(normal).Normalize()
			motion = crease.Scale(motion.Dot(crease))
		}
		if last = normal; motion.Dot(wish) <= 1e-6*wish.LengthSq() {
			break
		}
		motion = motion.AddScaled(normal, hover/10)
	}
	return p, wall
}

// stride walks, and pushes what stops it.
func (k *walker) stride(p, motion vec, grounded bool) vec {
	end, wall := k.climb(p, motion, grounded)
	if wall.Body != 0 {
		k.bump(&wall, level(wall.Normal).Normalize())
		k.push(&wall)
	}
	return end
}

// climb slides, and steps up on what stops it if that gets farther. Otherwise it returns that.
func (k *walker) climb(p, motion vec, grounded bool) (vec, Hit) {
	end, wall := k.slide(p, motion, striding)
	if wall.Body != 0 && grounded && k.StepHeight > 0 {
		if over, ok := k.stepUp(p, motion); ok && over.Sub(end).Dot(motion) > 0.01*motion.LengthSq() {
			return over, Hit{}
		}
	}
	return end, wall
}

// try is slide for a way that the character may not take.
func (k *walker) try(p, motion vec, how manner) (end vec, wall Hit) {
	k.trying = true
	end, wall = k.slide(p, motion, how)
	k.trying = false
	return end, wall
}

func (k *walker) stepUp(p, motion vec) (vec, bool) {
	rise := k.StepHeight + hover
	if ceiling, ok := k.cast(p, vec{Y: rise}); ok {
		rise = ceiling.Distance
	}
	over, _ := k.try(p.Add(vec{Y: rise}), motion, striding)
	hit, ok := k.cast(over, vec{Y: p.Y - over.Y - 2*hover})
	if !ok {
		return vec{X: over.X, Y: p.Y, Z: over.Z}, true
	}
	_, firm := k.footing(&hit)
	over.Y += hover - hit.Distance
	return over, firm && k.tread(&hit).Point.Y-(p.Y+k.foot.Y) <= k.StepHeight+skin
}

// footing returns the normal of what the character is on, and whether it can
// stand there. Its round foot meets an edge at a slant, so there it is the
// surface just beyond that counts.
func (k *walker) footing(hit *Hit) (vec, bool) {
	if hit.Normal.Y >= k.walkable || hit.Normal.Y < 0.05 {
		return hit.Normal, hit.Normal.Y >= k.walkable
	}
	top := k.tread(hit)
	return top.Normal, top.Normal.Y >= k.walkable
}

// tread returns the top of a step whose edge was hit: the flattest surface within a little of
// that, past any chamfer or rounding. Where the surface only goes on as it is, it is the hit.
func (k *walker) tread(hit *Hit) Hit {
	inward, best := level(hit.Normal).Normalize().Neg(), *hit
	if inward == (vec{}) {
		return best
	}
	best.Normal.Y = math32.Min(best.Normal.Y, k.walkable-0.02) // an edge's own slant says nothing
	for i, reach := range [...]float32{0.005, k.probe.Radius / 4, k.probe.Radius / 2} {
		rise := 0.01 + float32(2*reach)
		from := hit.Point.AddScaled(inward, reach).Add(vec{Y: rise})
		if top, ok := k.w.CastDown(from, rise+0.01, k.filter); ok && top.Distance > 0 && top.Normal.Y > best.Normal.Y+0.019 {
			if best.Normal = top.Normal; i > 0 {
				best.Point = top.Point
			}
		}
		if best.Normal.Y > 0.98 {
			break
		}
	}
	return best
}

// standOn makes a hit the ground, if the character at p can stand on it.
func (k *walker) standOn(hit *Hit, p vec) bool {
	normal, firm := k.footing(hit)
	if firm {
		k.settle(hit, normal, p)
	}
	return firm
}

func (k *walker) settle(hit *Hit, normal, p vec) {
	k.Ground, k.part, k.Normal, k.foot, k.Drift = hit.Body, hit.Part, normal, hit.Point.Sub(p), vec{}
	if k.meet(*hit, p); k.strikes(hit.Body.Index()) {
		k.w.Load(hit.Body.Index(), hit.Point, k.weightOn(hit.Body.Index()))
	}
}

func (k *walker) gravity() vec { return vec{Y: k.w.Settings().Gravity * k.w.Body(k.Body).GravityScale} }

// land looks for ground within a drop.
func (k *walker) land(p vec, drop float32) (vec, bool) {
	hit, ok := k.cast(p, vec{Y: -drop})
	if !ok {
		return p, false
	}
	landed := p
	if math32.Abs(hit.Distance-hover) > hover/2 {
		landed.Y += hover - hit.Distance
	}
	// At the foot of a slope or a step, or beside something light, that is met first, with the floor just below.
	if light := k.isLight(hit.Body.Index()) && hit.Body != k.Ground; light || hit.Normal.Y < k.walkable {
		if light {
			k.filter.Ignore = hit.Body
		}
		floor, ok := k.cast(p.AddScaled(level(hit.Normal), 4*hover), vec{Y: -hit.Distance - 4*hover})
		k.filter.Ignore = 0
		if beside := landed.Min(p); ok && (light || floor.Normal.Y >= k.walkable) && k.standOn(&floor, beside) {
			return beside, true
		}
	}
	if k.standOn(&hit, landed) {
		return landed, true
	}
	landed = landed.Min(p)
	return landed, k.wedged(landed)
}

func (k *walker) isLight(body int32) bool {
	traits := k.w.Traits(body)
	return traits.Dynamic && traits.Mass < k.Mass
}

// wedged finds ground in slopes that together hold the character up, so that it can jump out.
func (k *walker) wedged(p vec) bool {
	const drop = 50 * hover
	end, wall := k.try(p, vec{Y: -drop}, gliding)
	if wall.Body == 0 || p.Y-end.Y > drop/20 {
		return false
	}
	k.settle(&wall, up, p)
	return true
}

// flits reports whether a body is in flight, and too light to land on.
func (k *walker) flits(body int32) bool {
	return k.isLight(body) && k.w.Flying(body)
}

func (k *walker) fall(p vec) vec {
	gain := float32(k.gravity().Y * k.dt)
	drop := float32((k.Drift.Y + float32(gain/2)) * k.dt)
	limit := k.w.Settings().MaxSpeed
	k.Drift.Y = math32.Clamp(k.Drift.Y+gain, -limit, limit)
	how := falling
	if drop > 0 {
		how = gliding
	}
	end, wall := k.slide(p, vec{Y: drop}, how)
	switch {
	case wall.Body == 0 || k.Ground != 0:
	case drop > 0 && wall.Normal.Y < -0.5:
		k.bump(&wall, up.Neg())
	case drop < 0 && k.flits(wall.Body.Index()):
		k.bump(&wall, up)
	case drop < 0:
		k.wedged(end)
	}
	return end
}
