// Package decompose approximates a concave mesh with convex hulls, so that it can be the shape of a dynamic body.
//
//	shape, err := decompose.NewShape(vertices, indices, decompose.Options{})
//
// The method is approximate convex decomposition by hierarchical cutting and merging, after
// Mamou's V-HACD. As in CoACD (Wei, Liu, Ling and Su), planes cut the triangles themselves, so
// the hulls touch the real surface. Voxels only say what is inside, and how far a hull strays.
//
// The same input gives the same bits on every machine.
package decompose

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

const (
	maxTriangles = 1 << 20
	maxHulls     = 128
	minTolerance = 0.01
	minLength    = 1e-3 // m
	maxLength    = 1e5  // m, of any coordinate

	// span is the mesh's longest side in working units, which leaves hulls exact in a float64.
	span = 1 << 15
	// sheet is the least thickness of a hull, and minSheet the same in metres.
	sheet    = span / 200
	minSheet = 5e-4
)

// Options trades the fit of the hulls against their number.
type Options struct {
	// MaxHulls is from 1 to 128; zero means 32. Fewer are used where they meet the
	// tolerance. Where it takes more, the fit is looser.
	MaxHulls int
	// Tolerance is roughly how far a hull may stand off the surface, as a share of the
	// longest side of the mesh's bounds. It is from 0.01 to 1; zero means 0.02.
	Tolerance float32
}

// NewShape returns a compound of convex hulls, in the mesh's coordinates, that cover the triangles
// and what they enclose. Each three indices are a triangle. It keeps neither slice.
//
// Winding does not matter, and the mesh may be open, cross itself or be in several pieces.
// A surface that encloses nothing becomes a shell, about 1/200 of the longest side thick.
// A missing underside, at the mesh's lowest Y, is closed first.
//
// More than 1,048,576 triangles, or a mesh under 1 mm long, is a [physics.ErrInvalid].
func NewShape(vertices []math32.Vector3, indices []uint32, options Options) (*physics.Shape, error) {
	options = Options{cmp.Or(options.MaxHulls, 32), cmp.Or(options.Tolerance, 0.02)}
	if err := options.check(); err != nil {
		return nil, err
	}
	m, err := newMesh(vertices, indices)
	if err != nil {
		return nil, err
	}
	solid, err := solidOf(m, float64(options.Tolerance))
	if err != nil {
		return nil, err
	}
	d := decomposer{solid: solid}
	pieces := d.merge(d.cut(m, 2*options.MaxHulls+32), options.MaxHulls)
	parts := make([]physics.Part, len(pieces))
	for i, p := range pieces {
		if parts[i].Shape, err = m.shapeOf(p.points); err != nil {
			return nil, err
		}
	}
	return physics.NewCompound(parts, physics.CompoundOptions{})
}

func (o Options) check() error {
	if o.MaxHulls < 1 || o.MaxHulls > maxHulls {
		return invalid("MaxHulls is %d; it must be from 1 to %d", o.MaxHulls, maxHulls)
	}
	if !(o.Tolerance >= minTolerance && o.Tolerance <= 1) {
		return invalid("Tolerance is %g; it is a share of the mesh's length, from %g to 1", o.Tolerance, minTolerance)
	}
	return nil
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: convex decomposition: %s", physics.ErrInvalid, fmt.Sprintf(format, args...))
}

// decomposer holds what the cutting and the merging share.
type decomposer struct {
	solid   *voxels
	builder hullBuilder
}

// piece is a share of the solid, with its hull.
type piece struct {
	points []point // whose hull it is
	hull   hull
	excess excess
}

func (d *decomposer) newPiece(points []point) piece {
	h := d.builder.build(points)
	return piece{points, h, d.solid.excess(&h)}
}
