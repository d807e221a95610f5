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
)

//go:embed ingot/*.glsl
var includes embed.FS

// The variants that every shader is compiled in.
const (
	Color = "color"
	Depth = "depth"
)

// Host is what shaders are compiled for and checked against.
var Host = &material.Host{
	Version: 1,
	Sets: []material.SetRole{
		{Name: "frame", Supplies: []string{"IngotFrame", "IngotTransforms", "IngotLooks"}},
		{Name: "pass", Supplies: []string{
			"IngotPass", "IngotVisible", "ingotShadowMap", "ingotEnvironmentMap", "ingotAlbedoTable", "IngotLights", "IngotClusters", "ingotPostSource",
			"IngotSpriteLayer", "IngotSpritePositions", "IngotSpriteTurns", "IngotSpriteLooks", "IngotSpriteTrims", "IngotSpriteRanks",
			"IngotSpriteImages", "ingotSpritePages",
		}},
		{Name: "material", Material: true},
	},
	Includes:      []fs.FS{includes},
	Variants:      []material.Variant{{Name: Color}, {Name: Depth, Defines: map[string]string{"INGOT_DEPTH": "1"}}},
	DefaultVertex: "ingot/standard_vertex.glsl",
}
