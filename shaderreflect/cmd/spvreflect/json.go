package main

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/ingot3d/ingot/shaderreflect"
)

// jsonVersion changes when a key of the output changes its meaning.
const jsonVersion = 1

// document follows spirv-cross --reflect, and adds keys for what that leaves out.
type document struct {
	Version      int          `json:"version"`
	SPIRVVersion [2]int       `json:"spirv_version"`
	EntryPoints  []entryPoint `json:"entryPoints"`
	Types        typeTable    `json:"types,omitempty"`

	Inputs  []item `json:"inputs,omitempty"`
	Outputs []item `json:"outputs,omitempty"`

	SubpassInputs          []item `json:"subpass_inputs,omitempty"`
	Textures               []item `json:"textures,omitempty"`
	SeparateImages         []item `json:"separate_images,omitempty"`
	SeparateSamplers       []item `json:"separate_samplers,omitempty"`
	Images                 []item `json:"images,omitempty"`
	SSBOs                  []item `json:"ssbos,omitempty"`
	UBOs                   []item `json:"ubos,omitempty"`
	PushConstants          []item `json:"push_constants,omitempty"`
	Counters               []item `json:"counters,omitempty"`
	AccelerationStructures []item `json:"acceleration_structures,omitempty"`
	PlainUniforms          []item `json:"plain_uniforms,omitempty"`

	SpecConstants []specConstant `json:"specialization_constants,omitempty"`
}

type entryPoint struct {
	Name            string   `json:"name"`
	Mode            string   `json:"mode"`
	Workgroup       []uint32 `json:"workgroup_size,omitempty"`
	WorkgroupIsSpec []bool   `json:"workgroup_size_is_spec_constant_id,omitempty"`
	Uses            []uint32 `json:"used_variable_ids"`
}

type specConstant struct {
	Name       string          `json:"name"`
	ID         uint32          `json:"id"`
	Type       string          `json:"type"`
	VariableID uint32          `json:"variable_id"`
	Default    json.RawMessage `json:"default_value"`
}

var modes = map[shaderreflect.Stage]string{
	shaderreflect.Vertex: "vert", shaderreflect.TessControl: "tesc", shaderreflect.TessEvaluation: "tese",
	shaderreflect.Geometry: "geom", shaderreflect.Fragment: "frag", shaderreflect.Compute: "comp",
	shaderreflect.Task: "task", shaderreflect.Mesh: "mesh", shaderreflect.RayGeneration: "rgen",
	shaderreflect.AnyHit: "rahit", shaderreflect.ClosestHit: "rchit", shaderreflect.Miss: "rmiss",
	shaderreflect.Intersection: "rint", shaderreflect.Callable: "rcall",
}

func writeJSON(w io.Writer, m *shaderreflect.Module) error {
	d := document{Version: jsonVersion, SPIRVVersion: [2]int{m.Major, m.Minor}, Types: typeTable{}}
	d.addEntryPoints(m)
	if len(m.EntryPoints) > 0 {
		d.Inputs, d.Outputs = d.variables(m.EntryPoints[0].Inputs), d.variables(m.EntryPoints[0].Outputs)
	}
	d.addResources(m)
	for _, c := range m.SpecConstants {
		value := defaultValue(c)
		if !json.Valid([]byte(value)) { // an infinity, a NaN or raw bits
			value = `"` + value + `"`
		}
		d.SpecConstants = append(d.SpecConstants, specConstant{c.Name, c.SpecID, c.Type.String(), c.ID, json.RawMessage(value)})
	}
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(d)
}

func (d *document) addEntryPoints(m *shaderreflect.Module) {
	specIDs := map[uint32]uint32{}
	for _, c := range m.SpecConstants {
		specIDs[c.ID] = c.SpecID
	}
	d.EntryPoints = []entryPoint{}
	for _, e := range m.EntryPoints {
		out := entryPoint{Name: e.Name, Mode: cmp.Or(modes[e.Stage], "???"), Uses: usedIDs(e)}
		if hasWorkgroup(e) {
			for _, extent := range e.Workgroup {
				size, isSpec := specIDs[extent.ConstantID]
				if !isSpec {
					size = uint32(extent.Value)
				}
				out.Workgroup, out.WorkgroupIsSpec = append(out.Workgroup, size), append(out.WorkgroupIsSpec, isSpec)
			}
		}
		d.EntryPoints = append(d.EntryPoints, out)
	}
}

func hasWorkgroup(e shaderreflect.EntryPoint) bool {
	return e.Stage&(shaderreflect.Compute|shaderreflect.Task|shaderreflect.Mesh) != 0
}

func usedIDs(e shaderreflect.EntryPoint) []uint32 {
	ids := []uint32{}
	for _, list := range [][]shaderreflect.Variable{e.Inputs, e.Outputs} {
		for _, v := range list {
			if v.Used && !v.IsBuiltIn() {
				ids = append(ids, v.ID)
			}
		}
	}
	for _, r := range e.Resources {
		ids = append(ids, r.ID)
	}
	if e.PushConstants != nil {
		ids = append(ids, e.PushConstants.ID)
	}
	return ids
}
