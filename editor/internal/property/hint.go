package property

import (
	"math"
	"reflect"

	"github.com/ingot3d/ingot/editor/internal/deep"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// Hint is what is known of a field beyond its type.
type Hint struct {
	Min, Max  float64 // where a drag stops, if Min is below Max; a typed value may go further
	Degrees   bool    // it holds radians, and is shown in degrees, as are Min and Max
	Multiline bool
	ZeroWord  string // what to show for 0, where that stands for no one number

	zeroMeans, unsetMeans any // values of the field's type, or nil
}

// Bounded reports whether a slider suits the field.
func (h Hint) Bounded() bool {
	return h.Min < h.Max && h.Min > -math.MaxFloat32 && h.Max < math.MaxFloat32
}

func (h Hint) inherited() Hint {
	h.zeroMeans, h.unsetMeans = nil, nil
	return h
}

func (h Hint) effective(v reflect.Value) reflect.Value {
	if h.zeroMeans != nil && v.IsZero() {
		return deep.Copy(reflect.ValueOf(h.zeroMeans).Convert(v.Type()), nil)
	}
	return v
}

func (h Hint) zero(means any) Hint  { h.zeroMeans = means; return h }
func (h Hint) unset(means any) Hint { h.unsetMeans = means; return h }

var (
	free      = Hint{}
	positive  = Hint{Max: math.MaxFloat32}
	share     = Hint{Max: 1}
	automatic = Hint{Max: math.MaxFloat32, ZeroWord: "Automatic"}
	unlimited = Hint{Max: math.MaxFloat32, ZeroWord: "No limit"}
	ones      = math32.Vec3(1, 1, 1)
	tint      = free.unset(math32.RGBA(1, 1, 1, 1))
	white     = free.unset(math32.RGB(1, 1, 1))
	middle    = free.unset(math32.Vec2(0.5, 0.5))
)

func angle(most float64) Hint { return Hint{Max: most, Degrees: true} }

// hints has what the doc comments of the engine's components say.
var hints = map[reflect.Type]map[string]Hint{
	reflect.TypeFor[scene.Transform](): {"Scale": free.zero(ones)},
	reflect.TypeFor[scene.Model]():     {"Tint": tint},
	reflect.TypeFor[scene.Body](): {
		"Density": positive.zero(1000), "Mass": automatic, "LinearDamping": positive, "AngularDamping": positive, "GravityScale": free.unset(1),
	},
	reflect.TypeFor[scene.Collider](): {"Size": positive.zero(ones), "Radius": positive.zero(0.5), "Height": automatic},
	reflect.TypeFor[scene.Character](): {
		"Radius": positive.zero(0.3), "Height": positive.zero(1.8), "MaxSlope": angle(90).unset(math.Pi / 4), "StepHeight": positive.unset(0.3),
		"Mass": positive.unset(70), "Strength": positive.unset(500), "GravityScale": free.unset(1),
	},
	reflect.TypeFor[scene.Joint](): {
		"Axis": free.zero(math32.Vec3(1, 0, 0)), "Length": positive, "Cone": angle(180), "BreakForce": unlimited, "BreakTorque": unlimited,
	},
	reflect.TypeFor[physics.Surface](): {"Friction": positive.unset(0.6), "Restitution": share, "RollingResistance": positive},
	reflect.TypeFor[physics.Filter]():  {"Layers": free.zero(1), "Mask": free.unset(^physics.Layers(0))},
	reflect.TypeFor[physics.Motor]():   {"MaxForce": positive},
	reflect.TypeFor[physics.Spring]():  {"Hertz": positive, "Damping": positive, "Mass": automatic},
	reflect.TypeFor[scene.Camera](): {
		"FieldOfView": Hint{Min: 1, Max: 179, Degrees: true}.zero(math.Pi / 3), "Height": positive, "Near": positive.zero(0.1), "Far": positive.zero(1000),
	},
	reflect.TypeFor[scene.Camera2D](): {"Zoom": positive.zero(1), "PixelsPerUnit": positive.zero(1)},
	reflect.TypeFor[scene.Sun](): {
		"Color": free.unset(math32.RGB(1, 0.95, 0.86)), "Intensity": positive.unset(3),
		"ShadowDistance": positive.zero(30), "ShadowResolution": free.zero(2048),
	},
	reflect.TypeFor[scene.PointLight](): {"Color": white, "Intensity": positive.unset(10), "Range": positive.zero(10)},
	reflect.TypeFor[scene.SpotLight](): {
		"Color": white, "Intensity": positive.unset(10), "Range": positive.zero(10),
		"InnerAngle": angle(90), "OuterAngle": Hint{Min: 1, Max: 90, Degrees: true}.zero(math.Pi / 4),
	},
	reflect.TypeFor[scene.Environment](): {
		"Sky": free.unset(math32.RGB(0.36, 0.44, 0.58)), "Ground": free.unset(math32.RGB(0.22, 0.19, 0.16)),
		"Background": free.unset(math32.RGB(0.48, 0.62, 0.82)), "MapIntensity": positive.unset(1), "MapRotation": {Degrees: true},
		"Fog": positive, "Bloom": share, "Exposure": positive.zero(1),
	},
	reflect.TypeFor[scene.SoundSource](): {
		"Volume": positive.unset(1), "Pitch": positive.zero(1), "Pan": {Min: -1, Max: 1},
		"MinDistance": automatic, "MaxDistance": unlimited, "Rolloff": positive.unset(1),
	},
	reflect.TypeFor[scene.Playback]():       {"Speed": free.unset(1)},
	reflect.TypeFor[scene.SpriteAnimator](): {"Speed": free.unset(1)},
	reflect.TypeFor[scene.Sprite]():         {"Pivot": middle, "Tint": tint},
	reflect.TypeFor[scene.SpriteLayer]():    {"Parallax": free.unset(math32.Vec2(1, 1))},
	reflect.TypeFor[scene.Text]():           {"Text": {Multiline: true}, "Pivot": middle, "Tint": tint},
}
