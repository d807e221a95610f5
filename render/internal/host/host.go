// Package host is the contract between the renderer and shaders: the include
// files, what the renderer supplies to them, and the variants that it asks for.
//
// Compiled shaders outlive releases, so a supplied block never changes its
// layout. New data comes in a new block, at the end of its set.
package host

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/ingot3d/ingot/material"
)

//go:embed ingot/*.glsl
var includes embed.FS

// The variants that every shader is compiled in.
const (
	Color  = "color"
	Shadow = "shadow"
)

// Host is what shaders are compiled for and checked against.
var Host = &material.Host{
	Version: 2,
	Sets: []material.SetRole{
		{Name: "frame", Supplies: supplies(inputs[:firstOfPass])},
		{Name: "pass", Supplies: supplies(inputs[firstOfPass:])},
		{Name: "material", Material: true},
	},
	PushConstants: []material.Supply{{Name: "IngotDraw"}},
	Accept:        accept,
	Includes:      []fs.FS{includes},
	Variants:      []material.Variant{{Name: Color}, {Name: Shadow, Defines: map[string]string{"INGOT_SHADOW": "1"}}},
	DefaultVertex: "ingot/standard_vertex.glsl",
	DefaultVertexFor: map[string]string{
		"ingot/fragment.glsl":        "ingot/standard_vertex.glsl",
		"ingot/post_fragment.glsl":   "ingot/post_vertex.glsl",
		"ingot/sprite_fragment.glsl": "ingot/sprite_vertex.glsl",
	},
	Advice: advice(map[string][]string{
		"a full-screen pass, with ingot/post_fragment.glsl":     {"ingotSceneNormal"},
		"the fragment stage of a surface or a full-screen pass": {"ingotScreenUV", "ingotSceneColor", "ingotSceneDepth", "ingotScenePosition"},
		"a layer's shader, with ingot/sprite_fragment.glsl":     {"ingotSpriteColor", "ingotSpriteImage", "ingotSourceSize", "ingotLayerPosition", "ingotSpriteLight", "ingotSpriteNormal", "ingotOutputUnlit"},
		"a surface, with ingot/standard_fragment.glsl":          {"ingotStandardSurface", "ingotUV2", "ingotBump"},
		"a fragment stage, with ingot/lighting.glsl":            {"ingotSurface", "ingotShade", "ingotSunVisibility", "ingotEnvironmentLight", "ingotFog"},
		"a vertex stage, with ingot/vertex.glsl":                {"ingotWorldPosition", "ingotWorldNormal", "ingotWorldTangent", "ingotEmit"},
		"a compute stage, with ingot/indirect.glsl":             {"ingotDrawCommand"},
	}),
}

// advice takes the functions by where they can be called.
func advice(places map[string][]string) map[string]string {
	all := map[string]string{}
	for place, functions := range places {
		for _, name := range functions {
			all[name] = "it is only for " + place + "; if this is one, check its arguments"
		}
	}
	return all
}

// Embedded returns what parses one of the renderer's own compiled shaders, once.
func Embedded(compiled []byte) func() *material.Shader {
	return sync.OnceValue(func() *material.Shader {
		s, err := material.ParseShader(compiled)
		if err != nil {
			panic(fmt.Sprintf("render: a built-in shader: %v; run go generate", err))
		}
		return s
	})
}
