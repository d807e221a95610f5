package render

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// What fields mean when they are left zero or unset.
const (
	DefaultFieldOfView      = math.Pi / 3
	DefaultNear             = 0.1  // m
	DefaultFar              = 1000 // m
	DefaultLightIntensity   = 10
	DefaultLightRange       = 10 // m
	DefaultOuterAngle       = math.Pi / 4
	DefaultSunIntensity     = 3
	DefaultOcclusionRadius  = 0.75 // m
	DefaultShadowDistance   = 30   // m
	DefaultShadowResolution = 2048 // texels
	DefaultReflectionSize   = 10   // m
	DefaultReflectionBlend  = 0.5  // m
	DefaultFlipbookRate     = 10   // cells a second
)

// Daylight returns the colours that an [Environment] has where its own are unset.
func Daylight() (sun, sky, ground, background math32.Color) {
	return math32.RGB(1, 0.95, 0.86), math32.RGB(0.36, 0.44, 0.58), math32.RGB(0.22, 0.19, 0.16), math32.RGB(0.48, 0.62, 0.82)
}

// DefaultSunDirection returns that of a [Sun] which gives none.
func DefaultSunDirection() math32.Vector3 { return math32.Vec3(-0.55, -0.75, -0.35) }
