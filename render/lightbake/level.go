package lightbake

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Level is what stands still, and what lights it. Nothing that it points to may change during a bake.
type Level struct {
	Objects []Object
	Lights  []render.Light
	Sun     render.Sun

	// These are as in a [render.Environment], but for Map, which is the panorama's image.
	Sky, Ground  opt.Value[math32.Color]
	Map          *asset.Image
	MapIntensity opt.Value[float32]
	MapRotation  float32
}

// Object is a mesh in the world. Its surface bounces light as a matt one of its base colour would.
// Points, lines, blended surfaces and glass are left out.
type Object struct {
	Mesh     *asset.Mesh
	Matrix   math32.Matrix4
	Material *asset.Material // nil is white
	Look     render.Look
	NoShadow bool // the sun and lamps shine through it
}

// AddModel adds what a model draws at rest, but not its lights.
func (l *Level) AddModel(m *asset.Model, at math32.Matrix4) {
	for p, matrix := range m.RestPrimitives() {
		l.Objects = append(l.Objects, Object{Mesh: p.Mesh, Matrix: at.Mul(matrix), Material: cmp.Or(p.Material, m.DefaultMaterial)})
	}
}

// Bounds returns the box round the objects that a bake has.
func (l *Level) Bounds() math32.Box3 {
	all := math32.EmptyBox3()
	for i := range l.Objects {
		if o := &l.Objects[i]; o.isSolid() {
			for _, p := range o.Mesh.Positions {
				all = all.Include(o.Matrix.MulPoint(p))
			}
		}
	}
	return all
}

var white asset.Material

func (o *Object) material() *asset.Material { return cmp.Or(o.Material, &white) }

// isSolid reports whether the object stops light.
func (o *Object) isSolid() bool {
	m := o.material()
	return o.Mesh != nil && o.Mesh.TriangleCount() > 0 && m.AlphaMode != asset.AlphaBlend && m.Transmission*(1-m.Metallic) < 0.5
}
