// Package builtin holds the renderer's own shaders, compiled.
package builtin

import (
	"embed"
	"fmt"
	"sync"

	"github.com/ingot3d/ingot/material"
)

//go:generate -command compile go run ../../cmd/ingot-shader
//go:generate compile scatter.glsl deform.glsl tonemap.glsl present.glsl pbr.glsl
//go:generate compile prefilter.glsl backdrop.glsl bloom.glsl sprite.glsl overlay.glsl
//go:generate compile -D TEST=1 -o cull_test.shader cull.glsl
//go:generate compile -D SUM=1 -o cull_sum.shader cull.glsl
//go:generate compile -o cull_pack.shader cull.glsl
//go:generate compile -D MASK=1 -o pbr_mask.shader pbr.glsl

//go:embed *.shader
var files embed.FS

var loaded sync.Map

// Shader returns the shader in name.shader, the same one each time.
func Shader(name string) *material.Shader {
	if s, ok := loaded.Load(name); ok {
		return s.(*material.Shader)
	}
	data, err := files.ReadFile(name + ".shader")
	var s *material.Shader
	if err == nil {
		s, err = material.ParseShader(data)
	}
	if err != nil {
		panic(fmt.Sprintf("render: built-in shader %s: %v; run go generate", name, err))
	}
	first, _ := loaded.LoadOrStore(name, s)
	return first.(*material.Shader)
}
