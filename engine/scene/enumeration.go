package scene

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Enumeration is one of the engine's integer types whose values have names, such as [Shape].
type Enumeration struct {
	Type      reflect.Type
	Constants []Constant // in order of value
	Flags     bool       // they are bits, to be combined
}

// Constant is a value of an [Enumeration].
type Constant struct {
	Name  string // such as "Height field"
	Value uint64
}

// Enumerations returns those that built-in components use. Files have the names in lower case, with hyphens for spaces.
func Enumerations() []Enumeration {
	return []Enumeration{ // part of the format: add, but never change
		enum(map[physics.Motion]string{physics.Dynamic: "Dynamic", physics.Kinematic: "Kinematic", physics.Static: "Static"}),
		enum(map[physics.JointKind]string{
			physics.JointFixed: "Fixed", physics.JointBall: "Ball", physics.JointHinge: "Hinge", physics.JointSlider: "Slider", physics.JointDistance: "Distance",
			physics.JointSixAxis: "Six axis",
		}),
		enum(map[physics.AxisMode]string{physics.AxisLocked: "Locked", physics.AxisLimited: "Limited", physics.AxisFree: "Free"}),
		flags(map[physics.Locks]string{
			physics.LockX: "X", physics.LockY: "Y", physics.LockZ: "Z",
			physics.LockSpinX: "Spin X", physics.LockSpinY: "Spin Y", physics.LockSpinZ: "Spin Z",
			physics.LockSpin: "Spin", physics.LockPlane: "Plane",
		}),
		enum(map[Shape]string{
			ShapeFit: "Fit", ShapeBox: "Box", ShapeSphere: "Sphere", ShapeCapsule: "Capsule", ShapeCylinder: "Cylinder",
			ShapeMesh: "Mesh", ShapeHeightField: "Height field", ShapeDecomposed: "Decomposed", ShapePolygon: "Polygon", ShapeChain: "Chain",
		}),
		enum(map[render.ToneMap]string{render.ToneMapNeutral: "Neutral", render.ToneMapNone: "None", render.ToneMapACES: "ACES"}),
		enum(map[asset.Filter]string{asset.FilterLinear: "Linear", asset.FilterNearest: "Nearest"}),
		enum(map[asset.Wrap]string{asset.WrapRepeat: "Repeat", asset.WrapClamp: "Clamp", asset.WrapMirror: "Mirror"}),
		enum(map[text.Align]string{
			text.AlignStart: "Start", text.AlignEnd: "End", text.AlignLeft: "Left", text.AlignCenter: "Center", text.AlignRight: "Right",
		}),
		enum(map[text.Direction]string{text.AutoDirection: "Auto", text.LeftToRight: "Left to right", text.RightToLeft: "Right to left"}),
	}
}

func enum[T ~uint8](names map[T]string) Enumeration {
	e := Enumeration{Type: reflect.TypeFor[T]()}
	for value, name := range names {
		e.Constants = append(e.Constants, Constant{name, uint64(value)})
	}
	slices.SortFunc(e.Constants, func(a, b Constant) int { return cmp.Compare(a.Value, b.Value) })
	return e
}

func flags[T ~uint8](names map[T]string) Enumeration {
	e := enum(names)
	e.Flags = true
	return e
}
