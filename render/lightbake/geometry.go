package lightbake

import (
	"context"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/raytrace"
)

const maxTriangles = 1 << 25

// geometry is a level's solid objects, ready for rays.
type geometry struct {
	objects   []object
	triangles []raytrace.Triangle
	facets    []facet // for each of those
	bounds    math32.Box3
	tree      *raytrace.Tree

	isThere, castsShadow raytrace.Filter
}

type object struct {
	finish
	mesh        *asset.Mesh
	first, last int32 // its triangles, without the last
	mirrored    bool  // they have their second and third corners swapped
	holdsLamp   bool
	source      int32 // its index among the baker's, or -1 if it does not glow
}

type facet struct {
	normal        math32.Vector3
	object, index int32 // the latter into the mesh's Indices
}

func newGeometry(ctx context.Context, objects []Object, lamps []lamp) (*geometry, error) {
	g, valid, count := &geometry{bounds: math32.EmptyBox3()}, map[*asset.Mesh]bool{}, 0
	for i := range objects {
		if o := &objects[i]; o.isSolid() {
			if err := check(o, valid); err != nil {
				return nil, fmt.Errorf("object %d: %w", i, err)
			}
			count += o.Mesh.TriangleCount()
		}
	}
	if count > maxTriangles {
		return nil, fmt.Errorf("the level has %d triangles, over the limit of %d; leave small things out", count, maxTriangles)
	}
	g.triangles, g.facets = make([]raytrace.Triangle, 0, count), make([]facet, 0, count)
	for i := range objects {
		if objects[i].isSolid() && ctx.Err() == nil {
			g.add(&objects[i], lamps)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	g.tree = raytrace.New(g.triangles)
	g.isThere = func(h raytrace.Hit) bool { o := g.objectOf(h); return o.cutoff == 0 || g.baseColor(h).A >= o.cutoff }
	g.castsShadow = func(h raytrace.Hit) bool { return !g.objectOf(h).noShadow && g.isThere(h) }
	return g, nil
}

func check(o *Object, valid map[*asset.Mesh]bool) error {
	if !valid[o.Mesh] {
		if err := o.Mesh.Validate(); err != nil {
			return err
		}
		valid[o.Mesh] = true
	}
	f := newFinish(o)
	for _, im := range [...]*asset.Image{f.color.image, f.glow.image} {
		if im != nil {
			if err := im.Validate(); err != nil {
				return err
			}
		}
	}
	if !math32.IsFinite(brightness(rgb(f.base)) + brightness(f.emissive) + brightness(f.ownGlow)) {
		return fmt.Errorf("mesh %q has a colour or a glow that is not finite", o.Mesh.Name)
	}
	if o.Matrix == (math32.Matrix4{}) || !o.Matrix.MulPoint(math32.Vec3(1, 1, 1)).IsFinite() {
		return fmt.Errorf("mesh %q has a matrix that is zero, or not finite", o.Mesh.Name)
	}
	return nil
}

// add passes over triangles with no area.
func (g *geometry) add(from *Object, lamps []lamp) {
	m := from.Mesh
	o := object{finish: newFinish(from), mesh: m, first: int32(len(g.facets)), mirrored: from.Matrix.Determinant() < 0, source: -1}
	o.holdsLamp = holdsLamp(from, lamps)
	o.noShadow = o.noShadow || o.holdsLamp
	for i := 0; i < len(m.Indices); i += 3 {
		t := raytrace.Triangle{Doubtful: o.cutoff > 0 || o.noShadow}
		for corner := range t.Corners {
			t.Corners[corner] = from.Matrix.MulPoint(m.Positions[m.Indices[i+corner]])
		}
		if c := &t.Corners; o.mirrored {
			c[1], c[2] = c[2], c[1]
		}
		if size := twiceArea(&t); size.LengthSq() > 0 && math32.IsFinite(size.LengthSq()) {
			g.triangles, g.facets = append(g.triangles, t), append(g.facets, facet{size.Normalize(), int32(len(g.objects)), int32(i)})
			g.bounds = g.bounds.Union(math32.BoundPoints(t.Corners[:]))
		}
	}
	o.last = int32(len(g.facets))
	g.objects = append(g.objects, o)
}

// twiceArea points to a triangle's front.
func twiceArea(t *raytrace.Triangle) math32.Vector3 {
	return t.Corners[1].Sub(t.Corners[0]).Cross(t.Corners[2].Sub(t.Corners[0]))
}

func (g *geometry) objectOf(h raytrace.Hit) *object { return &g.objects[g.facets[h.Triangle].object] }

// inMesh returns a hit as its mesh has it.
func (g *geometry) inMesh(h raytrace.Hit) (o *object, corners []uint32, u, v float32) {
	o = g.objectOf(h)
	if u, v = h.U, h.V; o.mirrored {
		u, v = v, u
	}
	return o, o.mesh.Indices[g.facets[h.Triangle].index:], u, v
}

func (g *geometry) baseColor(h raytrace.Hit) math32.Color4 {
	o, corners, u, v := g.inMesh(h)
	c := o.base
	if o.color.image != nil {
		c = times(c, o.color.at(o.mesh, corners, u, v))
	}
	if colors := o.mesh.Colors; len(colors) > 0 {
		a, b, d, w := colors[corners[0]], colors[corners[1]], colors[corners[2]], 1-u-v
		c = times(c, math32.RGBA(w*a.R+u*b.R+v*d.R, w*a.G+u*b.G+v*d.G, w*a.B+u*b.B+v*d.B, w*a.A+u*b.A+v*d.A))
	}
	return c
}

func (g *geometry) albedo(h raytrace.Hit) math32.Color {
	c := g.baseColor(h)
	return math32.RGB(math32.Clamp(c.R, 0, 1), math32.Clamp(c.G, 0, 1), math32.Clamp(c.B, 0, 1))
}

func (g *geometry) emission(h raytrace.Hit) math32.Color {
	o, corners, u, v := g.inMesh(h)
	if o.glow.image == nil {
		return o.emissive.Add(o.ownGlow)
	}
	return o.emissive.Mul(rgb(o.glow.at(o.mesh, corners, u, v))).Add(o.ownGlow)
}

// point is a place on a surface, lifted just off the side that is seen.
type point struct{ position, normal math32.Vector3 }

// pointOf returns false for the back of a one-sided surface, which is black.
func (g *geometry) pointOf(h raytrace.Hit) (p point, seen bool) {
	c := &g.triangles[h.Triangle].Corners
	if p.normal = g.facets[h.Triangle].normal; h.Back {
		p.normal = p.normal.Neg()
	}
	at := c[0].AddScaled(c[1].Sub(c[0]), h.U).AddScaled(c[2].Sub(c[0]), h.V)
	p.position = at.AddScaled(p.normal, 1e-4+1e-6*(math32.Abs(at.X)+math32.Abs(at.Y)+math32.Abs(at.Z)))
	return p, !h.Back || g.objectOf(h).doubleSided
}
