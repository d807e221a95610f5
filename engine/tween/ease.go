package tween

import (
	"strings"

	"github.com/ingot3d/ingot/math32"
)

// Ease names an easing function: one of Robert Penner's, as easings.net draws them. Files store the word.
type Ease string

// The easings. In starts slowly, Out ends slowly, and InOut does both. Back and Elastic overshoot.
const (
	Linear Ease = ""

	InSine       Ease = "in-sine"
	OutSine      Ease = "out-sine"
	InOutSine    Ease = "in-out-sine"
	InQuad       Ease = "in-quad"
	OutQuad      Ease = "out-quad"
	InOutQuad    Ease = "in-out-quad"
	InCubic      Ease = "in-cubic"
	OutCubic     Ease = "out-cubic"
	InOutCubic   Ease = "in-out-cubic"
	InQuart      Ease = "in-quart"
	OutQuart     Ease = "out-quart"
	InOutQuart   Ease = "in-out-quart"
	InQuint      Ease = "in-quint"
	OutQuint     Ease = "out-quint"
	InOutQuint   Ease = "in-out-quint"
	InExpo       Ease = "in-expo"
	OutExpo      Ease = "out-expo"
	InOutExpo    Ease = "in-out-expo"
	InCirc       Ease = "in-circ"
	OutCirc      Ease = "out-circ"
	InOutCirc    Ease = "in-out-circ"
	InBack       Ease = "in-back"
	OutBack      Ease = "out-back"
	InOutBack    Ease = "in-out-back"
	InElastic    Ease = "in-elastic"
	OutElastic   Ease = "out-elastic"
	InOutElastic Ease = "in-out-elastic"
	InBounce     Ease = "in-bounce"
	OutBounce    Ease = "out-bounce"
	InOutBounce  Ease = "in-out-bounce"
)

// At returns how far a value has gone at t, which is held between 0 and 1. It is exactly 0
// and 1 at the ends, and has the same bits on every processor. An Ease that is not Valid is linear.
func (e Ease) At(t float32) float32 {
	switch in, side := e.parse(); {
	case !(t > 0):
		return 0
	case t >= 1:
		return 1
	case in == nil:
		return t
	case side == "in":
		return in(t)
	case side == "out":
		return 1 - in(1-t)
	case t < 0.5:
		return float32(in(2*t) * 0.5)
	default:
		return 1 - float32(in(2*(1-t))*0.5)
	}
}

// Valid reports whether e is one of the constants, or the word "linear".
func (e Ease) Valid() bool {
	in, _ := e.parse()
	return in != nil || e == Linear || e == "linear"
}

// parse returns the curve of e's family that starts slowly, or nil if there is none.
func (e Ease) parse() (in func(float32) float32, side string) {
	dash := strings.LastIndexByte(string(e), '-')
	side = string(e[:max(dash, 0)])
	if side != "in" && side != "out" && side != "in-out" {
		return nil, side
	}
	switch family := e[dash+1:]; family {
	case "sine":
		in = func(t float32) float32 { return 1 - math32.Cos(t*(math32.Pi/2)) }
	case "quad":
		in = func(t float32) float32 { return t * t }
	case "cubic":
		in = func(t float32) float32 { return t * t * t }
	case "quart":
		in = func(t float32) float32 { return t * t * t * t }
	case "quint":
		in = func(t float32) float32 { return t * t * t * t * t }
	case "expo":
		in = growth
	case "circ":
		in = func(t float32) float32 { return 1 - math32.Sqrt(1-float32(t*t)) }
	case "back":
		if in = func(t float32) float32 { return back(t, 1.70158) }; side == "in-out" {
			in = func(t float32) float32 { return back(t, 1.70158*1.525) }
		}
	case "elastic":
		if in = func(t float32) float32 { return elastic(t, 0.3) }; side == "in-out" {
			in = func(t float32) float32 { return elastic(t, 0.45) }
		}
	case "bounce":
		in = func(t float32) float32 { return 1 - bounce(1-t) }
	}
	return in, side
}

func growth(t float32) float32 { return math32.Exp2(10 * (t - 1)) }

func back(t, overshoot float32) float32 { return t * t * (float32((overshoot+1)*t) - overshoot) }

func elastic(t, period float32) float32 { return growth(t) * math32.Cos((t-1)/period*(2*math32.Pi)) }

// bounce is a fall and three rebounds, each a parabola.
func bounce(t float32) float32 {
	x, top := float32(2.75*t), float32(0)
	switch {
	case x >= 2.5:
		x, top = x-2.625, 0.984375
	case x >= 2:
		x, top = x-2.25, 0.9375
	case x >= 1:
		x, top = x-1.5, 0.75
	}
	return top + float32(x*x)
}
