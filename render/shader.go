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
	// Compiler is the path of glslc. By default it is looked for on PATH, then under $VULKAN_SDK.
	Compiler string
	// Name is what the renderer's errors call the shader, such as a path that a person can open. "" means its name in fsys.
	Name string
}

// CompileShader compiles a one-file GLSL material or compute shader, which may include
// ingot/*.glsl and other files of fsys. It needs glslc, but no device.
// It refuses a shader that asks for something that the renderer does not have.
func CompileShader(fsys fs.FS, name string, o ShaderOptions) (*material.Shader, error) {
	return checked(material.Compile(fsys, name, material.Options{Host: host.Host, Defines: o.Defines, Cache: o.Cache, Compiler: o.Compiler, Name: o.Name}))
}

// ParseShader reads a shader that the ingot-shader command compiled.
// It needs neither a compiler nor a device.
func ParseShader(compiled []byte) (*material.Shader, error) {
	return checked(material.ParseShader(compiled))
}

func checked(s *material.Shader, err error) (*material.Shader, error) {
	if err == nil {
		err = host.Host.Check(s)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}
