package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/ingot3d/ingot/shaderreflect"
)

const maxColumn = 200 // bytes

// report prints a module for people. Each struct is listed once, at the end, so
// that cycles and structs used many times over cannot make the text grow.
type report struct {
	out     *tabwriter.Writer
	structs []*shaderreflect.Type
	labels  map[uint32]string // of each of structs
	taken   map[string]bool
	specs   map[uint32]string
}

func writeText(w io.Writer, m *shaderreflect.Module) error {
	var text bytes.Buffer
	r := report{
		out:    tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0),
		labels: map[uint32]string{}, taken: map[string]bool{}, specs: map[uint32]string{},
	}
	for _, c := range m.SpecConstants {
		r.specs[c.ID] = cmp.Or(c.Name, idName(c.ID))
	}
	title := fmt.Sprintf("SPIR-V %d.%d", m.Major, m.Minor)
	if m.Language != shaderreflect.UnknownLanguage {
		title += " from " + m.Language.String()
	}
	r.row(title)
	for _, e := range m.EntryPoints {
		r.entryPoint(e)
	}
	r.resources(m)
	r.specConstants(m.SpecConstants)
	for i := 0; i < len(r.structs); i++ { // listing one adds those it holds
		r.members(r.structs[i])
	}
	_ = r.out.Flush() // to memory
	out := bufio.NewWriter(w)
	for line := range bytes.Lines(text.Bytes()) {
		_, _ = out.Write(bytes.TrimRight(line, " \n")) // Flush reports the first error
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}

// row keeps control characters in a module's names from reaching the terminal,
// and an absurdly long name from widening every row.
func (r *report) row(cells ...string) {
	for i, cell := range cells {
		if i < len(cells)-1 && len(cell) > maxColumn {
			cell = cell[:maxColumn] + "..."
		}
		cells[i] = strings.Map(func(c rune) rune {
			if unicode.IsGraphic(c) {
				return c
			}
			return unicode.ReplacementChar
		}, cell)
	}
	_, _ = io.WriteString(r.out, strings.Join(cells, "\t")+"\n") // to memory
}

func (r *report) heading(text string) {
	r.row()
	r.row(text)
}

// notes joins the remarks that are not empty.
func notes(remarks ...string) string {
	return strings.Join(slices.DeleteFunc(remarks, func(s string) bool { return s == "" }), ", ")
}

func when(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func (r *report) entryPoint(e shaderreflect.EntryPoint) {
	r.heading(fmt.Sprintf("Entry point %s (%s)", e.Name, e.Stage))
	if hasWorkgroup(e) {
		r.row("", "workgroup "+r.extent(e.Workgroup[0])+" x "+r.extent(e.Workgroup[1])+" x "+r.extent(e.Workgroup[2]))
	}
	r.variables("in", e.Inputs)
	r.variables("out", e.Outputs)
	var used []string
	for _, resource := range e.Resources {
		used = append(used, resourceName(resource))
	}
	if e.PushConstants != nil {
		used = append(used, resourceName(e.PushConstants))
	}
	r.row("", "uses "+cmp.Or(notes(used...), "no resources"))
}

func resourceName(r *shaderreflect.Resource) string {
	return cmp.Or(r.Name, r.Type.Base().Name, idName(r.ID))
}

func place(location, component int, builtIn shaderreflect.BuiltIn) string {
	return notes(when(location >= 0, "location %d", location), when(component != 0, "component %d", component),
		when(builtIn != shaderreflect.NotBuiltIn, "built-in %s", builtIn))
}

func (r *report) variables(direction string, list []shaderreflect.Variable) {
	for _, v := range list {
		r.row("", direction, cmp.Or(place(v.Location, v.Component, v.BuiltIn), "block"), r.typeName(v.Type), v.Name,
			notes(when(v.Index != 0, "index %d", v.Index), v.Flags.String(), v.Semantic, when(!v.Used, "unused")))
	}
}

func (r *report) resources(m *shaderreflect.Module) {
	list := slices.Clone(m.Resources)
	slices.SortStableFunc(list, func(a, b shaderreflect.Resource) int {
		return cmp.Or(cmp.Compare(a.Set, b.Set), cmp.Compare(a.Binding, b.Binding))
	})
	if list = append(list, m.PushConstants...); len(list) > 0 {
		r.heading("Resources")
	}
	for _, it := range list {
		format := it.Type.Base().Image.Format
		r.row("", when(it.Kind != shaderreflect.PushConstant, "set %d, binding %d", it.Set, it.Binding),
			it.Kind.String(), r.typeName(it.Type), resourceName(&it),
			notes(it.Flags.String(), when(format != 0, "%s", format), when(it.Location >= 0, "location %d", it.Location),
				when(it.Kind == shaderreflect.InputAttachment, "attachment %d", it.AttachmentIndex),
				when(it.Kind == shaderreflect.AtomicCounter, "offset %d", it.Offset)))
	}
}

func (r *report) specConstants(list []shaderreflect.SpecConstant) {
	if len(list) > 0 {
		r.heading("Specialization constants")
	}
	for _, c := range list {
		r.row("", fmt.Sprintf("id %d", c.SpecID), c.Type.String(), r.specs[c.ID]+" = "+defaultValue(c))
	}
}

func (r *report) members(t *shaderreflect.Type) {
	laidOut := len(t.Members) == 1 && t.Members[0].Location < 0 && t.Members[0].BuiltIn == shaderreflect.NotBuiltIn ||
		slices.ContainsFunc(t.Members, func(m shaderreflect.Member) bool { return m.Offset != 0 })
	r.heading(notes("Struct "+r.labels[t.ID], when(laidOut, "%d bytes", t.Size)))
	for i, m := range t.Members {
		base := m.Type.Base()
		var strides []string
		for array := m.Type; array != base && array.Stride != 0; array = array.Elem {
			strides = append(strides, strconv.Itoa(array.Stride))
		}
		matrix := base.Kind == shaderreflect.KindMatrix && base.Stride != 0
		r.row("", cmp.Or(place(m.Location, m.Component, m.BuiltIn), when(laidOut, "offset %d", m.Offset)),
			r.typeName(m.Type), memberName(t, i),
			notes(when(laidOut && m.Type.Size > 0, "%d bytes", m.Type.Size), when(strides != nil, "stride %s", strings.Join(strides, " and ")),
				when(matrix && base.RowMajor, "row-major, row stride %d", base.Stride),
				when(matrix && !base.RowMajor, "column stride %d", base.Stride), m.Flags.String(), m.Semantic))
	}
}

func (r *report) extent(e shaderreflect.Extent) string {
	if e.ConstantID == 0 {
		return strconv.Itoa(e.Value)
	}
	return cmp.Or(r.specs[e.ConstantID], "specialized") + "=" + strconv.Itoa(e.Value)
}

// typeName spells a type, and queues the struct that it ends in.
func (r *report) typeName(t *shaderreflect.Type) string {
	var suffix strings.Builder
	for base := t.Base(); t != base; t = t.Elem {
		length := shaderreflect.Extent{Value: t.Len, ConstantID: t.LenConstantID}
		suffix.WriteString("[" + when(t.Kind == shaderreflect.KindArray, "%s", r.extent(length)) + "]")
	}
	switch t.Kind {
	case shaderreflect.KindPointer:
		return r.typeName(t.Elem) + "*" + suffix.String()
	case shaderreflect.KindStruct:
		return r.label(t) + suffix.String()
	}
	return t.String() + suffix.String()
}

// label tells apart structs of one name, such as one source struct in two layouts.
func (r *report) label(t *shaderreflect.Type) string {
	if _, queued := r.labels[t.ID]; !queued {
		name := t.String()
		if r.taken[name] {
			name += idName(t.ID)
		}
		r.labels[t.ID], r.taken[name], r.structs = name, true, append(r.structs, t)
	}
	return r.labels[t.ID]
}
