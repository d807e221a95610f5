package physics

import (
	"errors"
	"slices"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wire"
)

// storedKind numbers the shapes in a snapshot, whatever becomes of geom.Kind.
type storedKind uint8

const (
	storedSphere storedKind = iota
	storedCapsule
	storedBox
	storedHull
	storedCylinder
	storedCompound
	storedMesh
	storedField
	storedName
	storedSurfaces    // and then the mesh or field whose triangles have them
	storedOffsetField // which has an Origin
)

func (s *Shape) storedKind() storedKind {
	if s.field != nil && s.geom.Center != (vec{}) {
		return storedOffsetField
	}
	if s.field != nil {
		return storedField
	}
	return [...]storedKind{
		geom.Sphere: storedSphere, geom.Capsule: storedCapsule, geom.Box: storedBox, geom.Hull: storedHull,
		geom.Cylinder: storedCylinder, geom.Compound: storedCompound, geom.Mesh: storedMesh,
	}[s.geom.Kind]
}

// codeShapes stores what each shape was made from, once for equal shapes, and parts first.
func (a *archive) codeShapes() {
	if !a.Reading {
		a.writeShapes()
		return
	}
	for n := a.Count(0, 5); n > 0 && a.Err == nil; n-- {
		if build := a.codeShape(&Shape{}); a.Err == nil {
			s, err := build()
			a.Check(err)
			a.table = append(a.table, s)
		}
	}
}

func (a *archive) writeShapes() {
	a.numbers = map[*Shape]int32{}
	table, written := archive{numbers: a.numbers, version: a.version}, map[string]int32{}
	var write func(s *Shape)
	write = func(s *Shape) {
		if _, ok := a.numbers[s]; ok || s == nil {
			return
		}
		name, named := a.names.of(s)
		for i := 0; !named && i < len(s.parts); i++ {
			write(s.parts[i].Shape)
		}
		start := len(table.Data)
		if named {
			table.writeName(name, s)
		} else {
			table.codeShape(s)
		}
		number, ok := written[string(table.Data[start:])]
		if ok {
			table.Data = table.Data[:start]
		} else {
			number = int32(len(written))
			written[string(table.Data[start:])] = number
		}
		a.numbers[s] = number
	}
	for _, s := range a.shapes[1:] {
		write(s)
	}
	a.Count(len(written), 0)
	a.Data = append(a.Data, table.Data...)
}

// codeShape returns how to make the shape that it has read.
func (a *archive) codeShape(s *Shape) (build func() (*Shape, error)) {
	kind := s.storedKind()
	var kinds []uint8
	if s.surfaces != nil {
		kind, kinds = storedSurfaces, s.geom.Triangles.Kinds
	}
	if wire.Byte(&a.Codec, &kind); kind != storedSurfaces {
		return a.codeGeometry(s, kind)
	}
	surfaces := slices.Clone(s.surfaces)
	wire.List(&a.Codec, &surfaces, 24, a.codePublicSurface)
	wire.List(&a.Codec, &kinds, 1, func(k *uint8) { wire.Byte(&a.Codec, k) })
	kind = s.storedKind()
	wire.Byte(&a.Codec, &kind)
	buildBare := a.codeGeometry(s, kind)
	return func() (*Shape, error) {
		bare, err := buildBare()
		if err != nil {
			return nil, err
		}
		return bare.WithSurfaces(surfaces, kinds)
	}
}

func (a *archive) codeGeometry(s *Shape, kind storedKind) (build func() (*Shape, error)) {
	c, g := &a.Codec, &s.geom
	codePoints := func() { wire.List(c, &s.points, 12, func(p *vec) { c.Vectors(p) }) }
	switch kind {
	case storedSphere:
		c.Floats(&g.Radius)
		return func() (*Shape, error) { return NewSphere(g.Radius) }
	case storedCapsule:
		c.Floats(&g.Radius, &g.Half.Y)
		return func() (*Shape, error) { return newCapsule(g.Radius, g.Half.Y) }
	case storedBox:
		c.Vectors(&g.Half)
		return func() (*Shape, error) { return newBox(g.Half) }
	case storedCylinder:
		c.Floats(&g.Half.X, &g.Half.Y)
		return func() (*Shape, error) { return newCylinder(g.Half.X, g.Half.Y) }
	case storedHull:
		codePoints()
		c.Require(len(s.points) <= geom.MaxVertices, "a hull has too many corners")
		c.Check(checkPoints(s.points))
		return func() (*Shape, error) { return hullOf(s.points) }
	case storedCompound:
		c.Vectors(&g.Center)
		wire.List(c, &s.parts, 35, a.codePart)
		return func() (*Shape, error) { return NewCompound(s.parts, CompoundOptions{CenterOfMass: opt.Of(g.Center)}) }
	case storedMesh:
		codePoints()
		var indices []uint32
		if s.geom.Triangles != nil {
			indices = s.geom.Triangles.Indices()
		}
		wire.List(c, &indices, 4, func(i *uint32) { wire.Word(c, i) })
		return func() (*Shape, error) { return NewMesh(s.points, indices) }
	case storedField:
		return a.codeField(s.field, vec{})
	case storedOffsetField:
		c.Vectors(&g.Center)
		return a.codeField(s.field, g.Center)
	case storedName:
		return a.readName()
	}
	return func() (*Shape, error) { return nil, errors.New("it has an unknown kind of shape") }
}

func (a *archive) codeField(f *geom.Field, origin vec) (build func() (*Shape, error)) {
	if f == nil {
		f = &geom.Field{}
	}
	c, columns := &a.Codec, int32(f.Columns)
	wire.Word(c, &columns)
	c.Vectors(&f.Scale)
	wire.List(c, &f.Heights, 4, func(h *float32) { c.Floats(h) })
	wire.List(c, &f.Holes, 1, func(h *bool) { c.Bools(h) })
	return func() (*Shape, error) {
		return NewHeightField(f.Heights, HeightFieldOptions{Columns: int(columns), Scale: f.Scale, Holes: f.Holes, Origin: origin})
	}
}

func (a *archive) codeShapeNumber(s **Shape) {
	number := a.numbers[*s]
	if wire.Word(&a.Codec, &number); a.Reading && a.Require(uint(number) < uint(len(a.table)), "it uses a shape that it does not have") {
		*s = a.table[number]
	}
}

func (a *archive) codePart(p *Part) {
	c := &a.Codec
	a.codeShapeNumber(&p.Shape)
	c.Vectors(&p.Position)
	c.Quaternion(&p.Rotation)
	oneWay := p.OneWay != vec{}
	if c.Bits(&p.Sensor, &oneWay); oneWay {
		c.Vectors(&p.OneWay)
	}
	wire.Optional(c, &p.Surface, a.codePublicSurface)
	wire.Optional(c, &p.Filter, func(f *Filter) {
		resolved := f.resolve()
		a.codeFilter(&resolved)
		*f = resolved.public()
	})
}

func (a *archive) codePublicSurface(s *Surface) {
	resolved := s.resolve()
	a.codeSurface(&resolved)
	*s = resolved.public()
}

func (a *archive) codeSurface(s *surface) {
	a.Floats(&s.friction, &s.restitution, &s.rolling)
	a.Vectors(&s.velocity)
	a.Check(s.public().check())
}

func (a *archive) codeFilter(f *filter) {
	wire.Long(&a.Codec, &f.layer)
	wire.Long(&a.Codec, &f.mask)
}
