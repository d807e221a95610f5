package art

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Height returns that of the land above the water: a lake among mountains, with an islet, and a beach at the origin.
func Height(x, z float32) float32 {
	p := math32.Vec2(x, z)
	inland := p.Sub(math32.Vec2(-14, -27)).Length() - 26.5 + 12*(fractal(x/14+7, z/14+3, endless, 2)-0.5)*smooth(4, 20, p.Length())
	shore := 0.2*inland/(1+math32.Abs(inland)/14) + 0.3*(fractal(x/3, z/3, endless, 2)-0.5)*smooth(2, 6, p.Length())
	ridges := 1 - math32.Abs(2*fractal(x/60+11.3, z/60+5.1, endless, 2)-1)
	mountains := smooth(4, 110, inland) * (5 + 30*ridges*ridges*ridges + 16*(fractal(x/17, z/17, endless, 4)-0.5))
	islet := 3.1 * smooth(9.5, 0, p.Sub(math32.Vec2(-13, -20)).Length()+2*noise(x/2, z/2, endless)-1)
	return shore + mountains*smooth(15, 60, p.Length()) + islet
}

// Land returns the mesh of [Height], which is finest near the origin.
func Land(segments int) *asset.Mesh {
	mesh := asset.NewPlane(asset.PlaneOptions{Size: math32.Vec2(2, 2), Segments: segments})
	spread := func(t float32) float32 { return t * (30 + 140*t*t) }
	for i, p := range mesh.Positions {
		x, z := spread(p.X), spread(p.Z)
		step := 0.2 + 0.006*math32.Vec2(x, z).Length()
		mesh.Positions[i] = math32.Vec3(x, Height(x, z), z)
		mesh.Normals[i] = math32.Vec3(Height(x-step, z)-Height(x+step, z), 2*step, Height(x, z-step)-Height(x, z+step)).Normalize()
	}
	mesh.Tangents = nil
	return mesh
}
