// Package host is the contract between the renderer and shaders: the include
// files, what the renderer supplies to them, and the variants that it asks for.
//
// Compiled shaders outlive releases, so a supplied block never changes its
// layout. New data comes in a new block, at the end of its set.
package host

import (
	"embed"
	"io/fs"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/shaderreflect"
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
	Version: 1,
	Sets: []material.SetRole{
		{Name: "frame", Supplies: []material.Supply{uniform("IngotFrame"), buffer("IngotTransforms"), buffer("IngotLooks")}},
		{Name: "pass", Supplies: []material.Supply{
			uniform("IngotPass"), buffer("IngotVisible"), sampler("ingotShadowMap_"), sampler("ingotEnvironmentMap_"), sampler("ingotAlbedoTable_"),
			buffer("IngotLights"), buffer("IngotClusters"), sampler("ingotPostSource_"),
			uniform("IngotSpriteLayer"), buffer("IngotSpritePositions"), buffer("IngotSpriteTurns"), buffer("IngotSpriteLooks"),
			buffer("IngotSpriteTrims"), buffer("IngotSpriteRanks"), buffer("IngotSpriteImages"), sampler("ingotSpritePages_"),
		}},
		{Name: "material", Material: true},
	},
	Includes:      []fs.FS{includes},
	Variants:      []material.Variant{{Name: Color}, {Name: Shadow, Defines: map[string]string{"INGOT_SHADOW": "1"}}},
	DefaultVertex: "ingot/standard_vertex.glsl",
	DefaultVertexFor: map[string]string{
		"ingot/fragment.glsl":        "ingot/standard_vertex.glsl",
		"ingot/post_fragment.glsl":   "ingot/post_vertex.glsl",
		"ingot/sprite_fragment.glsl": "ingot/sprite_vertex.glsl",
	},
}

func uniform(name string) material.Supply {
	return material.Supply{Name: name, Kind: shaderreflect.UniformBuffer}
}

func buffer(name string) material.Supply {
	return material.Supply{Name: name, Kind: shaderreflect.StorageBuffer}
}

func sampler(name string) material.Supply {
	return material.Supply{Name: name, Kind: shaderreflect.CombinedImageSampler}
}
