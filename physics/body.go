package physics

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Body names a body of one [World]. The zero Body is none. It stays valid when a
// snapshot that has the body is restored, and never names a later body.
type Body uint64

func pack(index int32, generation uint32) uint64 {
	return uint64(generation)<<32 | uint64(uint32(index))
}

func (b Body) index() int32       { return int32(b) }
func (b Body) generation() uint32 { return uint32(b >> 32) }

func (b Body) String() string { return fmt.Sprintf("body %d.%d", b.index(), b.generation()) }

// Motion says what moves a body.
type Motion uint8

// The kinds of motion.
const (
	Dynamic   Motion = iota // forces, contacts and joints
	Kinematic               // only its velocity, or MoveTo; it pushes dynamic bodies
	Static                  // nothing
)

func (m Motion) String() string {
	if m > Static {
		return fmt.Sprintf("motion %d", uint8(m))
	}
	return [...]string{"dynamic", "kinematic", "static"}[m]
}

// BodyOptions describes a new body. Only Shape is needed.
type BodyOptions struct {
	Shape    *Shape
	Motion   Motion
	Position math32.Vector3 // of the shape's origin
	Rotation math32.Quaternion
	Velocity math32.Vector3 // of the centre of mass
	Spin     math32.Vector3 // radians a second about each world axis

	Density float32        // in kg/m³; zero means 1000
	Mass    float32        // in kg; zero means Density times the shape's volume
	Inertia math32.Matrix3 // about the centre of mass, in the body's frame; zero means the shape's

	Surface Surface
	Filter  Filter
	Sensor  bool // it reports overlaps and stops nothing
	// Fast keeps a dynamic body from passing through other moving bodies. None
	// passes through static ones in any case.
	Fast bool
	// OneWay makes it a platform that is solid only from that direction, in its own frame. See [World.SetOneWay].
	OneWay math32.Vector3
	Hooked bool // each [Hook] is asked about it

	LinearDamping, AngularDamping float32            // the share of its speed lost in a second, while that is small
	GravityScale                  opt.Value[float32] // 1 unless set
	Locks                         Locks

	// Listen is taken as ListenTouch if it is zero and the body or a part of it is
	// a sensor. [World.SetListen] silences one.
	Listen Listen
	User   uint64 // comes back with moves, contacts and hits
}

// bodyInfo is the part of a body that kernels do not use.
type bodyInfo struct {
	anyPart    filter // the union over its parts
	firstPair  edge
	firstJoint edge
	motion     Motion
	channels   channels
	listen     Listen
	locks      Locks
	alive      bool
	disabled   bool
	sensor     bool
	fast       bool
	hooked     bool
	runs       bool // some part of it is a belt
	moved      bool // it is in the list of that name
	strain     strain
	generation uint32
	soleBearer int32 // the only body that bore it when it was last looked at, or 0
	drive      int32 // its index in drives, plus 1
	character  int32 // its index among the characters, plus 1
	gate       int32 // its index among the gates, plus 1
	user       uint64

	surface surface
	filter  filter
	mass    mass
}

func (o *BodyOptions) check() error {
	if err := checkShape(o.Shape); err != nil {
		return err
	}
	if o.Motion == Static && (o.Velocity != vec{} || o.Spin != vec{}) {
		return invalid("a static body cannot have a velocity or spin")
	}
	return firstError(
		checkSensor(o.Sensor, o.Shape), checkMotion(o.Motion, o.Shape), checkPose(o.Position, o.Rotation),
		checkVector("Velocity", o.Velocity, maxRate), checkVector("Spin", o.Spin, maxRate),
		checkDamping(o.LinearDamping, o.AngularDamping), checkGravityScale(o.GravityScale.Or(1)),
		o.Surface.check(), o.Locks.check(), o.Listen.check(), checkOneWay(o.OneWay),
	)
}

func checkSensor(sensor bool, shape *Shape) error {
	if sensor && shape.geom.Kind == geom.Mesh {
		return invalid("a mesh or height field has no inside, so it cannot be a sensor")
	}
	return nil
}

func checkMotion(motion Motion, shape *Shape) error {
	switch {
	case motion > Static:
		return invalid("Motion must be Dynamic, Kinematic or Static")
	case motion == Dynamic && shape.geom.Kind == geom.Mesh:
		return invalid("a mesh or height field cannot be dynamic: make the body Static or Kinematic, or use hulls, as from decompose.NewShape")
	}
	return nil
}

// AddBody adds a body, awake.
func (w *World) AddBody(options BodyOptions) (Body, error) {
	if err := firstError(w.checkMade(), options.check()); err != nil {
		return 0, err
	}
	mass, err := massOf(&options)
	if err != nil {
		return 0, err
	}
	if n := len(w.bodies); n == cap(w.bodies) && len(w.freeBodies) == 0 { // append alone would copy them all five times over
		w.reserveBodies(n + min(3*n, n/2+1<<15)) // room that is never used is never resident
	}
	i := allocate(&w.infos, &w.freeBodies)
	if int(i) == len(w.bodies) {
		w.bodies, w.shapes = append(w.bodies, wide.Body{}), append(w.shapes, nil)
		w.graph.Grow(len(w.bodies))
	}
	pose := options.Shape.centered(options.Position, options.Rotation)
	w.bodies[i] = wide.Body{
		Center: pose.Position, Rotation: pose.Rotation, GravityScale: options.GravityScale.Or(1),
		LinearDamping: options.LinearDamping, AngularDamping: options.AngularDamping,
	}
	w.infos[i] = bodyInfo{
		motion: options.Motion, listen: options.Listen, locks: options.Locks, sensor: options.Sensor, fast: options.Fast,
		alive: true, moved: w.infos[i].moved, generation: w.infos[i].generation + 1, user: options.User,
		surface: options.Surface.resolve(), filter: options.Filter.resolve(), mass: mass,
	}
	w.shapes[i] = options.Shape
	w.setGate(i, options.Hooked, options.OneWay)
	w.derive(i)
	w.hearSensor(i, 0)
	w.setVelocities(i, options.Velocity, options.Spin)
	w.broadPhase().plant(i)
	w.sleeper().wake(i)
	return w.handle(i), nil
}

// derive fills in what follows from a body's shape and settings.
func (w *World) derive(i int32) {
	b, shape := &w.bodies[i], &w.shapes[i].geom
	b.BoxCenter, b.BoxHalf, b.Radius, b.Reach = shape.Middle, shape.Half, shape.Radius, shape.Reach
	w.hasMesh = w.hasMesh || shape.MeshTree() != nil
	w.summarize(i)
	w.revise(i)
	w.noteBelt(i)
	b.SafeShift = math32.MaxFloat32
	if w.infos[i].motion != Static {
		b.SafeShift = shape.Thickness / 2
	}
	w.weigher().weigh(i)
}

// RemoveBody removes a body and its joints, and wakes what rested on it. Its
// contacts end in the next step.
func (w *World) RemoveBody(b Body) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	i, info := b.index(), &w.infos[b.index()]
	w.reporter().keepMove(i)
	w.revise(i)
	w.sleeper().wakeAround(i)
	free := len(w.freeJoints)
	for info.firstJoint != 0 {
		w.jointTable().removeJoint(info.firstJoint.id())
	}
	slices.Sort(w.freeJoints[free:]) // the order of a body's joints is not stored
	w.withdraw(i)
	w.controllers.remove(w, i)
	w.dropGate(i)
	w.gates.forget(i)
	*info = bodyInfo{generation: info.generation, moved: info.moved, motion: Static}
	w.bodies[i], w.shapes[i] = wide.Body{}, nil
	w.freeBodies = append(w.freeBodies, i)
	return nil
}

// Alive reports whether a body is in the world.
func (w *World) Alive(b Body) bool {
	return uint(b.index()) < uint(len(w.infos)) && w.infos[b.index()].alive && w.infos[b.index()].generation == b.generation()
}

func (w *World) checkBody(b Body) error {
	if w.Alive(b) {
		return w.hooks.checkIdle()
	}
	return w.missing(b)
}

func (s *state) handle(i int32) Body { return Body(pack(i, s.infos[i].generation)) }

// pose is that of the centre of mass.
func (s *state) pose(i int32) geom.Pose {
	return geom.Pose{Position: s.bodies[i].Center, Rotation: s.bodies[i].Rotation}
}

// origin is where the origin of a body's shape is.
func (s *state) origin(i int32) vec {
	if center := s.shapes[i].geom.Center; center != (vec{}) {
		return s.pose(i).Apply(center.Neg())
	}
	return s.bodies[i].Center
}
