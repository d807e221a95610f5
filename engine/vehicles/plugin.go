package vehicles

import (
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/vehicle"
)

// Name is the plugin's, for others to order themselves by.
const Name = "ingot.vehicles"

// Plugin returns the feature, for an engine's Use. It runs after scripts' OnFixedUpdate, just before bodies move.
func Plugin() plugin.Plugin {
	return plugin.Plugin{Name: Name, Before: []string{plugin.RigidBodies}, Components: components(), Subsystem: newSubsystem}
}

type subsystem struct {
	scene     *scene.Scene
	vehicles  *ecs.Query1[Vehicle]
	allWheels *ecs.Query1[Wheel]
	wheels    *ecs.Store[Wheel]
	chassis   *ecs.Store[Vehicle]
	bodies    *ecs.Store[scene.Body]
	colliders *ecs.Store[scene.Collider]

	// The wheels of the vehicle in hand.
	entities []ecs.Entity
	mounts   []vehicle.Wheel
}

func newSubsystem(s *scene.Scene) (plugin.Subsystem, error) {
	w := s.World()
	sub := &subsystem{
		scene: s, vehicles: ecs.NewQuery1(w, ecs.Write[Vehicle]()), allWheels: ecs.NewQuery1(w, ecs.Read[Wheel]()),
		wheels: ecs.StoreOf[Wheel](w), chassis: ecs.StoreOf[Vehicle](w), bodies: ecs.StoreOf[scene.Body](w), colliders: ecs.StoreOf[scene.Collider](w),
	}
	return plugin.Subsystem{Tasks: []plugin.Task{{Phase: plugin.Physics, Modes: plugin.Simulate | plugin.Play, Run: sub.step}}}, nil
}

func (s *subsystem) step(ctx *script.Context) {
	for e := range s.allWheels.All() {
		if !s.chassis.Has(s.scene.World().Parent(e)) {
			s.scene.Warn(e, "it has a Wheel, but its parent has no Vehicle; make it a child of one")
		} else if s.colliders.Has(e) {
			s.scene.Warn(e, "it has a Wheel and a Collider, which drags on the ground; remove the Collider")
		}
	}
	for e, v := range s.vehicles.All() {
		if err := s.drive(e, v, ctx.Delta()); err != nil {
			ctx.Fail(fmt.Errorf("entity %s: Vehicle: %w", s.scene.Describe(e), err))
		}
	}
}

// drive makes the vehicle afresh from its components, so no edit or rollback can leave it stale.
func (s *subsystem) drive(e ecs.Entity, v *Vehicle, dt float32) error {
	if !s.bodies.Has(e) {
		s.scene.Warn(e, "it has a Vehicle but no Body; give it one, and a Collider")
		return nil
	}
	body := s.scene.BodyOf(e)
	if body == 0 {
		return nil // physics says why
	}
	_, _, scale := s.scene.WorldMatrix(e).Decompose()
	if s.gatherWheels(e, scale); len(s.mounts) == 0 {
		s.scene.Warn(e, "it has a Vehicle, but no child has a Wheel")
		return nil
	}
	car, err := vehicle.New(body, s.mounts, v.Options)
	if err != nil {
		return err
	}
	car.Motion = v.State
	for i, wheel := range s.entities {
		car.Wheels[i] = s.wheels.Read(wheel).State
	}
	if err := car.Step(s.scene.Physics(), v.Input, dt); err != nil {
		return err
	}
	v.State = car.Motion
	for i, wheel := range s.entities {
		s.pose(wheel, &car.Wheels[i], scale)
	}
	return nil
}

func (s *subsystem) gatherWheels(e ecs.Entity, scale math32.Vector3) {
	s.entities, s.mounts = s.entities[:0], s.mounts[:0]
	world := s.scene.World()
	for child := world.FirstChild(e); child != ecs.None; child = world.NextSibling(child) {
		if w := s.wheels.Read(child); w != nil && s.scene.Enabled(child) {
			s.entities = append(s.entities, child)
			s.mounts = append(s.mounts, vehicle.Wheel{
				Position: w.Rest.Or(s.scene.Local(child)).Position.Mul(scale),
				Radius:   w.Radius, Steered: w.Steered, Driven: w.Driven, HandBraked: w.HandBraked,
			})
		}
	}
}

func (s *subsystem) pose(e ecs.Entity, state *vehicle.WheelState, scale math32.Vector3) {
	w, posed := s.wheels.Write(e), s.scene.Local(e)
	rest := w.Rest.Or(posed)
	w.Rest, w.State = opt.Of(rest), *state
	posed.Position = rest.Position.Add(math32.Vec3(0, state.Compression/scale.Y, 0))
	posed.Rotation = state.Rotation().Mul(rest.Rotation.OrIdentity())
	if posed != s.scene.Local(e) {
		*scene.Edit[scene.Transform](s.scene, e) = posed
	}
}
