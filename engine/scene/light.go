package scene

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// PointLight shines in every direction from its entity.
type PointLight struct {
	Color     opt.Value[math32.Color] // unset means white
	Intensity opt.Value[float32]      // that of a [Sun] which is as bright as this is at 1 m; unset means 10
	Range     float32                 // metres, beyond which it lights nothing; 0 means 10
	Shadow    bool                    // it casts shadows
}

// SpotLight shines in a cone along its entity's -Z.
type SpotLight struct {
	Color     opt.Value[math32.Color] // unset means white
	Intensity opt.Value[float32]      // as for a [PointLight]
	Range     float32                 // metres, beyond which it lights nothing; 0 means 10
	// The light fades between these angles from its axis, in radians. An
	// OuterAngle of 0 means 45 degrees.
	InnerAngle, OuterAngle float32
	Shadow                 bool // it casts shadows
}
