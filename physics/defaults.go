package physics

import "github.com/ingot3d/ingot/math32"

// What options mean when they are left zero or unset.
const (
	DefaultDensity  = 1000 // kg/m³
	DefaultFriction = 0.6

	DefaultCharacterRadius   = 0.3 // m
	DefaultCharacterHeight   = 1.8 // m
	DefaultCharacterMass     = 70  // kg
	DefaultCharacterStrength = 500 // N
	DefaultMaxSlope          = math32.Pi / 4
	DefaultStepHeight        = 0.3 // m
)
