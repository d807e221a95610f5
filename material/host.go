package material

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Host describes the renderer that shaders are compiled for. A nil or zero Host
// supplies nothing and checks nothing: set 0 is the material's, and there is one
// variant, named "".
type Host struct {
	// Version numbers the interface that Includes give to shaders. It is stored
	// with each compiled shader, and [Host.Check] refuses one that is newer.
	Version int

	// Sets gives the role of each descriptor set, by number. If there are any,
	// exactly one is the material's, and a shader may use no set beyond them.
	Sets []SetRole
	// PushConstants lists the push constant blocks that the host fills; their Kind
	// can be left out. If Sets is not empty, a shader may use no other.
	PushConstants []Supply

	// Includes are searched, in order, for an #include that the shader's own file system lacks.
	Includes []fs.FS
	// DefaultVertex names a file in Includes that is the vertex stage of any
	// shader with only a fragment stage. It has no #pragma stage, and does not
	// see the shader's shared text.
	DefaultVertex string
	// DefaultVertexFor replaces DefaultVertex for a shader that includes one of its keys,
	// under any #if. A shader whose includes choose different files is refused.
	DefaultVertexFor map[string]string
	// Advice ends the error of a shader that calls one of these functions where the compiler knows none like it.
	Advice map[string]string

	// Variants lists the programs that every shader is compiled to.
	Variants []Variant

	// Accept, if not nil, has the last word on a compiled shader. With a refusal it may name the
	// binding, vertex input or fragment output at fault, and the error then has that declaration's line.
	Accept func(*Shader) (culprit string, err error)
}

// SetRole says who fills a descriptor set.
type SetRole struct {
	Name string // for errors, such as "frame"
	// Material marks the set of the shader's own parameters, where a resource
	// declared without a set goes.
	Material bool
	// Supplies lists the resources that the host binds in any other set. One
	// declared without a binding takes its index here, so append new ones.
	Supplies []Supply
}

// Supply is a resource that the host fills. A shader must declare it with the same name and kind.
type Supply struct {
	Name string // as in [Binding]
	Kind shaderreflect.ResourceKind
}

func indexOf(supplies []Supply, name string) int {
	return slices.IndexFunc(supplies, func(s Supply) bool { return s.Name == name })
}

// Variant is a named set of defines, such as a renderer's shadow pass.
type Variant struct {
	Name    string
	Defines map[string]string
}

// Check reports whether the host can draw a shader that was compiled earlier:
// that it is not for a newer interface, and asks only for what the host supplies.
// A shader for an older interface may lack newer variants.
func (h *Host) Check(s *Shader) error {
	h, err := h.validated()
	if err != nil {
		return err
	}
	if s.hostVersion > h.Version {
		return errorIn(s.name, "compiled for interface version %d, but the renderer has %d; update the renderer or compile the shader again",
			s.hostVersion, h.Version)
	}
	if s.materialSet != h.materialSet() {
		return errorIn(s.name, "compiled with its parameters in set %d, but the renderer has them in set %d; compile it for this renderer",
			s.materialSet, h.materialSet())
	}
	for _, b := range s.bindings {
		if err := h.supplies(b); err != nil {
			return errorIn(s.name, "%w", err)
		}
	}
	for _, p := range s.programs {
		if p.PushConstants == nil {
			continue
		}
		if err := h.supplies(*p.PushConstants); err != nil {
			return errorIn(s.name, "%w", err)
		}
	}
	return h.accept(s, nil)
}

// accept looks for the culprit's declaration in the drafts, if there are any.
func (h *Host) accept(s *Shader, drafts []draft) error {
	if h.Accept == nil {
		return nil
	}
	culprit, err := h.Accept(s)
	if err == nil {
		return nil
	}
	for _, d := range drafts {
		for _, p := range d.parts {
			for _, storage := range []string{resourceStorage, map[bool]string{true: "in", false: "out"}[p.entry.Stage == shaderreflect.Vertex]} {
				if found, ok := p.declared[declarationKey{storage, culprit}]; ok {
					return errorAt(found.Pos, "%w", err)
				}
			}
		}
	}
	return errorIn(s.name, "%w", err)
}

var unknownFunction = regexp.MustCompile(`'(\w+)' : no matching overloaded function`)

func (h *Host) advise(err error) error {
	if fault, ok := errors.AsType[*Error](err); ok {
		if m := unknownFunction.FindStringSubmatch(fault.Err.Error()); m != nil && h.Advice[m[1]] != "" {
			return &Error{fault.File, fault.Line, fmt.Errorf("%w; %s", fault.Err, h.Advice[m[1]])}
		}
	}
	return err
}

// validated returns the zero Host for nil.
func (h *Host) validated() (*Host, error) {
	if h == nil {
		return &Host{}, nil
	}
	materials := 0
	for _, role := range h.Sets {
		if role.Material {
			materials++
		}
	}
	if len(h.Sets) > 0 && materials != 1 {
		return nil, fmt.Errorf("material: %d of Host.Sets are marked Material; mark exactly one", materials)
	}
	return h, nil
}

func (h *Host) materialSet() int {
	return max(slices.IndexFunc(h.Sets, func(role SetRole) bool { return role.Material }), 0)
}

func (h *Host) variants() []Variant {
	if len(h.Variants) == 0 {
		return []Variant{{}}
	}
	return h.Variants
}

// supplies says why nobody would fill b, or returns nil.
func (h *Host) supplies(b Binding) error {
	switch {
	case len(h.Sets) == 0:
	case b.Set == noSet && indexOf(h.PushConstants, b.Name) < 0:
		return fmt.Errorf("the renderer does not fill the push constant block %q; make it an ordinary uniform block", b.Name)
	case b.Set == noSet:
	case b.Set >= len(h.Sets):
		return fmt.Errorf("%q is in set %d, but the renderer has only sets 0 to %d; leave out its set to make it a parameter",
			b.Name, b.Set, len(h.Sets)-1)
	case !h.Sets[b.Set].Material:
		return h.Sets[b.Set].supplies(b)
	}
	return nil
}

func (r *SetRole) supplies(b Binding) error {
	i := indexOf(r.Supplies, b.Name)
	if i < 0 {
		var names []string
		for _, s := range r.Supplies {
			names = append(names, s.Name)
		}
		return fmt.Errorf("the renderer does not supply %q in set %d, the %s set (%s); leave out its set to make it a parameter",
			b.Name, b.Set, r.Name, suggest.Advice(b.Name, names))
	}
	if kind := r.Supplies[i].Kind; kind != b.Kind {
		return fmt.Errorf("the shader has %q in set %d as a %s, but the renderer supplies one %s; declare it so, or leave out its set to make it a parameter",
			b.Name, b.Set, b.Kind, kind)
	}
	return nil
}
