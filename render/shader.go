package render

import (
	"io/fs"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/host"
)

// ShaderOptions are the settings of [CompileShader].
type ShaderOptions struct {
	Defines map[string]string // macros for every stage
	Cache   *material.Cache   // nil means that the shader is always compiled
}

// CompileShader compiles a one-file GLSL material, which may include ingot/*.glsl and
// other files of fsys. It needs glslc on the path, but no device.
// One [ShaderOptions] may follow.
func CompileShader(fsys fs.FS, name string, options ...ShaderOptions) (*material.Shader, error) {
	o := material.Options{Host: host.Host}
	for _, given := range options {
		o.Defines, o.Cache = given.Defines, given.Cache
	}
	return material.Compile(fsys, name, o)
}

// LoadShader reads a shader that the ingot-shader command compiled.
// It needs neither a compiler nor a device.
func LoadShader(compiled []byte) (*material.Shader, error) {
	s, err := material.Load(compiled)
	if err == nil {
		err = host.Host.Check(s)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}
