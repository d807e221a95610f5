package render

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/fog"
	"github.com/ingot3d/ingot/render/internal/passes/grade"
	"github.com/ingot3d/ingot/render/internal/passes/occlusion"
	"github.com/ingot3d/ingot/render/internal/passes/sky"
	"github.com/ingot3d/ingot/render/internal/passes/tonemap"
	"github.com/ingot3d/ingot/render/internal/texture"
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
	// Probes are baked indirect light, which takes the place of the sky's within their bounds.
	Probes *ProbeVolume

	// Background is seen where nothing is drawn. It is exposed and tone mapped with the rest.
	// Unset, it is the map if there is one.
	Background opt.Value[math32.Color]
	// Fog fades surfaces into Background: at d metres, exp(-Fog*d) of them is left.
	Fog float32
	// FogSky is the share of the fog's colour, from 0 to 1, that is the sky's in the direction of view: the map's, or Sky and Ground.
	FogSky float32
	// FogFalloff thins the fog with height: at y metres, its density is Fog*exp(-FogFalloff*(y-FogHeight)).
	FogFalloff, FogHeight float32

	// Occlusion is the strength, from 0 to 1, of screen-space ambient occlusion, which keeps ambient light out of corners.
	Occlusion       float32
	OcclusionRadius float32 // metres, within which one surface shades another; 0 means 0.75

	// Bloom is the share of all light, from 0 to 1, that is spread into a glow. 0.04 looks like a lens.
	Bloom    float32
	Exposure float32 // multiplies all light; 0 means 1
	ToneMap  ToneMap
	// Grade changes the colours after the tone map, and before layers are drawn.
	Grade         *ColorTable
	GradeStrength opt.Value[float32] // from 0 to 1; unset means 1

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

// sky returns the map, if there is one and it is open.
func (e *Environment) sky() *sky.Map {
	if e.Map == nil {
		return nil
	}
	return e.Map.gpu
}

// backdrop returns the map, if it is seen.
func (e *Environment) backdrop() *sky.Map {
	if _, plain := e.Background.Get(); plain {
		return nil
	}
	return e.sky()
}

// block returns all of IngotFrame that does not depend on the camera.
func (e *Environment) block() host.FrameBlock {
	intensity := float32(-1)
	if m := e.sky(); m != nil {
		intensity = max(e.MapIntensity.Or(1), 0) * m.Scale
	}
	sun, sky, ground, background := Daylight()
	return host.FrameBlock{
		MapIntensity: intensity,
		MapTurn:      math32.Mod(e.MapRotation/(2*math.Pi), 1),
		Time:         e.Time,
		ToSun:        cmp.Or(e.Sun.Direction, DefaultSunDirection()).Neg().Normalize(),
		SunLight:     e.Sun.Color.Or(sun).Scale(e.Sun.Intensity.Or(DefaultSunIntensity)),
		Fog:          max(e.Fog, 0),
		Sky:          e.Sky.Or(sky),
		Ground:       e.Ground.Or(ground),
		Background:   e.Background.Or(background),
		Exposure:     cmp.Or(e.Exposure, 1),
	}
}

// tone says how light reaches an image of a format.
func (e *Environment) tone(to vk.Format) tonemap.Options {
	if to == texture.LightFormat {
		return tonemap.Options{Exposure: 1, Curve: tonemap.None}
	}
	o := tonemap.Options{Exposure: cmp.Or(e.Exposure, 1), Curve: tonemap.Curve(e.ToneMap)}
	if e.Bloom > 0 {
		o.Bloom = min(e.Bloom, 1)
	}
	return o
}

// grade says how the colours of an image of a format are changed.
func (e *Environment) grade(to vk.Format) grade.Options {
	if strength := e.GradeStrength.Or(1); e.Grade != nil && strength > 0 && to != texture.LightFormat {
		return grade.Options{Table: e.Grade.gpu, Strength: min(strength, 1)}
	}
	return grade.Options{}
}

func (e *Environment) fog() (o fog.Options) {
	if e.Fog > 0 && e.FogSky > 0 {
		o.Sky = min(e.FogSky, 1)
	}
	if e.Fog > 0 && e.FogFalloff > 0 && math32.IsFinite(e.FogHeight) {
		o.Falloff, o.Height = min(e.FogFalloff, 1e6), e.FogHeight
	}
	return o
}

// hasHaze reports whether fog changes what is seen where nothing is drawn.
func (e *Environment) hasHaze() bool {
	o := e.fog()
	return o.Sky > 0 || o.Falloff > 0 && e.backdrop() != nil
}

func (e *Environment) occlusion() occlusion.Options {
	o := occlusion.Options{Strength: min(e.Occlusion, 1), Radius: DefaultOcclusionRadius}
	if e.OcclusionRadius > 0 {
		o.Radius = min(e.OcclusionRadius, 1e6)
	}
	return o
}

func (s *Sun) shadowDistance() float32 {
	if s.ShadowDistance > 0 {
		return s.ShadowDistance
	}
	return DefaultShadowDistance
}
