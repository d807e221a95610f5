package device

import (
	"cmp"
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// model is the GPU's copy of a library's model, at rest.
type model struct {
	version   uint64
	parts     []part
	radius    float32 // about its origin
	meshes    map[*asset.Mesh]*render.Mesh
	materials map[finish]*bound
	err       error // why it has no parts
}

type part struct {
	mesh    *render.Mesh
	surface *asset.Material // nil for the default
	matrix  math32.Matrix4
}

type finish struct {
	surface  *asset.Material
	additive bool
}

// ModelRadius returns how far a model reaches from its origin, or 0 if it is not alive. The error is why it cannot be drawn.
func (d *Device) ModelRadius(h library.Model) (float32, error) {
	m := d.models[h]
	if m == nil {
		data := d.assets.Model(h)
		if data == nil {
			return 0, nil
		}
		m = &model{version: d.assets.Version(h), meshes: map[*asset.Mesh]*render.Mesh{}, materials: map[finish]*bound{}}
		if m.err = m.upload(d.renderer, data); m.err != nil {
			m.parts = nil
		}
		d.models[h] = m
	}
	return m.radius, m.err
}

func (m *model) upload(r *render.Renderer, data *asset.Model) error {
	world := asset.NewPose(data).World()
	for node := range data.Walk() {
		for p, instance := range data.Nodes[node].Parts() {
			if m.meshes[p.Mesh] == nil {
				mesh, err := r.NewMesh(p.Mesh)
				if err != nil {
					return err
				}
				m.meshes[p.Mesh] = mesh
			}
			matrix := asset.Placed(world[node], instance)
			if data.Nodes[node].Skinned(p.Mesh) {
				matrix = math32.Mat4Identity()
			}
			box := p.Mesh.Bounds().Transform(matrix)
			m.radius = max(m.radius, box.Min.Abs().Max(box.Max.Abs()).Length())
			m.parts = append(m.parts, part{m.meshes[p.Mesh], p.Material, matrix})
		}
	}
	return nil
}

// AppendMeshes is like [Device.AppendBillboards], with a draw for each part of a model. It follows [Device.ModelRadius].
func (d *Device) AppendMeshes(draws []render.Draw, s *System, h library.Model, base render.Draw) (_ []render.Draw, err error) {
	m := d.models[h]
	if m == nil {
		return draws, nil
	}
	base.Instances, base.Look = opt.Of(s.Births.Len()), s.look()
	for _, p := range m.parts {
		f := finish{p.surface, s.Emitter.Flags&Additive != 0}
		made := m.materials[f]
		if made == nil {
			if made, err = d.meshMaterial(f, p.mesh); err != nil {
				return draws, err
			}
			m.materials[f] = made
		}
		if err := d.bind(&made.parameters); err != nil {
			return draws, err
		}
		if base.Mesh, base.Material, base.Matrix = p.mesh, made.material, p.matrix; s.Births.Len() > 0 {
			draws = append(draws, base)
		}
	}
	return draws, nil
}

func (d *Device) meshMaterial(f finish, mesh *render.Mesh) (*bound, error) {
	p, err := newParameters("mesh")
	if err != nil {
		return nil, err
	}
	surface := cmp.Or(f.surface, &asset.Material{})
	var cutoff float32
	if surface.AlphaMode == asset.AlphaMask {
		cutoff = surface.AlphaCutoff.Or(0.5)
	}
	emissive := surface.Emissive
	if surface.EmissiveTexture.Image != nil { // which is not read, and usually masks most of the surface
		emissive = math32.Color{}
	}
	err = errors.Join(
		material.Set(p.values, "baseColor", surface.BaseColor.Or(math32.RGBA(1, 1, 1, 1))),
		material.Set(p.values, "emissive", emissive),
		material.Set(p.values, "metallic", surface.Metallic),
		material.Set(p.values, "roughness", surface.Roughness.Or(1)),
		material.Set(p.values, "alphaCutoff", cutoff),
		material.Set(p.values, "opaque", surface.AlphaMode != asset.AlphaBlend),
	)
	if err == nil && surface.BaseColorTexture.Image != nil {
		err = p.values.SetTexture("image", surface.BaseColorTexture)
	}
	if err != nil {
		return nil, err
	}
	var state material.StateOverride
	if f.additive {
		state.Blend = opt.Of(material.BlendPremultiplied)
	}
	if surface.DoubleSided {
		state.Cull = opt.Of(material.CullNone)
	}
	p.values.SetStateOverride(state)
	return d.newMaterial(p, mesh)
}

func (m *model) close() {
	for _, made := range m.materials {
		made.material.Close()
	}
	for _, mesh := range m.meshes {
		mesh.Close()
	}
}
