package host

import (
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Input is a block or a texture that the renderer binds for any shader that asks for it by name.
type Input uint8

// The inputs, in the order of their bindings: first of set 0, and then of set 1.
const (
	Frame Input = iota
	Transforms
	Looks
	View

	Pass
	Visible
	ShadowMap
	EnvironmentMap
	AlbedoTable
	Lights
	Clusters
	PostSource
	SpriteLayer
	SpritePositions
	SpriteTurns
	SpriteLooks
	SpriteTrims
	SpriteRanks
	SpriteImages
	SpritePages
	SceneDepth
	SceneColor
	SceneNormals
	LinearSampler
	SceneMipmaps
	LampShadows
	LampShadowMap
	Air
	OcclusionMap
	Reflections
	ReflectionMaps
	ProbeLayout
	ProbeWallList
	ProbeLight
	SpriteLighting
	SpriteLights
	SpriteLightLists
	SpriteEdges

	InputCount
	firstOfPass = Pass
)

// InputSet has a bit for each input.
type InputSet uint64

// Has reports whether the set has an input.
func (s InputSet) Has(i Input) bool { return s>>i&1 != 0 }

// input is how a shader must declare an Input.
type input struct {
	name    string
	kind    shaderreflect.ResourceKind
	sampler string                       // the GLSL type of a texture
	mirror  func(*material.Shader) error // checks the Go type of a block
}

var inputs = [InputCount]input{
	Frame:      uniform[FrameBlock]("IngotFrame"),
	Transforms: {name: "IngotTransforms", kind: shaderreflect.StorageBuffer},
	Looks:      buffer[Look]("IngotLooks"),
	View:       uniform[ViewBlock]("IngotView"),

	Pass:           uniform[PassBlock]("IngotPass"),
	Visible:        buffer[uint32]("IngotVisible"),
	ShadowMap:      sampler("ingotShadowMap_", "sampler2DShadow"),
	EnvironmentMap: sampler("ingotEnvironmentMap_", "sampler2D"),
	AlbedoTable:    sampler("ingotAlbedoTable_", "sampler2D"),
	Lights:         buffer[Light]("IngotLights"),
	Clusters:       buffer[uint32]("IngotClusters"),
	PostSource:     sampler("ingotPostSource_", "sampler2D"),

	SpriteLayer:     uniform[LayerBlock]("IngotSpriteLayer"),
	SpritePositions: buffer[math32.Vector2]("IngotSpritePositions"),
	SpriteTurns:     buffer[SpriteTurn]("IngotSpriteTurns"),
	SpriteLooks:     buffer[SpriteLook]("IngotSpriteLooks"),
	SpriteTrims:     buffer[SpriteTrim]("IngotSpriteTrims"),
	SpriteRanks:     buffer[uint32]("IngotSpriteRanks"),
	SpriteImages:    buffer[SpriteImage]("IngotSpriteImages"),
	SpritePages:     sampler("ingotSpritePages_", "sampler2DArray"),

	SceneDepth:   sampler("ingotSceneDepth_", "sampler2D"),
	SceneColor:   sampler("ingotSceneColor_", "sampler2D"),
	SceneNormals: sampler("ingotSceneNormals_", "sampler2D"),

	LinearSampler: {name: "ingotLinear_", kind: shaderreflect.Sampler},
	SceneMipmaps:  texture("ingotSceneMipmaps_", "texture2D"),

	LampShadows:   buffer[LampShadow]("IngotLampShadows"),
	LampShadowMap: sampler("ingotLampShadowMap_", "sampler2DShadow"),

	Air:          buffer[AirBlock]("IngotAir"),
	OcclusionMap: texture("ingotOcclusionMap_", "texture2D"),

	Reflections:    buffer[Reflection]("IngotReflections"),
	ReflectionMaps: texture("ingotReflectionMaps_", "texture2DArray"),
	ProbeLayout:    buffer[ProbeGrid]("IngotProbeLayout"),
	ProbeWallList:  buffer[ProbeWalls]("IngotProbeWallList"),
	ProbeLight:     texture("ingotProbeLight_", "texture2D"),

	SpriteLighting:   buffer[SpriteLightingBlock]("IngotSpriteLighting"),
	SpriteLights:     buffer[SpriteLight]("IngotSpriteLights"),
	SpriteLightLists: buffer[uint32]("IngotSpriteLightLists"),
	SpriteEdges:      buffer[SpriteEdge]("IngotSpriteEdges"),
}

// InputNamed returns the input for a binding of set 0 or 1, in a shader that [Host] has accepted.
func InputNamed(name string) Input {
	return Input(slices.IndexFunc(inputs[:], func(in input) bool { return in.name == name }))
}

func uniform[T any](name string) input {
	return input{name: name, kind: shaderreflect.UniformBuffer, mirror: func(s *material.Shader) error { return material.CheckMirror[T](s, name) }}
}

func buffer[T any](name string) input {
	return input{name: name, kind: shaderreflect.StorageBuffer, mirror: func(s *material.Shader) error { return material.CheckMirror[T](s, name+".items") }}
}

func sampler(name, glslType string) input {
	return input{name: name, kind: shaderreflect.CombinedImageSampler, sampler: glslType}
}

// texture is an image that is read through LinearSampler.
func texture(name, glslType string) input {
	return input{name: name, kind: shaderreflect.SampledImage, sampler: glslType}
}

func supplies(inputs []input) (list []material.Supply) {
	for _, in := range inputs {
		list = append(list, material.Supply{Name: in.name, Kind: in.kind})
	}
	return list
}
