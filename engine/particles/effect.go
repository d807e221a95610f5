package particles

import (
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/particles/internal/births"
	"github.com/ingot3d/ingot/engine/particles/internal/device"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// tolerance, in seconds, keeps rounding from moving a birth that is due as a frame ends into that frame.
const tolerance = 1e-6

// previewPause is how many seconds a one-shot effect waits, while it is edited, before it plays again.
const previewPause = 0.5

// effect is an entity's emitter at work. It decides when and where particles are born, and needs no GPU.
type effect struct {
	device.System
	entity   ecs.Entity
	settings Emitter           // with its own Bursts, and no curves
	layer    scene.SpriteLayer // zero in 3D
	reach    reach
	bounds   bounds
	broken   bool // until its settings next change
	awake    bool

	begun   bool        // it has had a cycle
	running bool        // it is not Stopped, and has begun a cycle
	clock   float64     // seconds since that began
	owed    float64     // the share of a particle that the rate must add up before the next birth
	placed  births.Pose // of its entity, at the last frame
	idle    float64     // seconds for which it has had nothing to do
}

// configure takes settings that have been checked.
func (fx *effect) configure(e *Emitter, layer scene.SpriteLayer) {
	if e.Local != fx.settings.Local || e.Layer != fx.settings.Layer || fx.broken {
		fx.Births.Clear()
	}
	room := fx.settings.Bursts[:0]
	fx.settings, fx.layer, fx.broken, fx.idle = *e, layer, false, 0
	room = append(room, e.Bursts...)
	fx.settings.Bursts, fx.settings.ColorOverLife, fx.settings.SizeOverLife, fx.settings.SpeedOverLife = room, nil, nil, nil
	fx.running = fx.running && !e.Stopped
	e.describe(&fx.System, layer)
	fx.Emitter.Seed, fx.reach = uint32(fx.entity)^uint32(fx.entity>>32)<<20, reachOf(e, &fx.Emitter)
}

// emitting reports whether its own rate or bursts have more to give.
func (fx *effect) emitting() bool {
	e := &fx.settings
	finished := fx.running && e.Once && fx.clock >= float64(e.duration())
	return !e.Stopped && !finished && (e.rate() > 0 || len(e.Bursts) > 0)
}

// place follows its entity, and returns the pose that births had at the last frame and have now.
func (fx *effect) place(m math32.Matrix4) (from, to births.Pose) {
	d, last := &fx.Emitter, fx.placed
	if fx.placed = fx.poseOf(m); last == (births.Pose{}) || !fx.running {
		last = fx.placed
	}
	d.ToWorld, d.Scale, d.Gravity = math32.Mat4Identity(), 1, fx.settings.Gravity
	if fx.settings.inLayer() {
		d.Gravity.Z, m[2], m[6], m[10], m[14] = 0, 0, 0, 0, 0
	}
	if !fx.settings.Local {
		return last, fx.placed
	}
	d.ToWorld, d.Scale, d.Gravity = m, fx.placed.Magnification(), fx.placed.Undo(d.Gravity)
	return births.Origin(), births.Origin()
}

func (fx *effect) poseOf(m math32.Matrix4) births.Pose {
	pose := births.PoseOf(m)
	if fx.settings.inLayer() {
		pose.Position.Z, pose.Scale.Z = 0, 0
	}
	return pose
}

// advance lets some seconds pass, during which its entity has moved to a matrix.
func (fx *effect) advance(seconds float64, m math32.Matrix4) {
	from, to := fx.place(m)
	if !fx.running && !fx.settings.Stopped {
		fx.start(to)
	}
	fx.Now += seconds
	if fx.Expected = 0; fx.running {
		if fx.emitting() {
			fx.Expected = int(fx.settings.mostAlive())
		}
		fx.emit(fx.clock, fx.clock+seconds, from, to)
		fx.clock += seconds
	}
	if fx.idle += seconds; fx.Births.Len() > 0 || fx.emitting() {
		fx.idle = 0
	}
}

func (fx *effect) start(at births.Pose) {
	warm := fx.settings.Prewarm && !fx.begun
	fx.begun, fx.running, fx.clock, fx.owed = true, true, 0, 0
	if warm {
		fx.emit(-float64(fx.settings.lifetime().Y), 0, at, at)
	}
}

// emit records the births from one reading of its clock up to another, which is now. Each is given
// its own moment and pose, so that the length of frames does not show.
func (fx *effect) emit(start, now float64, from, to births.Pose) {
	e, end := &fx.settings, now
	cycle := float64(e.duration())
	if e.Once {
		end = min(end, cycle)
	}
	if end <= start {
		return
	}
	poseAt := func(clock float64) births.Pose { return from.Lerp(to, float32(max(clock-start, 0)/(now-start))) }

	if rate := e.rate(); rate > 0 {
		count, first := max(math.Ceil(rate*(end-start-tolerance)-fx.owed), 0), start+fx.owed/rate
		if fx.owed += count - rate*(end-start); count > 0 {
			fx.add(births.Batch{Count: int(count), Time: fx.Now - (now - first), Interval: 1 / rate, From: poseAt(first), To: poseAt(first + (count-1)/rate)})
		}
	}
	if len(e.Bursts) == 0 {
		return
	}
	earliest := max(start, now-float64(e.lifetime().Y)) // what is born before that is dead by now
	for n := math.Floor(earliest/cycle) - 1; n*cycle < end; n++ {
		for _, b := range e.Bursts {
			at := n*cycle + float64(b.Time)
			if due := at + tolerance; due >= earliest && due < end && b.Count > 0 {
				fx.add(births.Batch{Count: b.Count, Time: fx.Now - (now - at), From: poseAt(at), To: poseAt(at)})
			}
		}
	}
}

func (fx *effect) add(b births.Batch) {
	if fx.Births.Len() == 0 {
		fx.bounds.reset(&fx.Births)
	}
	b.Lifetime, fx.idle = fx.settings.lifetime(), 0
	fx.Births.Add(b)
	fx.bounds.addBirth(b.From)
	fx.bounds.addBirth(b.To)
}

// burst records particles that a script asked for some seconds ago, at a matrix in the world.
func (fx *effect) burst(count int, ago float64, m math32.Matrix4, atEntity bool) {
	pose := fx.poseOf(m)
	if fx.settings.Local {
		offset := pose.Position.Sub(fx.placed.Position)
		if pose = births.Origin(); !atEntity {
			pose.Position = fx.placed.Undo(offset)
		}
	}
	fx.add(births.Batch{Count: count, Time: fx.Now - ago, From: pose, To: pose})
}

// settle ends a frame.
func (fx *effect) settle(previewing bool) {
	fx.Births.Expire(fx.Now, device.MaxParticles)
	fx.bounds.follow(&fx.Births, fx.reach, fx.Emitter.Gravity)
	if previewing && fx.settings.Once && fx.running && fx.idle >= previewPause {
		fx.running = false
	}
}
