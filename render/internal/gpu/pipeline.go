package gpu

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// Layout is a pipeline layout and its set layouts.
type Layout struct {
	Handle    vk.PipelineLayout
	BindPoint vk.PipelineBindPoint
	Sets      []SetLayout
}

// NewLayout makes a layout from the bindings of each set.
func (d *Device) NewLayout(point vk.PipelineBindPoint, sets [][]vk.DescriptorSetLayoutBinding) (*Layout, error) {
	l := &Layout{BindPoint: point}
	var handles []vk.DescriptorSetLayout
	for _, bindings := range sets {
		s := SetLayout{bindings: bindings}
		for _, b := range bindings {
			s.count += b.DescriptorCount
		}
		info := vk.DescriptorSetLayoutCreateInfo{BindingCount: uint32(len(bindings)), PBindings: vk.First(bindings)}
		if err := d.VK.CreateDescriptorSetLayout(d.Handle, &info, &s.handle); err != nil {
			d.FreeLayout(l)
			return nil, explain(err)
		}
		l.Sets, handles = append(l.Sets, s), append(handles, s.handle)
	}
	info := vk.PipelineLayoutCreateInfo{SetLayoutCount: uint32(len(handles)), PSetLayouts: vk.First(handles)}
	if err := d.VK.CreatePipelineLayout(d.Handle, &info, &l.Handle); err != nil {
		l.Handle = 0
		d.FreeLayout(l)
		return nil, explain(err)
	}
	return l, nil
}

// FreeLayout destroys a layout once the frames that may use it are done.
func (d *Device) FreeLayout(l *Layout) {
	d.Retire(func() {
		d.VK.DestroyPipelineLayout(d.Handle, l.Handle)
		for _, s := range l.Sets {
			d.VK.DestroyDescriptorSetLayout(d.Handle, s.handle)
		}
	})
}

// State is the part of a graphics pipeline that its shader does not fix.
// Culling, winding and vertex strides are set while drawing.
type State struct {
	Color, Depth vk.Format // zero for none
	Samples      uint32
	Topology     vk.PrimitiveTopology
	Blend        vk.PipelineColorBlendAttachmentState
	DepthWrite   bool
	DepthCompare vk.CompareOp
	DepthClamp   bool    // flatten what is nearer than the near plane, where the device can
	SlopeBias    float32 // depth added per unit of depth slope
}

// withModules calls create with modules that last only as long as the call.
func (d *Device) withModules(stages []Stage, create func([]vk.PipelineShaderStageCreateInfo) error) error {
	infos := make([]vk.PipelineShaderStageCreateInfo, len(stages))
	defer func() {
		for _, info := range infos {
			d.VK.DestroyShaderModule(d.Handle, info.Module)
		}
	}()
	for i, s := range stages {
		infos[i] = vk.PipelineShaderStageCreateInfo{Stage: s.Kind, PName: vk.CString(s.Entry)}
		if err := d.VK.CreateShaderModule(d.Handle, &vk.ShaderModuleCreateInfo{CodeSize: uintptr(len(Bytes(s.Code))), PCode: &s.Code[0]}, &infos[i].Module); err != nil {
			infos[i].Module = 0
			return explain(err)
		}
	}
	return explain(create(infos))
}

// NewComputePipeline builds a pipeline for a compute stage.
func (d *Device) NewComputePipeline(l *Layout, stage Stage) (p vk.Pipeline, err error) {
	err = d.withModules([]Stage{stage}, func(infos []vk.PipelineShaderStageCreateInfo) error {
		return d.VK.CreateComputePipelines(d.Handle, d.cache, 1, &vk.ComputePipelineCreateInfo{Stage: infos[0], Layout: l.Handle}, &p)
	})
	return p, err
}

// NewPipeline builds a graphics pipeline in which input i reads vertex buffer i.
func (d *Device) NewPipeline(l *Layout, stages []Stage, inputs []vk.VertexInputAttributeDescription, s State) (p vk.Pipeline, err error) {
	buffers := make([]vk.VertexInputBindingDescription, len(inputs))
	for i := range buffers {
		buffers[i].Binding = uint32(i)
	}
	dynamic := []vk.DynamicState{vk.DYNAMIC_STATE_VIEWPORT, vk.DYNAMIC_STATE_SCISSOR}
	if len(inputs) > 0 {
		dynamic = append(dynamic, vk.DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE)
	}
	if s.Depth != 0 {
		dynamic = append(dynamic, vk.DYNAMIC_STATE_CULL_MODE, vk.DYNAMIC_STATE_FRONT_FACE)
	}
	s.Blend.ColorWriteMask = vk.COLOR_COMPONENT_R_BIT | vk.COLOR_COMPONENT_G_BIT | vk.COLOR_COMPONENT_B_BIT | vk.COLOR_COMPONENT_A_BIT
	colors := vk.Bool(s.Color != 0)
	info := vk.GraphicsPipelineCreateInfo{
		PNext:  vk.Next(&vk.PipelineRenderingCreateInfo{ColorAttachmentCount: colors, PColorAttachmentFormats: &s.Color, DepthAttachmentFormat: s.Depth}),
		Layout: l.Handle,
		PVertexInputState: &vk.PipelineVertexInputStateCreateInfo{
			VertexBindingDescriptionCount: uint32(len(buffers)), PVertexBindingDescriptions: vk.First(buffers),
			VertexAttributeDescriptionCount: uint32(len(inputs)), PVertexAttributeDescriptions: vk.First(inputs),
		},
		PInputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{Topology: s.Topology},
		PViewportState:      &vk.PipelineViewportStateCreateInfo{ViewportCount: 1, ScissorCount: 1},
		PRasterizationState: &vk.PipelineRasterizationStateCreateInfo{
			LineWidth: 1, DepthClampEnable: vk.Bool(s.DepthClamp) & d.Features.DepthClamp,
			DepthBiasEnable: vk.Bool(s.SlopeBias != 0), DepthBiasSlopeFactor: s.SlopeBias,
		},
		PMultisampleState: &vk.PipelineMultisampleStateCreateInfo{RasterizationSamples: max(s.Samples, 1)},
		PDepthStencilState: &vk.PipelineDepthStencilStateCreateInfo{
			DepthTestEnable: vk.Bool(s.Depth != 0), DepthWriteEnable: vk.Bool(s.DepthWrite), DepthCompareOp: s.DepthCompare,
		},
		PColorBlendState: &vk.PipelineColorBlendStateCreateInfo{AttachmentCount: colors, PAttachments: &s.Blend},
		PDynamicState:    &vk.PipelineDynamicStateCreateInfo{DynamicStateCount: uint32(len(dynamic)), PDynamicStates: &dynamic[0]},
	}
	err = d.withModules(stages, func(infos []vk.PipelineShaderStageCreateInfo) error {
		info.StageCount, info.PStages = uint32(len(infos)), &infos[0]
		return d.VK.CreateGraphicsPipelines(d.Handle, d.cache, 1, &info, &p)
	})
	return p, err
}

// FreePipeline destroys a pipeline once the frames that may use it are done.
func (d *Device) FreePipeline(p vk.Pipeline) {
	d.Retire(func() { d.VK.DestroyPipeline(d.Handle, p) })
}

// cacheStamp heads a saved pipeline cache. Drivers trust what they are given, so a cache
// that is damaged or from another driver is dropped here.
func (d *Device) cacheStamp(data []byte) []byte {
	p := &d.adapter.properties
	stamp := append([]byte("IngotPC1"), p.PipelineCacheUUID[:]...)
	for _, n := range []uint32{p.VendorID, p.DeviceID, p.DriverVersion, crc32.ChecksumIEEE(data)} {
		stamp = binary.LittleEndian.AppendUint32(stamp, n)
	}
	return stamp
}

func (d *Device) createPipelineCache(saved []byte) error {
	var info vk.PipelineCacheCreateInfo
	if n := len(d.cacheStamp(nil)); len(saved) > n && bytes.Equal(saved[:n], d.cacheStamp(saved[n:])) {
		info.InitialDataSize, info.PInitialData = uintptr(len(saved)-n), unsafe.Pointer(&bytes.Clone(saved[n:])[0])
	}
	return made(&d.cache, d.VK.CreatePipelineCache(d.Handle, &info, &d.cache))
}

// PipelineCache returns what Options.PipelineCache takes.
func (d *Device) PipelineCache() ([]byte, error) {
	var size uintptr
	if err := d.VK.GetPipelineCacheData(d.Handle, d.cache, &size, nil); err != nil || size == 0 {
		return nil, explain(err)
	}
	data := make([]byte, size)
	if err := d.VK.GetPipelineCacheData(d.Handle, d.cache, &size, unsafe.Pointer(&data[0])); err != nil {
		return nil, explain(err)
	}
	return append(d.cacheStamp(data[:size]), data[:size]...), nil
}
