package navigation

import (
	"context"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/nav/crowd"
)

// field is what is worked out from a [Surface]. Its mesh depends on the scene as it stands, and never on how that came
// about, so no snapshot needs to hold it.
type field struct {
	entity  ecs.Entity
	surface Surface
	space   space
	origin  math32.Vector3

	mesh *nav.Mesh // nil if there is none
	err  error     // why not

	// What the mesh was made from: an asset, or else a recipe and solids; and then volumes and links.
	asset   *nav.Mesh
	recipe  recipe
	solids  []solid
	version uint64 // of the level
	volumes []nav.Volume
	links   []nav.Link

	crowd   crowd.Crowd
	query   nav.Query
	visited []nav.Ref
}

func (s *subsystem) listFields() {
	s.fields, s.spare = s.spare[:0], s.fields
	for e, surface := range s.surfaces.All() {
		f := fieldOf(s.spare, e)
		if f == nil {
			f = &field{entity: e}
		}
		f.surface, f.origin = *surface, s.scene.WorldMatrix(e).Translation()
		f.space = space{surface.Plane, f.origin.Z}
		s.fields = append(s.fields, f)
	}
	clear(s.spare)
}

// fieldOf takes none to mean the first.
func fieldOf(fields []*field, surface ecs.Entity) *field {
	for _, f := range fields {
		if f.entity == surface || surface == ecs.None {
			return f
		}
	}
	return nil
}

// refresh brings a field's mesh up to date with its source and with the overlays, which must have been gathered.
func (s *subsystem) refresh(f *field) {
	var changed bool
	if f.surface.Mesh != 0 {
		changed = s.followAsset(f)
	} else {
		changed = s.followLevel(f)
	}
	if f.mesh != nil {
		s.applyOverlays(f, changed)
	} else if changed {
		s.scene.Warn(f.entity, "its navigation Surface has no mesh: "+f.err.Error())
	}
}

func (s *subsystem) followAsset(f *field) (changed bool) {
	asset := f.surface.Mesh.Get(s.scene.Assets())
	if asset == f.asset && f.version == 0 && (f.mesh != nil || f.err != nil) {
		return false
	}
	f.asset, f.mesh, f.err, f.version, f.solids = asset, asset, nil, 0, nil
	if asset == nil || asset.Agent() == (nav.Agent{}) { // which is a placeholder
		f.mesh, f.err = nil, errNoAsset
	}
	return true
}

func (s *subsystem) followLevel(f *field) (changed bool) {
	s.level.update()
	recipe := newRecipe(&f.surface, f.origin)
	if f.version == s.level.version && f.recipe == recipe {
		return false
	}
	solids := recipe.choose(s.level.solids)
	region, same := difference(f.solids, solids), f.version != 0 && f.recipe == recipe
	whole := !same || f.mesh == nil || recipe.extent(f.solids) != recipe.extent(solids)
	f.asset, f.recipe, f.solids, f.version = nil, recipe, solids, s.level.version
	if same && region.IsEmpty() {
		return false
	}
	if whole {
		f.mesh, f.err = nav.Bake(context.Background(), recipe.triangles(solids), recipe.options())
	} else {
		f.mesh, f.err = f.mesh.Rebake(context.Background(), recipe.triangles(solids), recipe.boxToMesh(region), recipe.options())
	}
	if f.err == nil && f.mesh.PolygonCount() == 0 {
		s.scene.Warn(f.entity, "its navigation Surface has no ground; give the level static colliders, or for a 2D game set Plane and Size")
	}
	return true
}

// applyOverlays gives the mesh the scene's volumes and links, after any that its file has.
func (s *subsystem) applyOverlays(f *field, force bool) {
	o := &s.overlays
	o.convert(f.space)
	if !force && slices.Equal(o.volumes, f.volumes) && slices.Equal(o.links, f.links) {
		return
	}
	f.volumes, f.links = append(f.volumes[:0], o.volumes...), append(f.links[:0], o.links...)
	volumes, links := f.volumes, f.links
	if f.asset != nil {
		volumes, links = append(f.asset.Volumes(), volumes...), append(f.asset.Links(), links...)
	}
	mesh, err := f.mesh.WithVolumes(volumes)
	if err == nil {
		mesh, err = mesh.WithLinks(links)
	}
	if err != nil { // it goes without, since to keep those that it had would depend on history
		s.scene.Warn(f.entity, "its navigation Surface has lost its obstacles, areas and links: "+err.Error())
		mesh, _ = f.mesh.WithVolumes(nil)
		mesh, _ = mesh.WithLinks(nil)
	}
	f.mesh = mesh
}
