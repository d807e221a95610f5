package material

import (
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/material/internal/glsl"
	"github.com/ingot3d/ingot/material/internal/spirv"
	"github.com/ingot3d/ingot/shaderreflect"
)

// draft is a program before it is linked.
type draft struct {
	variant string
	state   StateOverride
	parts   []*part
}

// part is one stage of a draft.
type part struct {
	code   []byte
	words  []uint32
	module *shaderreflect.Module
	entry  *shaderreflect.EntryPoint

	// What is known of its source, for numbering and for errors.
	pos      glsl.Pos
	order    []glsl.Declaration
	declared map[declarationKey]glsl.Declaration
}

type declarationKey struct{ storage, name string }

const resourceStorage = "uniform"

// partsOf reflects a module, and returns its entry points of the given name, or all for "".
func partsOf(code []byte, entry string, at glsl.Pos) ([]*part, error) {
	module, err := shaderreflect.Parse(code)
	if err != nil {
		return nil, errorAt(at, "%w", err)
	}
	words := spirv.Words(code)
	var parts []*part
	var names []string
	for i := range module.EntryPoints {
		e := &module.EntryPoints[i]
		if names = append(names, e.Name); entry == "" || entry == e.Name {
			parts = append(parts, &part{code: code, words: words, module: module, entry: e, pos: at})
		}
	}
	if len(parts) == 0 {
		return nil, errorAt(at, "the SPIR-V has no entry point %q; %s", entry, suggest.Advice(entry, names))
	}
	return parts, nil
}

func (p *part) declare(all []glsl.Declaration) {
	p.declared = map[declarationKey]glsl.Declaration{}
	for _, d := range all {
		if d.Storage == "buffer" {
			d.Storage = resourceStorage
		}
		if key := (declarationKey{d.Storage, d.Name}); d.Owner == "" && p.declared[key].Name == "" {
			p.declared[key], p.order = d, append(p.order, d)
		}
	}
}

// where returns the line of a declaration if that is known, or else the stage's.
func (p *part) where(storage, name string) glsl.Pos {
	if d, ok := p.declared[declarationKey{storage, name}]; ok {
		return d.Pos
	}
	return p.pos
}

// resources returns what the stage declares. In a module of several entry
// points, only use can tell which declarations are whose.
func (p *part) resources() []*shaderreflect.Resource {
	if len(p.module.EntryPoints) > 1 {
		return p.entry.Resources
	}
	all := make([]*shaderreflect.Resource, len(p.module.Resources))
	for i := range all {
		all[i] = &p.module.Resources[i]
	}
	return all
}

func (d *draft) part(stage shaderreflect.Stage) *part {
	for _, p := range d.parts {
		if p.entry.Stage == stage {
			return p
		}
	}
	return nil
}

// describe names a stage of the draft in an error.
func (d *draft) describe(p *part) string {
	if d.variant == "" {
		return fmt.Sprintf("the %s stage", p.entry.Stage)
	}
	return fmt.Sprintf("the %s stage of variant %q", p.entry.Stage, d.variant)
}

// resourceName returns a block's own name where that is what identifies it, as in
// GLSL. In other languages it names a type, which many variables may have.
func (p *part) resourceName(r *shaderreflect.Resource) string {
	block, language := r.Type.Base().Name, p.module.Language
	byVariable := strings.HasPrefix(block, "type.") || // DXC made it up
		language == shaderreflect.HLSL || language == shaderreflect.Slang || language == shaderreflect.WGSL
	if block != "" && (r.Name == "" || !byVariable) {
		return block
	}
	return r.Name
}

// variableName is the name by which stages match an input or output: for a block, the block's own.
func variableName(v *shaderreflect.Variable, p *part, storage string) string {
	if block := v.Type.Base().Name; p.declared[declarationKey{storage, block}].Block {
		return block
	}
	return v.Name
}
