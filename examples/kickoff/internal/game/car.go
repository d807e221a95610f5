package game

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/vehicles"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/vehicle"
)

const (
	wheelRadius = 0.45
	rideHeight  = 0.65
	thrust      = 14 // of the boost, in m/s²
	boostSpeed  = 28 // m/s
)

// Car is driven by its owner, wherever they are, or by a bot.
type Car struct {
	Seat  int // whose spot it kicks off from
	Bot   bool
	Flame ecs.Entity

	Upset   int // steps for which it has been off its wheels
	Stuck   int // steps for which a bot has got nowhere
	Backing int // steps for which it will reverse
}

// controls are what a driver does in a step.
type controls struct {
	pedal, steer     float32
	boost, handBrake bool
}

// Kit is the models of a car.
type Kit struct{ Shell, Trim, Wheel, Arrow library.Model }

func makeKit(w *workshop) Kit {
	const white, dark, glass = 0xffffff, 0x202228, 0x0e1622
	var shell, trim, wheel, arrow shape
	shell.wedge(vec(0, -0.05, 0), vec(1.5, 0.5, 3.2), vec(0.1, 0.55, 0.1), white)
	shell.box(vec(0, 0.65, 0.35), vec(1.06, 0.05, 0.86), white)
	shell.box(vec(0, 0.72, 1.5), vec(1.9, 0.06, 0.42), white)
	trim.wedge(vec(0, 0.42, 0.2), vec(1.24, 0.44, 1.7), vec(0.12, 0.6, 0.3), glass)
	trim.box(vec(0, 0.66, 0.35), vec(0.3, 0.05, 0.88), white)
	trim.box(vec(0, -0.28, 0), vec(1.56, 0.16, 3.3), dark)
	trim.box(vec(0, -0.05, 1.6), vec(0.4, 0.26, 0.2), dark)
	for _, side := range []float32{-1, 1} {
		trim.box(vec(0.5*side, 0.45, 1.42), vec(0.06, 0.52, 0.2), dark)
		trim.box(vec(0.5*side, 0.05, 1.54), vec(0.32, 0.12, 0.1), 0xff2020)
		trim.box(vec(0.46*side, -0.1, -1.36), vec(0.3, 0.12, 0.2), 0xfff6d8)
	}
	wheel.drum(wheelRadius, 0.38, 0x17171a)
	wheel.drum(0.28, 0.4, 0x50545c)
	wheel.box(vec(0, 0, 0), vec(0.43, 0.54, 0.1), white)
	wheel.box(vec(0, 0, 0), vec(0.43, 0.1, 0.54), white)
	arrow.face(white, vec(0, 0, -3.5), vec(-0.4, 0, -2.8), vec(0.4, 0, -2.8))
	return Kit{w.model(&shell, 0.3), w.model(&trim, 0.35), w.model(&wheel, 0.8), w.model(&arrow, 1)}
}

func spawnPlayer(ctx *script.Context, seat int) ecs.Entity {
	m := matchOf(ctx.Scene())
	return spawnCar(ctx, &m, Car{Seat: seat})
}

func spawnCar(ctx *script.Context, m *Match, c Car) ecs.Entity {
	s, color := ctx.Scene(), teamColors[c.Seat%2]
	c.Flame = s.Spawn(scene.Transform{Position: vec(0, -0.05, 1.7), Rotation: math32.QuatEuler(math32.Pi/2, 0, 0)}, particles.Emitter{
		Stopped: true, Rate: opt.Float(260), Spread: opt.Float(0.25), Shading: particles.Additive, Brightness: 4, Noise: 0.6,
		Lifetime: particles.Between(0.12, 0.3), Speed: opt.Of(particles.Between(2, 5)), Size: particles.Between(0.35, 0.6),
		Color: opt.Of(color.Alpha(1)), SizeOverLife: []particles.Key{{At: 0, Value: 1}, {At: 1, Value: 0.2}},
	})
	car := s.Spawn(spot(c.Seat), c, scene.Body{Mass: 800, AngularDamping: 1},
		scene.Collider{Shape: scene.ShapeBox, Size: vec(2, 0.7, 3.3), Offset: vec(0, 0.05, 0), Surface: physics.Surface{Friction: opt.Float(0.1)}},
		vehicles.Vehicle{Options: vehicle.Options{TopSpeed: 24, DriveTorque: opt.Float(6000), BrakeTorque: opt.Float(9000), Friction: opt.Float(9), MaxSteer: opt.Float(0.65), SteerTime: opt.Float(0.12), RollCenter: opt.Float(1)}},
		scene.Model{Asset: m.Kit.Shell, Tint: opt.Of(color.Alpha(1))},
		scene.SoundSource{Sound: m.Sounds.Motor, Playing: true, Loop: true, Spatial: true, MinDistance: 8})
	attach := func(e ecs.Entity) { ctx.Fail(s.World().SetParent(e, car)) }
	attach(c.Flame)
	attach(s.Spawn(scene.Model{Asset: m.Kit.Trim}))
	attach(s.Spawn(Pointer{}, scene.Model{Asset: m.Kit.Arrow, Glow: math32.RGB(0.8, 0.8, 0.6), Hidden: true, NoShadow: true}))
	for _, at := range [][2]float32{{-0.88, -1.05}, {0.88, -1.05}, {-0.88, 1.05}, {0.88, 1.05}} {
		attach(s.Spawn(scene.At(at[0], wheelRadius-rideHeight, at[1]), vehicles.Wheel{Radius: wheelRadius}, scene.Model{Asset: m.Kit.Wheel}))
	}
	return car
}

// OnFixedUpdate works the controls. The input is that of the car's owner.
func (c *Car) OnFixedUpdate(ctx *script.Context) {
	s, car := ctx.Scene(), script.Edit[vehicles.Vehicle](ctx)
	m, place, speed := matchOf(s), s.Local(ctx.Entity()), car.State.Speed
	var do controls
	switch in := ctx.Input(); {
	case m.Phase == Countdown:
		c.Stuck, c.Backing = 0, 0
	case !c.Bot:
		do = controls{in.ActionAxis("back", "forward"), in.ActionAxis("left", "right"), in.Action("boost").Held, in.Action("handbrake").Held}
	case m.Phase == Playing:
		do = c.think(ctx, place, speed, m.Ball)
	}

	car.Input = vehicle.Input{Throttle: do.pedal, Steer: do.steer}
	switch {
	case do.pedal*speed < 0 && math32.Abs(speed) > 1: // the pedal against the motion brakes, then reverses
		car.Input.Throttle, car.Input.Brake = 0, math32.Abs(do.pedal)
	case do.pedal == 0 && !do.boost:
		car.Input.Brake = 0.2
	}
	if do.handBrake {
		car.Input.HandBrake = 1
	}
	if do.boost && speed < boostSpeed {
		body := script.Edit[scene.Body](ctx)
		body.Velocity = body.Velocity.AddScaled(place.Forward(), thrust*ctx.Delta())
	}
	if flame, _ := scene.Get[particles.Emitter](s, c.Flame); flame.Stopped == do.boost {
		scene.Edit[particles.Emitter](s, c.Flame).Stopped = !do.boost
	}
	script.Edit[scene.SoundSource](ctx).Pitch = (12 + math32.Abs(speed)) / 14
	c.right(ctx, place)
}

// right puts the car back on its wheels, after a second on its side or its roof.
func (c *Car) right(ctx *script.Context, place scene.Transform) {
	if c.Upset++; place.Rotation.Rotate(vec(0, 1, 0)).Y > 0.5 {
		c.Upset = 0
	} else if c.Upset > second {
		ahead := place.Forward()
		put(ctx.Scene(), ctx.Entity(), scene.Transform{Position: place.Position.Add(vec(0, 1, 0)), Rotation: math32.QuatEuler(0, math32.Atan2(-ahead.X, -ahead.Z), 0)})
	}
}
