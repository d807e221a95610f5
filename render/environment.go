package render

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Environment is the light and air around a scene. The zero value is daylight.
// Colours are linear.
type Environment struct {
	Sun Sun

	// Sky and Ground are the light that comes from above and from below.
	// A white surface that faces one of them shows that colour.
	Sky, Ground opt.Value[math32.Color]
	// Map lights the scene in place of Sky and Ground.
	Map          *EnvironmentMap
	MapIntensity opt.Value[float32] // multiplies the map; unset means 1
	MapRotation  float32            // radians about +Y

	// Background is seen where nothing is drawn. It is exposed and tone mapped with the rest.
	// Unset, it is the map if there is one.
	Background opt.Value[math32.Color]
	// Fog fades surfaces into Background: at d metres, exp(-Fog*d) of them is left.
	Fog float32

	// Bloom is the share of all light, from 0 to 1, that is spread into a glow. 0.04 looks like a lens.
	Bloom    float32
	Exposure float32 // multiplies all light; 0 means 1
	ToneMap  ToneMap

	Time float32 // seconds, for ingotTime in shaders
}

// Sun is a light so far away that its rays are parallel.
type Sun struct {
	Direction math32.Vector3          // in which the light travels; zero means an afternoon sun
	Color     opt.Value[math32.Color] // unset means a warm white
	Intensity opt.Value[float32]      // at pi, a white matt surface that faces it is about 1; unset means 3

	NoShadow bool
	// ShadowDistance is about how far ahead of the camera shadows reach, in metres.
	// They are sharper when it is less. 0 means 30.
	ShadowDistance float32
	// ShadowResolution is the side of each cascade's map, in texels, from 64 to what the
	// device allows. 0 means 2048.
	ShadowResolution int
}

// ToneMap says how light that is too bright for a display is brought within its range.
type ToneMap uint8

// The tone maps.
const (
	ToneMapNeutral ToneMap = iota // Khronos PBR Neutral: keeps hues, and rolls highlights off to white
	ToneMapNone                   // clips each channel at 1
	ToneMapACES                   // Narkowicz's fit of the ACES curve: more contrast, as on film
)

// frameBlock mirrors IngotFrame.
type frameBlock struct {
	shadowMatrices          [cascades]math32.Matrix4
	cameraPosition          math32.Vector3
	time                    float32
	toSun                   math32.Vector3
	shadowSide              float32
	sunLight                math32.Color
	fog                     float32
	sky                     math32.Color
	width                   float32
	ground                  math32.Color
	height                  float32
	background              math32.Color
	exposure                float32
	right                   math32.Vector3
	mapIntensity            float32
	up                      math32.Vector3
	mapTurn                 float32
	forward                 math32.Vector3
	orthographic            uint32
	lightsNear, lightsScale float32
	lightWords, slabs       uint32
}

func (e *Environment) block(camera Camera, width, height int) frameBlock {
	intensity, slope := float32(-1), camera.halfHeight()
	if e.Map.isOpen() {
		intensity = max(e.MapIntensity.Or(1), 0) * e.Map.scale
	}
	sun, sky, ground, background := Daylight()
	return frameBlock{
		right:          camera.Rotation.Rotate(math32.Vec3(slope*float32(width)/float32(height), 0, 0)),
		up:             camera.Rotation.Rotate(math32.Vec3(0, slope, 0)),
		forward:        camera.Rotation.Rotate(math32.Vec3(0, 0, -1)),
		mapIntensity:   intensity,
		orthographic:   vk.Bool(camera.orthographic()),
		mapTurn:        math32.Mod(e.MapRotation/(2*math.Pi), 1),
		cameraPosition: camera.Position,
		time:           e.Time,
		toSun:          cmp.Or(e.Sun.Direction, math32.Vec3(-0.55, -0.75, -0.35)).Neg().Normalize(),
		sunLight:       e.Sun.Color.Or(sun).Scale(e.Sun.Intensity.Or(DefaultSunIntensity)),
		fog:            max(e.Fog, 0),
		sky:            e.Sky.Or(sky),
		ground:         e.Ground.Or(ground),
		background:     e.Background.Or(background),
		width:          float32(width),
		height:         float32(height),
		exposure:       cmp.Or(e.Exposure, 1),
	}
}
