package material

import "github.com/ingot3d/ingot/material/internal/glsl"

// SPIRVOptions describes a shader whose stages are already SPIR-V, from any compiler.
type SPIRVOptions struct {
	Name     string // for errors; "shader" by default
	Host     *Host  // nil means the zero Host; its includes and variants are not used
	Programs []SPIRVProgram
}

// SPIRVProgram is one variant: a vertex stage with at most one fragment stage, or one compute stage.
type SPIRVProgram struct {
	Variant string
	Modules []SPIRVModule
	State   StateOverride
}

// SPIRVModule is a module in either byte order.
type SPIRVModule struct {
	Code  []byte
	Entry string // "" takes all of its entry points
}

// NewShader merges precompiled stages, with the checks that [Compile] makes and
// no need for glslc. The code is copied, and its numbers are left as they are.
func NewShader(opts SPIRVOptions) (*Shader, error) {
	host, err := opts.Host.validated()
	if err != nil {
		return nil, err
	}
	s := &Shader{name: opts.Name, hostVersion: host.Version, materialSet: host.materialSet()}
	if s.name == "" {
		s.name = "shader"
	}
	drafts := make([]draft, len(opts.Programs))
	for i, p := range opts.Programs {
		drafts[i] = draft{variant: p.Variant, state: p.State}
		for _, m := range p.Modules {
			parts, err := partsOf(m.Code, m.Entry, glsl.Pos{File: s.name})
			if err != nil {
				return nil, err
			}
			drafts[i].parts = append(drafts[i].parts, parts...)
		}
	}
	return s.link(host, drafts)
}
