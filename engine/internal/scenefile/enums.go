package scenefile

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// enums are the words that files have for constants. They are part of the format: add, but never change.
var enums = []codec.Enum{
	enum(map[physics.Motion]string{physics.Dynamic: "dynamic", physics.Kinematic: "kinematic", physics.Static: "static"}),
	enum(map[physics.JointKind]string{
		physics.JointFixed: "fixed", physics.JointBall: "ball", physics.JointHinge: "hinge", physics.JointSlider: "slider", physics.JointDistance: "distance",
	}),
	flags(map[physics.Locks]string{
		physics.LockX: "x", physics.LockY: "y", physics.LockZ: "z",
		physics.LockSpinX: "spin-x", physics.LockSpinY: "spin-y", physics.LockSpinZ: "spin-z",
		physics.LockSpin: "spin", physics.LockPlane: "plane",
	}),
	enum(map[scene.Shape]string{
		scene.ShapeFit: "fit", scene.ShapeBox: "box", scene.ShapeSphere: "sphere", scene.ShapeCapsule: "capsule", scene.ShapeCylinder: "cylinder",
		scene.ShapeMesh: "mesh", scene.ShapeHeightField: "height-field",
	}),
	enum(map[render.ToneMap]string{render.ToneMapNeutral: "neutral", render.ToneMapNone: "none", render.ToneMapACES: "aces"}),
	enum(map[asset.Filter]string{asset.FilterLinear: "linear", asset.FilterNearest: "nearest"}),
	enum(map[asset.Wrap]string{asset.WrapRepeat: "repeat", asset.WrapClamp: "clamp", asset.WrapMirror: "mirror"}),
	enum(map[text.Align]string{
		text.AlignStart: "start", text.AlignEnd: "end", text.AlignLeft: "left", text.AlignCenter: "center", text.AlignRight: "right",
	}),
	enum(map[text.Direction]string{text.AutoDirection: "auto", text.LeftToRight: "left-to-right", text.RightToLeft: "right-to-left"}),
}

func enum[T ~uint8](names map[T]string) codec.Enum {
	e := codec.Enum{Type: reflect.TypeFor[T]()}
	for value, name := range names {
		e.Names = append(e.Names, codec.Name{Text: name, Value: uint64(value)})
	}
	slices.SortFunc(e.Names, func(a, b codec.Name) int { return cmp.Compare(a.Value, b.Value) })
	return e
}

func flags[T ~uint8](names map[T]string) codec.Enum {
	e := enum(names)
	e.Flags = true
	return e
}
