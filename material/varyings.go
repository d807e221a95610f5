package material

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/shaderreflect"
)

// slot is an input or output with a location of its own: a variable, or a member of a block.
type slot struct {
	name                string
	location, component int
	typ                 *shaderreflect.Type
	variable            *shaderreflect.Variable
}

func slotsOf(v *shaderreflect.Variable, name string) []slot {
	t := v.Type
	if v.Flags&shaderreflect.PerVertex != 0 && t.Kind == shaderreflect.KindArray {
		t = t.Elem // an element for each vertex of the triangle, all from one output
	}
	if t.Kind != shaderreflect.KindStruct {
		return []slot{{name, v.Location, v.Component, t, v}}
	}
	var slots []slot
	next := v.Location
	for _, m := range t.Members {
		if m.Location >= 0 {
			next = m.Location
		}
		slots = append(slots, slot{name + "." + m.Name, next, m.Component, m.Type, v})
		next += m.Type.Locations()
	}
	return slots
}

// slots returns the stage's own inputs or outputs, by location.
func (p *part) slots(storage string) ([]slot, error) {
	all := p.entry.Inputs
	if storage == "out" {
		all = p.entry.Outputs
	}
	var slots []slot
	nodes := maxTypeNodes
	for i := range all {
		v := &all[i]
		if v.IsBuiltIn() {
			continue
		}
		if err := checkType(v.Type, false, &nodes); err != nil {
			return nil, errorAt(p.pos, "%q: %w", v.Name, err)
		}
		slots = append(slots, slotsOf(v, variableName(v, p, storage))...)
	}
	slices.SortStableFunc(slots, compareSlots)
	return slots, nil
}

func compareSlots(a, b slot) int {
	return cmp.Or(cmp.Compare(a.location, b.location), cmp.Compare(a.component, b.component))
}

// checkVaryings makes sure that the vertex stage writes all that the fragment stage reads.
func (d *draft) checkVaryings(vertex, fragment *part) error {
	outputs, err := vertex.slots("out")
	if err != nil {
		return err
	}
	inputs, err := fragment.slots("in")
	if err != nil {
		return err
	}
	byName := map[string]slot{}
	for _, out := range outputs {
		byName[out.name] = out
	}
	source := func(s slot) string { return vertex.where("out", variableName(s.variable, vertex, "out")).String() }
	for _, in := range inputs {
		if !in.variable.Used {
			continue
		}
		at := fragment.where("in", variableName(in.variable, fragment, "in"))
		if out, ok := byName[in.name]; ok && in.variable.Name != "" && compareSlots(in, out) != 0 {
			return errorAt(at, "%s reads %q at location %d, but %s writes it at location %d (%s); make them agree, or leave both out",
				d.describe(fragment), in.name, in.location, d.describe(vertex), out.location, source(out))
		}
		i, found := slices.BinarySearchFunc(outputs, in, compareSlots)
		if !found {
			return errorAt(at, "%s reads %q at location %d, but %s (%s) has no output there; add one",
				d.describe(fragment), in.name, in.location, d.describe(vertex), vertex.pos)
		}
		out := outputs[i]
		if a, b := difference(in.typ, out.typ, in.name, out.name); a != "" {
			return errorAt(at, "%s reads %s, but %s writes %s (%s); give them one type", d.describe(fragment), a, d.describe(vertex), b, source(out))
		}
		if !out.variable.Used {
			return errorAt(at, "%s reads %q, but %s never writes %q (%s); assign it there",
				d.describe(fragment), in.name, d.describe(vertex), out.name, source(out))
		}
	}
	return nil
}
