package render

import (
	"io/fs"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/host"
)

// CompileShader compiles a one-file GLSL material, which may include ingot/*.glsl and
// other files of fsys. It needs glslc on the path, but no device.
func CompileShader(fsys fs.FS, name string) (*material.Shader, error) {
	return material.Compile(fsys, name, material.Options{Host: host.Host})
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
