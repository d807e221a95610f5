package rigid

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// surfaceTable says which surface each primitive of a model has, in a form that can key a map and name a shape:
// the number of surfaces less one, each as a packedSurface, and then an index for each primitive. Empty means the body's own.
type surfaceTable string

type packedSurface struct {
	Friction, Restitution, RollingResistance float32
	Velocity                                 math32.Vector3
}

var errSurfaceTable = errors.New("the surfaces of a mesh collider do not fit its model")

// newSurfaceTable gives each primitive the surface that is listed for its material, or else the collider's.
func newSurfaceTable(model *asset.Model, listed map[string]physics.Surface, unlisted physics.Surface) (surfaceTable, error) {
	var surfaces []packedSurface
	var kinds []byte
	for p := range model.RestPrimitives() {
		s := unlisted
		if p.Material != nil {
			if own, ok := listed[p.Material.Name]; ok {
				s = own
			}
		}
		packed := packedSurface{s.Friction.Or(physics.DefaultFriction), s.Restitution, s.RollingResistance, s.Velocity}
		kind := slices.Index(surfaces, packed)
		if kind < 0 {
			kind, surfaces = len(surfaces), append(surfaces, packed)
		}
		if kind > math.MaxUint8 {
			return "", errors.New("its MeshSurfaces give it more than 256 different surfaces")
		}
		kinds = append(kinds, byte(kind))
	}
	if len(surfaces) == 0 {
		return "", nil
	}
	table, err := binary.Append([]byte{byte(len(surfaces) - 1)}, binary.LittleEndian, surfaces)
	return surfaceTable(append(table, kinds...)), err
}

// apply returns the model's mesh with the table's surfaces. The table may come from a snapshot's bytes.
func (t surfaceTable) apply(mesh *physics.Shape, model *asset.Model) (*physics.Shape, error) {
	packed := make([]packedSurface, int(t[0])+1)
	size, err := binary.Decode([]byte(t[1:]), binary.LittleEndian, packed)
	if err != nil {
		return nil, errSurfaceTable
	}
	surfaces := make([]physics.Surface, len(packed))
	for i, p := range packed {
		surfaces[i] = physics.Surface{Friction: opt.Of(p.Friction), Restitution: p.Restitution, RollingResistance: p.RollingResistance, Velocity: p.Velocity}
	}
	var kinds []uint8
	left := t[1+size:]
	for p := range model.RestPrimitives() {
		if left == "" {
			return nil, errSurfaceTable
		}
		for range p.Mesh.TriangleCount() {
			kinds = append(kinds, left[0])
		}
		left = left[1:]
	}
	return mesh.WithSurfaces(surfaces, kinds)
}

// meshSurfacesOf returns what a part's MeshSurfaces list, if they apply to it.
func (b *Bodies) meshSurfacesOf(p *part) map[string]physics.Surface {
	if s := b.meshSurfaces.Read(p.entity); s != nil && p.collider.Shape == scene.ShapeMesh {
		return s.Materials
	}
	return nil
}

// surfaceTableOf also warns of each listed material that the part's model lacks.
func (b *Bodies) surfaceTableOf(p *part) (surfaceTable, error) {
	listed := b.meshSurfacesOf(p)
	if len(listed) == 0 {
		return "", nil
	}
	model := b.scene.Assets().Model(p.collider.Model)
	if model == nil { // which building the mesh reports
		return "", nil
	}
	var names []string
	for p := range model.RestPrimitives() {
		if p.Material != nil && !slices.Contains(names, p.Material.Name) {
			names = append(names, p.Material.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if err := b.checkSurface(listed[name]); err != nil {
			return "", fmt.Errorf("the material %q of its MeshSurfaces: %w", name, err)
		}
		if !slices.Contains(names, name) {
			b.scene.Warn(p.entity, fmt.Sprintf("its MeshSurfaces list the material %q, which its model does not have; %s", name, suggest.Advice(name, names)))
		}
	}
	return newSurfaceTable(model, listed, p.collider.Surface)
}

// checkSurface asks physics whether it would take a surface.
func (b *Bodies) checkSurface(s physics.Surface) error {
	ball, _ := physics.NewSphere(1)
	trial, err := b.scratchWorld().AddBody(physics.BodyOptions{Shape: ball, Surface: s})
	if err != nil {
		return err
	}
	return b.scratch.RemoveBody(trial)
}

// withCellSurfaces gives both triangles of each cell of a height field that cell's surface.
func withCellSurfaces(shape *physics.Shape, f *scene.HeightField) (*physics.Shape, error) {
	if len(f.Surfaces) == 0 && len(f.Kinds) == 0 {
		return shape, nil
	}
	if cells := (f.Columns - 1) * (len(f.Heights)/f.Columns - 1); len(f.Kinds) != cells {
		return nil, fmt.Errorf("%w: its HeightField has %d Kinds for %d cells", physics.ErrInvalid, len(f.Kinds), cells)
	}
	kinds := make([]uint8, 0, 2*len(f.Kinds))
	for cell, kind := range f.Kinds {
		if int(kind) >= len(f.Surfaces) {
			return nil, fmt.Errorf("%w: cell %d of its HeightField is of kind %d, past its %d Surfaces", physics.ErrInvalid, cell, kind, len(f.Surfaces))
		}
		kinds = append(kinds, kind, kind)
	}
	return shape.WithSurfaces(f.Surfaces, kinds)
}
