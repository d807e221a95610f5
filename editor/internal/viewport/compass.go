package viewport

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

const compassArm, compassKnob = 28, 8.5 // points

// knob is one end of an axis on the compass, in the viewport's top right corner.
type knob struct {
	axis  int
	way   vec3
	at    vec2
	depth float32
}

// compass returns its middle, and its knobs from the farthest to the nearest.
func (v *View) compass() (middle vec2, knobs [6]knob) {
	l, point := v.lens(), v.point()
	middle = math32.Vec2(l.size.X-50*point, 50*point)
	for i, way := range [...]vec3{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}} {
		knobs[i] = knob{i % 3, way, middle.AddScaled(math32.Vec2(way.Dot(l.right), -way.Dot(l.up)), compassArm*point), way.Dot(l.forward)}
	}
	slices.SortFunc(knobs[:], func(a, b knob) int { return cmp.Compare(b.depth, a.depth) })
	return middle, knobs
}

// clickCompass looks from the knob under the cursor, or from its opposite if it already does.
func (v *View) clickCompass() bool {
	_, knobs := v.compass()
	for _, k := range slices.Backward(knobs[:]) {
		if k.at.Distance(v.in.Cursor) <= compassKnob*v.point() {
			if k.depth < -0.9999 {
				k.way = k.way.Neg()
			}
			if v.eye.yaw, v.eye.pitch = 0, -k.way.Y*math.Pi/2; k.axis != 1 {
				v.eye.yaw = math32.Atan2(k.way.X, k.way.Z)
			}
			return true
		}
	}
	return false
}

func (v *View) drawCompass() {
	c := &v.canvas
	middle, knobs := v.compass()
	for _, k := range knobs {
		tint := axisInks[k.axis]
		if k.way.MaxComponent() > 0 {
			c.line(middle, k.at, 2, tint)
			c.fill(c.circle(k.at, compassKnob), tint)
			drawLetter(c, k.axis, k.at)
		} else {
			c.fill(c.circle(k.at, compassKnob-2.5), faded(ink, 0.45))
			c.stroke(c.circle(k.at, compassKnob-2.5), true, 1.5, faded(tint, 0.85))
		}
		if v.in.Hovered && v.gesture == idle && k.at.Distance(v.in.Cursor) <= compassKnob*c.point {
			c.stroke(c.circle(k.at, compassKnob), true, 1.5, white)
		}
	}
}

// letters holds the strokes of X, Y and Z, each from one point to another.
var letters = [3][][4]float32{
	{{-3, -4, 3, 4}, {3, -4, -3, 4}},
	{{-3.2, -4, 0, 0.5}, {3.2, -4, 0, 0.5}, {0, 0, 0, 4.2}},
	{{-3, -3.5, 3, -3.5}, {2.7, -3.5, -2.7, 3.5}, {-3, 3.5, 3, 3.5}},
}

func drawLetter(c *canvas, axis int, at vec2) {
	for _, s := range letters[axis] {
		c.stroke(c.figure(at, s[:]...), false, 1.5, ink)
	}
}
