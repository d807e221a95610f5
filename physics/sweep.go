package physics

import (
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A body that has moved far enough to pass through something is swept along its
// path, and put back where it first sank in a little. It has the velocity of that
// moment, and the next step's contact stops it.

const maxSink = 0.025

// sweepDepth is how much a sweep takes off each side of a shape. A box's corner gets √3 times as deep as its faces.
func sweepDepth(s *geom.Shape) float32 {
	if s.Kind == geom.Box {
		return math32.Min(s.Thickness/6, maxSink)
	}
	return math32.Min(s.Thickness/4, maxSink)
}

// sweep is a fast body and how far it can really go.
type sweep struct {
	body  int32
	shift vec
	share float32 // of the step that that takes
	// rotation is zero unless the body is turned back too.
	rotation math32.Quaternion

	sunk     bool // it began in something, and so only its middle was kept out of that
	deferred bool // until hooks can be asked
}

// sweeper is continuous collision detection: it stops fast bodies at what they would pass through.
type sweeper struct{ *World }

func (w *World) sweeper() sweeper { return sweeper{w} }

func (sw sweeper) sweepFast() {
	s := &sw.scratch
	sw.pool.Run(sw.share(len(s.fast), 16), (*sweepJob)(sw.World))
	s.sweeps = s.sweeps[:0]
	for _, k := range sw.workers {
		s.sweeps, k.bullets = append(s.sweeps, k.bullets...), k.bullets[:0]
		s.rams.bodies, k.rams = append(s.rams.bodies, k.rams...), k.rams[:0]
	}
	if len(s.sweeps) > 0 {
		// A bullet must find other bodies anywhere on their paths. refit mends these boxes.
		for _, body := range s.escaped {
			sw.trees[movingTree].Move(body, sw.path(body, sw.bodies[body].Shift).Union(sw.treeBox(body)))
		}
		sw.pool.Run(sw.share(len(s.sweeps), 16), (*bulletJob)(sw.World))
	}
	for _, k := range sw.workers {
		s.sweeps, k.stopped = append(s.sweeps, k.stopped...), k.stopped[:0]
	}
	sw.screen().sweepDeferred()
	for i := range s.sweeps {
		s.sweeps[i].apply(sw.World)
	}
	s.rams.sweep(sw.World)
}

func (s *sweep) changes(b *wide.Body) bool {
	return s.shift != b.Shift || s.rotation != math32.Quaternion{}
}

func (s *sweep) apply(w *World) {
	b := &w.bodies[s.body]
	if !s.changes(b) {
		return
	}
	b.Center, b.Shift = b.Center.Sub(b.Shift).Add(s.shift), s.shift
	b.Velocity = b.Velocity.AddScaled(w.fall(s.body), (s.share-1)*w.scratch.dt)
	if s.rotation != (math32.Quaternion{}) {
		b.Rotation = s.rotation
		w.weigher().orient(s.body)
		for id := range w.pairsOf(s.body) {
			w.pairs[id].seen = stance{} // its gaps were carried through the whole turn
		}
	}
	w.pairTable().refresh(s.body)
	w.broadPhase().replant(s.body)
}

// path is the box that a body fills on its way from where the step began.
func (s *state) path(body int32, shift vec) math32.Box3 {
	box, back := s.bounds(body), s.bodies[body].Shift
	return stretched(math32.Box3{Min: box.Min.Sub(back), Max: box.Max.Sub(back)}, shift)
}

// roughPath holds a body's path. It takes a stout body for a ball, whose box needs no rotation.
func (sw sweeper) roughPath(body int32, shift vec) math32.Box3 {
	b := &sw.bodies[body]
	if b.Reach > 2*slender*b.SafeShift {
		return sw.path(body, shift)
	}
	from := b.Center.Sub(b.Shift)
	return stretched(math32.Box3{Min: from, Max: from}, shift).Expand(b.Reach + b.Radius)
}

// stretched is all that a box fills as it moves. It has no branch on the direction, which no processor could predict.
func stretched(box math32.Box3, way vec) math32.Box3 {
	return math32.Box3{Min: box.Min.AddScaled(way.Sub(way.Abs()), 0.5), Max: box.Max.AddScaled(way.Add(way.Abs()), 0.5)}
}

// sweepJob sweeps the fast bodies against what is static, and sets the bullets and rams aside.
type sweepJob World

func (j *sweepJob) Run(worker, task int) {
	w := (*World)(j)
	k, bodies := w.workers[worker], taskPart(w, w.scratch.fast, task)
	for n, body := range bodies {
		if n+4 < len(bodies) {
			wide.Prefetch(unsafe.Pointer(&w.infos[bodies[n+4]]))
			wide.PrefetchFour(unsafe.Pointer(&w.bodies[bodies[n+4]]))
			w.scratch.near.fetch(&w.state, bodies[n+4], bodies[n+2])
		}
		b, info := &w.bodies[body], &w.infos[body]
		switch s := (sweep{body: body, shift: b.Shift, share: 1}); {
		case info.channels&solid == 0:
		case b.Write == 0:
			if info.motion == Kinematic && info.character == 0 && b.Shift.Length() > b.SafeShift {
				k.rams = append(k.rams, body)
			}
		case info.fast:
			k.bullets = append(k.bullets, s)
		default:
			if w.sweeper().sweepBody(k, &s); s.changes(b) || s.sunk || s.deferred {
				k.stopped = append(k.stopped, s)
			}
		}
	}
}

type bulletJob World

func (j *bulletJob) Run(worker, task int) {
	w := (*World)(j)
	sweeps := taskPart(w, w.scratch.sweeps, task)
	for i := range sweeps {
		w.sweeper().sweepBody(w.workers[worker], &sweeps[i])
	}
}

func (sw sweeper) sweepBody(k *worker, s *sweep) {
	if sw.infos[s.body].fast {
		sw.sweepAgainst(k, s, movingTree)
	}
	if sw.sweepAgainst(k, s, staticTree); sw.swings(s.body) {
		s.swing(sw.World, k)
	}
}

func (sw sweeper) sweepAgainst(k *worker, s *sweep, tree int) {
	k.near = sw.trees[tree].Append(k.near[:0], &k.walk, sw.roughPath(s.body, s.shift))
	if sw.screen().defers(s, k.near) {
		return
	}
	first, struck := float32(1), int32(0)
	for _, other := range k.near {
		if other == s.body || sw.channelsBetween(s.body, other)&solid == 0 || !sw.screen().allows(solid, s.body, other) {
			continue
		}
		// Each is swept its whole way, so that the order of near cannot matter.
		if t := sw.timeOfImpact(k, s, other); t < first || t == first && other < struck {
			first, struck = t, other
		}
	}
	if struck == 0 {
		return
	}
	s.shift, s.share = s.shift.Scale(first), s.share*first
	// It goes on with what it struck, unless that is put back to meet it.
	if other := &sw.bodies[struck]; !sw.infos[struck].fast || other.Shift.Length()+other.Turn <= other.SafeShift {
		s.shift = s.shift.AddScaled(other.Shift, 1-first)
	}
}

// timeOfImpact is the share of the step after which a body meets another, or 1.
// Both are taken as they are turned at its end.
func (sw sweeper) timeOfImpact(k *worker, s *sweep, other int32) float32 {
	from, target := sw.pose(s.body), sw.pose(other)
	from.Position = from.Position.Sub(sw.bodies[s.body].Shift)
	target.Position = target.Position.Sub(sw.bodies[other].Shift)
	from = target.Relative(from)
	motion := target.Unturn(s.shift.Sub(sw.bodies[other].Shift))

	shape, first := &sw.shapes[s.body].geom, float32(1)
	if sw.scratch.near.bare(s.body, &sw.shapes[other].geom, from.Position, motion, shape.Reach+shape.Radius) {
		return first
	}
	for part := range shape.PartCount() {
		convex, pose := shape.Part(part, from)
		mover := collide.Mover{Shape: convex, Motion: motion, Part: part, Heart: convex.Thickness / 4, Trail: &k.trail}
		mover.Frame.Set(pose.Position, pose.Rotation)
		k.gate.watch(sw.screen(), &k.Scratch, &mover, s.body, other, target, from)
		if mover.Gate == nil { // which must be asked in one order
			mover.Near = sw.scratch.near.of(s.body)
		}
		if sw.infos[s.body].firstJoint == 0 {
			mover.Shrink(sweepDepth(convex), &k.shrunk)
		} else { // putting it back pulls its joints open, so only its middle is kept out
			k.shrunk = geom.Shape{Radius: mover.Heart, Thickness: mover.Heart}
			mover.Shape = &k.shrunk
		}
		impact, hit := collide.Cast(&sw.shapes[other].geom, &mover, first, func(theirs, ours int32) bool {
			return sw.partsMeet(solid, other, theirs, s.body, ours)
		})
		if s.sunk = s.sunk || mover.Sunk; hit {
			first = impact.Fraction
		}
	}
	return first
}
