package billboard

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

var corners = [4]math32.Vector2{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}, {X: 0, Y: 1}}

// addQuad gives a rectangle triangles for both of its sides. With culling off instead,
// the renderer would draw each blended instance twice, to put its far faces first.
func addQuad(mesh *asset.Mesh, box math32.Box2) {
	first := uint32(len(mesh.Positions))
	for _, corner := range corners {
		p := box.Min.Add(box.Size().Mul(corner))
		mesh.Positions = append(mesh.Positions, math32.Vec3(p.X, p.Y, 0))
	}
	for _, i := range [...]uint32{0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2} {
		mesh.Indices = append(mesh.Indices, first+i)
	}
}

// setMesh fills a card's mesh, which it makes if that is nil, and reports whether it could.
func (d *drawing) setMesh(mesh **render.Mesh, quads *asset.Mesh) bool {
	var err error
	if *mesh == nil {
		*mesh, err = d.renderer.NewMesh(quads)
	} else {
		err = (*mesh).Update(quads)
	}
	if d.fail(err); err == nil {
		(*mesh).SetBounds(cardBounds)
	}
	return err == nil
}
