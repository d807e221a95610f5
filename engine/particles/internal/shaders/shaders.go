// Package shaders holds the particles' shaders, compiled.
package shaders

import (
	"embed"
	"sync"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

//go:generate -command compile go run github.com/ingot3d/ingot/render/cmd/ingot-shader
//go:generate compile simulate.glsl sort.glsl billboard.glsl mesh.glsl
//go:generate compile -D LIT=1 -o billboard_lit.shader billboard.glsl
//go:generate compile -D SOFT=1 -o billboard_soft.shader billboard.glsl
//go:generate compile -D LIT=1 -D SOFT=1 -o billboard_lit_soft.shader billboard.glsl

//go:embed *.shader
var files embed.FS

var loaded sync.Map

// Load returns the shader in name.shader, the same one each time.
func Load(name string) (*material.Shader, error) {
	if s, ok := loaded.Load(name); ok {
		return s.(*material.Shader), nil
	}
	data, err := files.ReadFile(name + ".shader")
	if err != nil {
		return nil, err
	}
	s, err := render.ParseShader(data)
	if err != nil {
		return nil, err
	}
	first, _ := loaded.LoadOrStore(name, s)
	return first.(*material.Shader), nil
}
