package render

import (
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// pipeline returns one of a program's pipelines, which is built when first needed.
func (r *Renderer) pipeline(p *program, key pipelineKey) (vk.Pipeline, error) {
	if pipeline, ok := p.pipelines[key]; ok {
		return pipeline, nil
	}
	v := &p.variants[key.variant]
	var stages []gpu.Stage
	for _, s := range v.Stages {
		stages = append(stages, gpuStage(s))
	}
	var inputs []vk.VertexInputAttributeDescription
	for i, in := range v.Inputs {
		inputs = append(inputs, vk.VertexInputAttributeDescription{Location: uint32(in.Location), Binding: uint32(i), Format: attributes[v.attributes[i]].format})
	}
	var pipeline vk.Pipeline
	var err error
	if p.layout.BindPoint == vk.PIPELINE_BIND_POINT_COMPUTE {
		pipeline, err = r.dev.NewComputePipeline(p.layout, stages[0])
	} else {
		pipeline, err = r.dev.NewPipeline(p.layout, stages, inputs, r.pipelineState(key))
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", p.shader.Name(), err)
	}
	r.dev.NamePipeline(pipeline, p.shader.Name()+" "+variantNames[key.variant])
	p.pipelines[key] = pipeline
	return pipeline, nil
}

func gpuStage(s material.Stage) gpu.Stage {
	return gpu.Stage{Kind: uint32(s.Stage), Code: s.Code, Entry: s.Entry}
}

// buildLike builds the pipelines that values will need to draw the meshes that old has drawn.
func (r *Renderer) buildLike(p, old *program, values *material.Values) error {
	state := values.State(p.variants[colorVariant].Program)
	if p.sprites {
		_, err := r.pipeline(p, spriteKey(state))
		return err
	}
	for key := range old.pipelines {
		if key.sprites || key.variant == shadowVariant && state.Blend != material.BlendOff {
			continue
		}
		if _, err := r.pipeline(p, drawKey(key.variant, key.topology, state)); err != nil {
			return err
		}
	}
	return nil
}

func drawKey(variant int, topology vk.PrimitiveTopology, state material.State) pipelineKey {
	key := pipelineKey{variant: variant, topology: topology}
	if variant == colorVariant {
		key.state = state
		key.state.Cull = 0
	}
	return key
}

func spriteKey(state material.State) pipelineKey {
	return pipelineKey{topology: vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, color: pictureFormat, sprites: true, state: material.State{Blend: state.Blend}}
}

// spriteBlend is for what ingot/sprite_fragment.glsl gives, which is always premultiplied.
func spriteBlend(b material.Blend) vk.PipelineColorBlendAttachmentState {
	switch b {
	case material.BlendAdd:
		return blend(vk.BLEND_FACTOR_ONE, vk.BLEND_FACTOR_ONE)
	case material.BlendMultiply:
		return blend(vk.BLEND_FACTOR_DST_COLOR, vk.BLEND_FACTOR_ONE_MINUS_SRC_ALPHA)
	}
	return blends[material.BlendPremultiplied]
}

func (r *Renderer) pipelineState(key pipelineKey) gpu.State {
	s := key.state
	state := gpu.State{Topology: key.topology, Color: key.color, Blend: blends[s.Blend]}
	switch {
	case key.sprites:
		state.Blend = spriteBlend(s.Blend)
	case key.color != 0: // a full-screen pass
	case key.variant == shadowVariant:
		state.Depth, state.DepthWrite, state.DepthCompare = shadowFormat, true, vk.COMPARE_OP_GREATER
		state.DepthClamp, state.SlopeBias = true, -1
	default:
		state.Color, state.Depth, state.Samples = lightFormat, r.targets.depthFormat, r.targets.samples
		state.DepthWrite, state.DepthCompare = s.DepthWrite, reversedCompares[s.DepthTest]
	}
	return state
}

// reversedCompares turns what a shader says of distance into a test of reversed depth.
var reversedCompares = map[material.Compare]vk.CompareOp{
	material.CompareNever:        vk.COMPARE_OP_NEVER,
	material.CompareLess:         vk.COMPARE_OP_GREATER,
	material.CompareLessEqual:    vk.COMPARE_OP_GREATER_OR_EQUAL,
	material.CompareEqual:        vk.COMPARE_OP_EQUAL,
	material.CompareNotEqual:     vk.COMPARE_OP_NOT_EQUAL,
	material.CompareGreaterEqual: vk.COMPARE_OP_LESS_OR_EQUAL,
	material.CompareGreater:      vk.COMPARE_OP_LESS,
	material.CompareAlways:       vk.COMPARE_OP_ALWAYS,
}

var cullModes = map[material.Cull]uint32{
	material.CullBack:  vk.CULL_MODE_BACK_BIT,
	material.CullFront: vk.CULL_MODE_FRONT_BIT,
	material.CullNone:  vk.CULL_MODE_NONE,
}

var blends = map[material.Blend]vk.PipelineColorBlendAttachmentState{
	material.BlendAlpha:         blend(vk.BLEND_FACTOR_SRC_ALPHA, vk.BLEND_FACTOR_ONE_MINUS_SRC_ALPHA),
	material.BlendPremultiplied: blend(vk.BLEND_FACTOR_ONE, vk.BLEND_FACTOR_ONE_MINUS_SRC_ALPHA),
	material.BlendAdd:           blend(vk.BLEND_FACTOR_SRC_ALPHA, vk.BLEND_FACTOR_ONE),
	material.BlendMultiply:      blend(vk.BLEND_FACTOR_DST_COLOR, vk.BLEND_FACTOR_ZERO),
}

func blend(source, target vk.BlendFactor) vk.PipelineColorBlendAttachmentState {
	return vk.PipelineColorBlendAttachmentState{
		BlendEnable: 1, SrcColorBlendFactor: source, DstColorBlendFactor: target,
		SrcAlphaBlendFactor: vk.BLEND_FACTOR_ONE, DstAlphaBlendFactor: vk.BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
	}
}
