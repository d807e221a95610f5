package rigid

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// following keeps kinematic bodies level with the ancestors that physics moves. A step has to be told where a
// follower goes before it finds where the leader does, so the follower is driven to where the leader's velocity
// would take it, and afterwards put right if the leader met something.
type following struct {
	followers []ecs.Entity          // sorted, so that their order is the same after a restore; some may have ceased to be
	leaders   side.Memo[*record]    // see leaderAbove
	wearers   side.Memo[ecs.Entity] // see wearerOf
	attached  *ecs.Query1[scene.Attachment]
	dt        float32 // of the last step
}

// follows reports whether a body is kinematic and has a parent.
func (r *record) follows() bool {
	return r.nested && r.handle != 0 && !r.recipe.walks && r.recipe.body.Motion == physics.Kinematic
}

// enlist follows each refresh of a body.
func (b *Bodies) enlist(r *record) {
	wearer := ecs.None
	if r.follows() {
		if i, listed := slices.BinarySearch(b.followers, r.entity); !listed {
			b.followers = slices.Insert(b.followers, i, r.entity)
		}
		wearer = b.wearerOf(r.entity)
	} else if r.mount = (mount{}); r.led {
		r.led = false
		if r.recipe.body.Motion == physics.Kinematic && !r.driven {
			b.report(r.entity, cmp.Or(b.physics.SetVelocity(r.handle, r.inPlane(r.velocity)), b.physics.SetSpin(r.handle, r.aboutZ(r.spin))))
			b.see(r)
		}
	}
	if wearer != r.wearer {
		r.wearer = wearer
		b.rehook(r)
	}
}

func (b *Bodies) listFollowers() {
	b.followers = b.followers[:0]
	for _, r := range b.all {
		if r.follows() {
			b.followers = append(b.followers, r.entity)
		}
	}
	slices.Sort(b.followers)
}

// lead drives each follower to where it is expected at the end of the step.
func (b *Bodies) lead(dt float32) {
	b.leaders.Reset()
	b.followers = slices.DeleteFunc(b.followers, func(e ecs.Entity) bool {
		r := b.living(e)
		return r == nil || !r.follows()
	})
	for _, e := range b.followers {
		r, leader := b.records.Get(e), b.leaderAbove(e)
		to := pose{r.pose.Position, r.pose.Rotation}
		if b.remount(r) || r.wearer != ecs.None && leader != nil && leader.teleportedAt == b.steps {
			b.report(e, b.physics.SetPose(r.handle, r.inPlane(to.position), to.rotation))
			r.to = to
		}
		wasLed := r.led
		if r.led = false; leader != nil {
			to, r.led = b.expect(leader, to, dt)
		}
		if r.led || wasLed {
			b.report(e, b.physics.MoveTo(r.handle, r.inPlane(to.position), to.rotation))
			b.see(r)
		}
	}
}

// leaderAbove returns the nearest ancestor that physics moves of its own accord, or nil.
func (b *Bodies) leaderAbove(e ecs.Entity) *record {
	parent := b.world.Parent(e)
	if parent == ecs.None {
		return nil
	}
	if known := b.leaders.Get(parent); known != nil {
		return *known
	}
	r := b.living(parent)
	if r == nil || !r.movesItself() {
		r = b.leaderAbove(parent)
	}
	return *b.leaders.Put(parent, r)
}

func (r *record) movesItself() bool {
	if r.recipe.body.Motion == physics.Kinematic {
		return !r.driven && r.wearer == ecs.None && motion{r.velocity, r.spin} != motion{}
	}
	return r.recipe.walks || r.recipe.body.Motion == physics.Dynamic
}

// expect returns where a pose that is fixed to a leader will be if that keeps its velocity, and whether it has any.
func (b *Bodies) expect(leader *record, p pose, dt float32) (pose, bool) {
	state, _ := b.physics.BodyState(leader.handle)
	if leader.recipe.walks && leader.walk != leader.steppedWalk {
		state.Velocity = b.steered(leader, state.Velocity)
	}
	if !state.Awake || (motion{state.Velocity, state.Spin}) == (motion{}) {
		return p, false
	}
	if rate := state.Spin.Length(); rate > 0 {
		turn := math32.QuatAxisAngle(state.Spin, float32(rate*dt))
		p = pose{state.CenterOfMass.Add(turn.Rotate(p.position.Sub(state.CenterOfMass))), unit(turn.Mul(p.rotation))}
	}
	p.position = p.position.AddScaled(state.Velocity, dt)
	return p, true
}

// steered returns what a character's velocity will be with its new walk. After a slight change, what held it back still does.
func (b *Bodies) steered(r *record, velocity math32.Vector3) math32.Vector3 {
	next := velocity.Add(r.walk.Sub(r.steppedWalk))
	if r.walk.Distance(r.steppedWalk) > r.walk.Length()/2 {
		c, _ := b.physics.CharacterState(r.handle)
		next = c.Walk.Add(c.Thrown).Add(c.Carried).Add(c.Pushed)
	}
	return math32.Vec3(next.X, velocity.Y, next.Z)
}

// settleLed puts right the followers whose leaders were expected to move, even if those then did not.
func (b *Bodies) settleLed() {
	for _, e := range b.followers {
		if r := b.living(e); r != nil && r.led && r.follows() {
			b.bringLevel(r)
		}
	}
}

// bringLevel puts a body where its ancestors have ended a step. A follower is left with the velocity that would have taken it there.
func (b *Bodies) bringLevel(r *record) {
	if !r.follows() {
		b.driveOn(r)
		return
	}
	target := b.placement(r)
	to := pose{target.Position, target.Rotation}
	if was, _ := b.physics.BodyState(r.handle); !to.near(pose{r.atOwnZ(was.Position), was.Rotation}) {
		b.report(r.entity, b.physics.SetPose(r.handle, r.inPlane(to.position), to.rotation))
		now, _ := b.physics.BodyState(r.handle)
		axis, angle := now.Rotation.Mul(was.Rotation.Conjugate()).AxisAngle()
		// Physics refuses only a speed that no step could give, and the body is then better left still.
		_ = b.physics.SetVelocity(r.handle, was.Velocity.AddScaled(now.CenterOfMass.Sub(was.CenterOfMass), 1/b.dt))
		_ = b.physics.SetSpin(r.handle, was.Spin.AddScaled(axis, angle/b.dt))
		r.led = true
		b.see(r)
	}
	r.pose.Position, r.pose.Rotation, r.to, r.driven, r.movedAt = to.position, to.rotation, to, false, 0
}

// near reports whether two poses agree to a fifth of a millimetre, up to a metre from their origins.
func (p pose) near(o pose) bool {
	turn := p.rotation.Mul(o.rotation.Conjugate())
	return p.position.Sub(o.position).LengthSq() <= 1e-8 && math32.Vec3(turn.X, turn.Y, turn.Z).LengthSq() <= 2.5e-9
}
