package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Listen says which events a body wants. A pair is reported if either body listens.
type Listen uint8

// What a body can listen to.
const (
	ListenTouch Listen = 1 << iota // Enter and Exit
	ListenStay                     // Stay as well as those
)

func (l Listen) check() error {
	if l > ListenTouch|ListenStay {
		return invalid("Listen has a bit that is neither ListenTouch nor ListenStay")
	}
	return nil
}

// SetListen changes which events a body wants. Starting to listen to a pair that
// touches gives an Enter in the next step, and ceasing to gives an Exit.
func (w *World) SetListen(b Body, listen Listen) error {
	if err := cmp.Or(w.checkBody(b), listen.check()); err != nil {
		return err
	}
	w.infos[b.index()].listen = listen
	for id := range w.pairsOf(b.index()) {
		w.watcher().watchIfHeard(id)
	}
	return nil
}

// hearSensor has a body that has become a sensor listen, if it does not, since that is all that a sensor is for.
func (w *World) hearSensor(body int32, before channels) {
	if info := &w.infos[body]; info.listen == 0 && (info.channels&^before)&sensing != 0 {
		info.listen = ListenTouch
	}
}

// ContactKind is what happened to a pair of bodies in a step.
type ContactKind uint8

// Each Enter is followed by exactly one Exit, whatever ends the contact. Falling asleep does not.
const (
	Enter ContactKind = iota + 1 // they began to touch
	Stay                         // they still touch, and one of them is awake
	Exit                         // they ceased to touch
)

func (k ContactKind) String() string {
	if k < Enter || k > Exit {
		return "no contact"
	}
	return [...]string{"Enter", "Stay", "Exit"}[k-Enter]
}

// Contact is an event between two bodies. However many of their parts touch,
// they have one solid contact, and one for their sensors.
type Contact struct {
	Kind   ContactKind
	Sensor bool
	// A and B are in the same order in every event of a pair. In an Exit either
	// may have been removed.
	A, B         Body
	UserA, UserB uint64

	// The rest is zero in an Exit, and for a sensor all but the parts are.
	// Where bodies touch in several places it is the hardest pressed.
	PartA, PartB int            // the index of a compound's part or a mesh's triangle
	Normal       math32.Vector3 // from A to B
	Gap          float32        // the least over all places; negative where they overlap
	Impulse      float32        // that kept the bodies apart in this step, over all places, in N·s
	Speed        float32        // in an Enter, at which they approached along the normal before they met, in m/s

	points [wide.MaxPoints]vec
	count  int
}

// Points returns up to four points of the contact, in the world.
func (c *Contact) Points() []math32.Vector3 { return c.points[:c.count] }

// Other returns the body of the contact that is not b.
func (c *Contact) Other(b Body) Body {
	if c.A == b {
		return c.B
	}
	return c.A
}

// Contacts returns the events of the last step, ordered by body. The slice is
// good until the next Step or Restore, even if bodies are changed meanwhile.
func (w *World) Contacts() []Contact { return w.report.contacts }
