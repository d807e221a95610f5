package render

import (
	"fmt"
	"unsafe"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// supplies are the resources that shaders ask the renderer for by name.
// A pass sets those that it has, and binds a program to whichever it wants.
type supplies struct {
	frame, transforms, looks                           gpu.Resource
	pass, visible, shadowMap                           gpu.Resource
	changes, rows                                      gpu.Resource
	deformation, rig, posture, vertices                gpu.Resource
	frustum, members, chunks, draws, tallies, commands gpu.Resource
	environmentMap, albedoTable                        gpu.Resource
	lights, clusters                                   gpu.Resource
	second, postSource                                 gpu.Resource
	source, post                                       gpu.Resource
	spritePages                                        gpu.Resource
	layer                                              [layerBuffers]gpu.Resource
}

const (
	useIncludes    = "use the functions of ingot/*.glsl"
	spriteIncludes = "a layer's shader includes ingot/sprite_fragment.glsl"
)

// find returns the supply for a binding, having checked the Go type that mirrors it.
func (s *supplies) find(shader *material.Shader, b material.Binding) (*gpu.Resource, error) {
	const uniform, storage, sampler = shaderreflect.UniformBuffer, shaderreflect.StorageBuffer, shaderreflect.CombinedImageSampler
	type supply struct {
		resource *gpu.Resource
		kind     shaderreflect.ResourceKind
		check    func(*material.Shader, string) error
		member   string
	}
	found, ok := map[string]supply{
		"IngotFrame":      {&s.frame, uniform, material.CheckMirror[frameBlock], ""},
		"IngotTransforms": {&s.transforms, storage, nil, ""},
		"IngotLooks":      {&s.looks, storage, material.CheckMirror[lookRow], ".items"},
		"IngotPass":       {&s.pass, uniform, material.CheckMirror[passBlock], ""},
		"IngotVisible":    {&s.visible, storage, material.CheckMirror[uint32], ".items"},
		"ingotShadowMap_": {&s.shadowMap, sampler, nil, ""},

		"Deformation": {&s.deformation, storage, material.CheckMirror[deformBlock], ""},
		"Rig":         {&s.rig, storage, nil, ""},
		"Posture":     {&s.posture, storage, nil, ""},
		"Vertices":    {&s.vertices, storage, nil, ""},

		"ingotEnvironmentMap_": {&s.environmentMap, sampler, nil, ""},
		"ingotAlbedoTable_":    {&s.albedoTable, sampler, nil, ""},
		"IngotLights":          {&s.lights, storage, material.CheckMirror[lightRow], ".items"},
		"IngotClusters":        {&s.clusters, storage, material.CheckMirror[uint32], ".items"},
		"ingotPostSource_":     {&s.postSource, sampler, nil, ""},
		"second":               {&s.second, sampler, nil, ""},
		"Bloom":                {&s.post, storage, material.CheckMirror[bloomBlock], ""},
		"Prefilter":            {&s.post, storage, material.CheckMirror[prefilterBlock], ""},

		"IngotSpriteLayer":     {&s.layer[layerBlockBuffer], uniform, material.CheckMirror[layerBlock], ""},
		"IngotSpritePositions": {&s.layer[positionBuffer], storage, material.CheckMirror[math32.Vector2], ".items"},
		"IngotSpriteTurns":     {&s.layer[turnBuffer], storage, material.CheckMirror[spriteTurn], ".items"},
		"IngotSpriteLooks":     {&s.layer[lookBuffer], storage, material.CheckMirror[spriteLook], ".items"},
		"IngotSpriteTrims":     {&s.layer[trimBuffer], storage, material.CheckMirror[spriteTrim], ".items"},
		"IngotSpriteRanks":     {&s.layer[rankBuffer], storage, material.CheckMirror[uint32], ".items"},
		"IngotSpriteImages":    {&s.layer[imageBuffer], storage, material.CheckMirror[spriteImage], ".items"},
		"ingotSpritePages_":    {&s.spritePages, sampler, nil, ""},

		"Overlay":         {&s.post, uniform, material.CheckMirror[overlayBlock], ""},
		"OverlayVertices": {&s.vertices, storage, nil, ""},

		"Changes":    {&s.changes, storage, material.CheckMirror[change], ".changes"},
		"Rows":       {&s.rows, storage, nil, ""},
		"Frustum":    {&s.frustum, uniform, material.CheckMirror[frustumBlock], ""},
		"Transforms": {&s.transforms, storage, nil, ""},
		"Members":    {&s.members, storage, material.CheckMirror[uint32], ".members"},
		"Chunks":     {&s.chunks, storage, material.CheckMirror[chunk], ".chunks"},
		"Draws":      {&s.draws, storage, material.CheckMirror[drawRow], ".draws"},
		"Tallies":    {&s.tallies, storage, nil, ""},
		"Visible":    {&s.visible, storage, material.CheckMirror[uint32], ".visible"},
		"Commands":   {&s.commands, storage, material.CheckMirror[vk.DrawIndexedIndirectCommand], ".commands"},
		"Tone":       {&s.post, uniform, material.CheckMirror[toneBlock], ""},
		"Window":     {&s.post, uniform, material.CheckMirror[windowBlock], ""},
		"source":     {&s.source, sampler, nil, ""},
	}[b.Name]
	samplerType := "sampler2D" + map[*gpu.Resource]string{&s.shadowMap: "Shadow", &s.spritePages: "Array"}[found.resource]
	switch {
	case !ok:
		return nil, fmt.Errorf("the renderer supplies no %s named %q; %s", b.Kind, b.Name, useIncludes)
	case b.Kind != found.kind || b.Type != b.Type.Base():
		return nil, fmt.Errorf("the shader has %q in set %d as a %s (%s), but the renderer supplies one %s; %s", b.Name, b.Set, b.Kind, b.Type, found.kind, useIncludes)
	case found.kind == sampler && b.Type.String() != samplerType:
		return nil, fmt.Errorf("the shader has %q in set %d as a %s, but the renderer supplies a %s; %s", b.Name, b.Set, b.Type, samplerType, useIncludes)
	case found.check != nil:
		if err := found.check(shader, b.Name+found.member); err != nil {
			return nil, fmt.Errorf("the shader's %q in set %d is not laid out as the renderer's (%w); %s", b.Name, b.Set, err, useIncludes)
		}
	case found.resource == &s.transforms || found.resource == &s.rows:
		if size := int(unsafe.Sizeof(rowValues{})); itemSize(&b) != size {
			return nil, fmt.Errorf("the items of %q have %d bytes, not the renderer's %d; %s", b.Name, itemSize(&b), size, useIncludes)
		}
	}
	return found.resource, nil
}

// itemSize returns the stride of the array that a storage buffer holds.
func itemSize(b *material.Binding) int { return b.Type.Base().Members[0].Type.Stride }

// These mirror the blocks of the same names.
type (
	passBlock    struct{ viewProjection math32.Matrix4 }
	frustumBlock struct {
		planes           [6]math32.Vector4
		skipped, rowMask uint32
	}
	toneBlock struct {
		exposure float32
		mode     uint32
		bloom    float32
	}
	windowBlock struct {
		size           math32.Vector2
		encode, decode uint32
	}
)

// supply puts a block in this frame's memory and points a supply at it.
func supply[T any](r *Renderer, to *gpu.Resource, block *T) (err error) {
	*to, err = r.dev.Stage(gpu.Bytes(unsafe.Slice(block, 1)))
	return err
}
