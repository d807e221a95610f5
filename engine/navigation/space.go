package navigation

import "github.com/ingot3d/ingot/math32"

// space maps the world to a mesh, in which Y is always up. A plane's +Z becomes that, and its ground is at 0.
type space struct {
	plane bool
	z     float32 // of the plane
}

func (s space) toMesh(p math32.Vector3) math32.Vector3 {
	if s.plane {
		return math32.Vec3(p.X, 0, -p.Y)
	}
	return p
}

func (s space) toWorld(p math32.Vector3) math32.Vector3 {
	if s.plane {
		return math32.Vec3(p.X, -p.Z, s.z)
	}
	return p
}

func (s space) directionToWorld(d math32.Vector3) math32.Vector3 {
	return space{plane: s.plane}.toWorld(d)
}

// planeHeight is how far volumes reach above and below a plane's ground.
const planeHeight = 1
