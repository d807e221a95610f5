package material

import (
	"slices"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/material/internal/glsl"
	"github.com/ingot3d/ingot/material/internal/spirv"
	"github.com/ingot3d/ingot/shaderreflect"
)

// glslc numbers each stage on its own, gives all unused resources binding 0 and
// lets automatic locations run over written ones. So every number that the
// author left out is given here instead, by name, and patched into the SPIR-V.
// Written numbers never change; where they clash, linking reports it.

type edits map[*part]*spirv.Edit

func assignNumbers(host *Host, drafts []draft) error {
	all := edits{}
	var parts []*part
	for _, d := range drafts {
		for _, p := range d.parts {
			all[p], parts = spirv.NewEdit(), append(parts, p)
		}
	}
	all.numberResources(host, parts)
	for _, d := range drafts {
		if err := all.numberInterface(&d); err != nil {
			return err
		}
	}
	for _, p := range parts {
		edited, err := partsOf(all[p].Apply(p.code), "", p.pos)
		if err != nil {
			return err
		}
		p.code, p.words, p.module, p.entry = edited[0].code, edited[0].words, edited[0].module, edited[0].entry
	}
	return nil
}

// declaredResource is a resource in one stage, with its source.
type declaredResource struct {
	*shaderreflect.Resource
	source glsl.Declaration
	part   *part
}

func declaredResources(parts []*part) []declaredResource {
	var list []declaredResource
	for _, p := range parts {
		byName := map[string]*shaderreflect.Resource{}
		for _, r := range p.resources() {
			byName[p.resourceName(r)] = r
		}
		for _, d := range p.order {
			if r := byName[d.Name]; r != nil && d.Storage == resourceStorage {
				list = append(list, declaredResource{r, d, p})
			}
		}
	}
	return list
}

func (e edits) numberResources(host *Host, parts []*part) {
	list := declaredResources(parts)
	sets, bindings := map[string]int{}, map[string]int{}
	for _, r := range list {
		if _, seen := sets[r.source.Name]; !seen {
			sets[r.source.Name] = host.materialSet()
		}
		if r.source.HasSet {
			sets[r.source.Name] = r.Set
		}
	}
	taken := map[[2]int]bool{}
	for _, r := range list {
		if r.source.HasBinding {
			bindings[r.source.Name], taken[[2]int{sets[r.source.Name], r.Binding}] = r.Binding, true
		}
	}
	next := map[int]int{}
	for _, r := range list {
		name, set := r.source.Name, sets[r.source.Name]
		if _, known := bindings[name]; !known && set < len(host.Sets) && indexOf(host.Sets[set].Supplies, name) >= 0 {
			bindings[name] = indexOf(host.Sets[set].Supplies, name)
		} else if !known {
			for taken[[2]int{set, next[set]}] {
				next[set]++
			}
			bindings[name] = next[set]
			next[set]++
		}
		if !r.source.HasSet {
			e[r.part].Sets[r.ID] = set
		}
		if !r.source.HasBinding {
			e[r.part].Bindings[r.ID] = bindings[name]
		}
	}
}

// declaredVariable is an input or output of one stage, with its source.
type declaredVariable struct {
	*shaderreflect.Variable
	source  glsl.Declaration
	part    *part
	written bool // the author gave its location
}

// declaredVariables returns a stage's own inputs or outputs in the order of the source.
func declaredVariables(p *part, storage string) []declaredVariable {
	if p == nil {
		return nil
	}
	all := p.entry.Inputs
	if storage == "out" {
		all = p.entry.Outputs
	}
	byName := map[string]*shaderreflect.Variable{}
	for i := range all {
		if v := &all[i]; !v.IsBuiltIn() {
			byName[variableName(v, p, storage)] = v
		}
	}
	var list []declaredVariable
	for _, d := range p.order {
		if v := byName[d.Name]; v != nil && d.Storage == storage {
			members := v.Type.Base().Members
			list = append(list, declaredVariable{v, d, p, d.HasLocation || len(members) > 0 && members[0].Location >= 0})
		}
	}
	return list
}

func (e edits) numberInterface(d *draft) error {
	vertex, fragment := d.part(shaderreflect.Vertex), d.part(shaderreflect.Fragment)
	e.numberLocations(e.withoutUnused(declaredVariables(vertex, "in"), nil))
	e.numberLocations(declaredVariables(fragment, "out"))

	outputs := declaredVariables(vertex, "out")
	var names []string
	for _, out := range outputs {
		names = append(names, out.source.Name)
	}
	inputs := e.withoutUnused(declaredVariables(fragment, "in"), outputs)
	for _, in := range inputs {
		if !in.written && !slices.Contains(names, in.source.Name) {
			return errorAt(in.source.Pos, "%s reads %q, but %s (%s) has no output of that name; %s",
				d.describe(fragment), in.source.Name, d.describe(vertex), vertex.pos, suggest.Advice(in.source.Name, names))
		}
	}
	// An output that is not taken costs a location and draws a warning from validation layers.
	outputs = slices.DeleteFunc(outputs, func(out declaredVariable) bool {
		spare := fragment != nil && !out.source.Block && !slices.ContainsFunc(inputs, out.mayFeed)
		if spare {
			e[vertex].Private[out.ID] = true
		}
		return spare
	})
	e.numberLocations(append(outputs, inputs...))
	return nil
}

// mayFeed reports whether the output v could be what the input in takes.
func (v declaredVariable) mayFeed(in declaredVariable) bool {
	return v.source.Name == in.source.Name ||
		v.written && in.written && (v.Location == in.Location || v.source.Block || in.source.Block)
}

// withoutUnused drops the inputs that nothing reads, except where they take a block among outputs, which has to stay.
func (e edits) withoutUnused(inputs, outputs []declaredVariable) []declaredVariable {
	return slices.DeleteFunc(inputs, func(in declaredVariable) bool {
		if in.Used || slices.ContainsFunc(outputs, func(out declaredVariable) bool { return out.source.Block && out.mayFeed(in) }) {
			return false
		}
		e[in.part].Unlisted[in.ID] = true
		return true
	})
}

// numberLocations gives each name without a location the first run that is free.
func (e edits) numberLocations(list []declaredVariable) {
	byName := map[string]int{}
	var taken [][2]int // first location and count
	for _, v := range list {
		if !v.written {
			continue
		}
		if !v.source.HasLocation { // its members have them, so it must not
			e[v.part].Locations[v.ID] = spirv.NoLocation
		}
		for i, s := range slotsOf(v.Variable, "") {
			if i == 0 {
				byName[v.source.Name] = s.location
			}
			taken = append(taken, [2]int{s.location, s.typ.Locations()})
		}
	}
	for _, v := range list {
		if v.written {
			continue
		}
		if _, known := byName[v.source.Name]; !known {
			slices.SortFunc(taken, func(a, b [2]int) int { return a[0] - b[0] })
			first, count := 0, v.Type.Locations()
			for _, run := range taken {
				if first+count > run[0] {
					first = max(first, run[0]+run[1])
				}
			}
			byName[v.source.Name], taken = first, append(taken, [2]int{first, count})
		}
		e[v.part].Locations[v.ID] = byName[v.source.Name]
	}
}
