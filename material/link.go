package material

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/material/internal/glsl"
	"github.com/ingot3d/ingot/shaderreflect"
)

const (
	maxVariants    = 256
	maxSets        = 64
	maxDescriptors = 1 << 16
	maxBufferBytes = 1 << 28
)

// linker merges the stages of every variant into one layout.
type linker struct {
	shader  *Shader
	host    *Host
	merged  []*claim
	byPlace map[[2]int]*claim
	byName  map[string]*claim
}

// claim is a binding as one stage declares it.
type claim struct {
	Binding
	pos   glsl.Pos
	owner string // the stage, for errors
}

// link completes a shader, whichever way its SPIR-V came.
func (s *Shader) link(host *Host, drafts []draft) (*Shader, error) {
	if len(drafts) == 0 || len(drafts) > maxVariants {
		return nil, errorIn(s.name, "a shader has from 1 to %d programs, not %d", maxVariants, len(drafts))
	}
	l := linker{shader: s, host: host, byPlace: map[[2]int]*claim{}, byName: map[string]*claim{}}
	for i := range drafts {
		if s.Program(drafts[i].variant) != nil {
			return nil, errorIn(s.name, "two variants are named %q; rename one", drafts[i].variant)
		}
		program, err := l.program(&drafts[i])
		if err != nil {
			return nil, err
		}
		s.programs = append(s.programs, program)
	}
	if err := l.finishBindings(); err != nil {
		return nil, err
	}
	for i, p := range s.programs {
		p.Bindings = l.usedBy(&drafts[i])
	}
	if err := host.accept(s, drafts); err != nil {
		return nil, err
	}
	return s, nil
}

func (l *linker) program(d *draft) (*Program, error) {
	slices.SortStableFunc(d.parts, func(a, b *part) int { return cmp.Compare(a.entry.Stage, b.entry.Stage) })
	var stages []shaderreflect.Stage
	for _, p := range d.parts {
		stages = append(stages, p.entry.Stage)
	}
	if list := fmt.Sprint(stages); list != "[vertex fragment]" && list != "[vertex]" && list != "[compute]" {
		return nil, errorIn(l.shader.name, "a program is a vertex stage with at most one fragment stage, or one compute stage, not %.200s", list)
	}
	program := &Program{Variant: d.variant, State: d.state.state(StateOverride{}), declared: d.state}
	var push *claim
	for _, p := range d.parts {
		program.Stages = append(program.Stages, Stage{p.entry.Stage, p.entry.Name, p.words})
		if err := describeInterface(program, d, p); err != nil {
			return nil, err
		}
		nodes := maxTypeNodes
		for _, r := range p.resources() {
			c, err := l.claim(d, p, r, &nodes)
			if err == nil {
				err = l.merge(c)
			}
			if err != nil {
				return nil, err
			}
		}
		if p.entry.PushConstants == nil {
			continue
		}
		c, err := l.claim(d, p, p.entry.PushConstants, &nodes)
		if err == nil && push != nil {
			err = push.join(c)
		}
		if err != nil {
			return nil, err
		}
		push = cmp.Or(push, c)
		program.PushConstants = &push.Binding
	}
	return program, nil
}

func describeInterface(program *Program, d *draft, p *part) error {
	switch p.entry.Stage {
	case shaderreflect.Vertex:
		slots, err := p.slots("in")
		for _, s := range slots {
			program.Inputs = append(program.Inputs, Input{s.name, s.location, s.typ, s.component})
		}
		return err
	case shaderreflect.Fragment:
		slots, err := p.slots("out")
		if err != nil {
			return err
		}
		for _, s := range slots {
			program.Outputs = append(program.Outputs, Output{s.name, s.location, s.typ, s.component, s.variable.Index})
		}
		return d.checkVaryings(d.part(shaderreflect.Vertex), p)
	}
	for axis, size := range p.entry.Workgroup {
		program.Workgroup[axis] = size.Value
	}
	return nil
}

func (l *linker) claim(d *draft, p *part, r *shaderreflect.Resource, nodes *int) (*claim, error) {
	name := p.resourceName(r)
	c := &claim{pos: p.where(resourceStorage, name), owner: d.describe(p), Binding: Binding{
		Name: name, Set: r.Set, Binding: r.Binding, Kind: r.Kind, Count: r.Count, Stages: p.entry.Stage, Type: r.Type, Flags: r.Flags,
	}}
	if c.isBlock() {
		c.Instance, c.Size = r.Name, r.Type.Base().Size
	}
	switch {
	case r.Kind == shaderreflect.PushConstant:
		c.Set, c.Binding.Binding = noSet, noSet
	case r.Kind < 0:
		return nil, errorAt(c.pos, "%q is a %s, which Vulkan lacks; put it in a block", name, r.Kind)
	case r.Count == 0:
		return nil, errorAt(c.pos, "%q is an array of descriptors with no length; give it one", name)
	case r.Set >= maxSets:
		return nil, errorAt(c.pos, "%q is in set %d; sets stop at %d", name, r.Set, maxSets-1)
	}
	if err := checkType(r.Type.Base(), true, nodes); err != nil {
		return nil, errorAt(c.pos, "%q: %w", name, err)
	}
	named := c.Binding
	named.Name = c.label()
	if err := l.host.supplies(named); err != nil {
		return nil, errorAt(c.pos, "%w", err)
	}
	return c, nil
}

func (c *claim) label() string {
	if c.Name == "" && c.Set != noSet {
		return fmt.Sprintf("set%dbinding%d", c.Set, c.Binding.Binding)
	}
	return c.Name
}

func (l *linker) merge(c *claim) error {
	place := [2]int{c.Set, c.Binding.Binding}
	if first := l.byName[c.Name]; first != nil && c.Name != "" && first != l.byPlace[place] {
		return errorAt(c.pos, "%s has %q at set %d, binding %d, but %s has it at set %d, binding %d (%s); make them agree, or leave the numbers out",
			c.owner, c.Name, c.Set, c.Binding.Binding, first.owner, first.Set, first.Binding.Binding, first.pos)
	}
	if first := l.byPlace[place]; first == nil {
		l.byPlace[place], l.merged = c, append(l.merged, c)
	} else if err := first.join(c); err != nil {
		return err
	}
	l.byName[c.Name] = l.byPlace[place]
	return nil
}

// join adds a second declaration of the same place to c.
func (c *claim) join(other *claim) error {
	switch {
	case c.Name != other.Name && c.Name != "" && other.Name != "" && c.Set == noSet:
		return errorAt(other.pos, "%s has the push constants %q, but %s has %q (%s); declare one block for both",
			other.owner, other.Name, c.owner, c.Name, c.pos)
	case c.Name != other.Name && c.Name != "" && other.Name != "":
		return errorAt(other.pos, "%s has %q at set %d, binding %d, where %s has %q (%s); move one, or leave the numbers out",
			other.owner, other.Name, c.Set, c.Binding.Binding, c.owner, c.Name, c.pos)
	}
	a, b := difference(other.Type, c.Type, other.label(), c.label())
	if a == "" && c.Kind != other.Kind {
		a, b = fmt.Sprintf("%s as a %s", other.label(), other.Kind), fmt.Sprintf("it as a %s", c.Kind)
	}
	if a != "" {
		return errorAt(other.pos, "%s has %s, but %s has %s (%s); declare it once, alike for all, above the first stage",
			other.owner, a, c.owner, b, c.pos)
	}
	if c.Name == "" {
		c.Name, c.Type = other.Name, other.Type
	}
	c.Instance = cmp.Or(c.Instance, other.Instance)
	c.Stages |= other.Stages
	c.Flags &= other.Flags
	return nil
}

func compareBindings(a, b Binding) int {
	return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Binding, b.Binding))
}

func (l *linker) finishBindings() error {
	s := l.shader
	var descriptors, bytes int64
	for _, c := range l.merged {
		descriptors += int64(c.Count)
		bytes += int64(c.Count) * int64(c.Size)
		if descriptors > maxDescriptors || bytes > maxBufferBytes {
			return errorAt(c.pos, "with %q the shader has more than %d descriptors or %d MiB of blocks; use a runtime array in a storage buffer",
				c.label(), maxDescriptors, maxBufferBytes>>20)
		}
		c.Name = c.label()
		if err := s.checkHints(&c.Binding); err != nil {
			return err
		}
		s.bindings = append(s.bindings, c.Binding)
	}
	slices.SortFunc(s.bindings, compareBindings)
	s.sets = map[int]*setLayout{}
	for rest, set := s.bindings, 0; set <= max(s.Sets()-1, s.materialSet); set++ {
		n := 0
		for n < len(rest) && rest[n].Set == set {
			n++
		}
		s.sets[set], rest = newSetLayout(s, set, rest[:n:n]), rest[n:]
	}
	return nil
}

func (l *linker) usedBy(d *draft) []Binding {
	stages := map[*claim]shaderreflect.Stage{}
	for _, p := range d.parts {
		for _, r := range p.entry.Resources {
			stages[l.byPlace[[2]int{r.Set, r.Binding}]] |= p.entry.Stage
		}
	}
	var used []Binding
	for c, users := range stages {
		b := c.Binding
		b.Stages = users
		used = append(used, b)
	}
	slices.SortFunc(used, compareBindings)
	return used
}
