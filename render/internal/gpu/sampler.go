package gpu

import "github.com/ingot3d/ingot/render/internal/vk"

// SamplerOptions describes how an image is read. The zero value is nearest and repeating.
type SamplerOptions struct {
	Mag, Min     vk.Filter
	Mip          vk.SamplerMipmapMode
	WrapU, WrapV vk.SamplerAddressMode
	Anisotropic  bool
	Shadow       bool // gives 1 where the reference depth is at least the stored one
}

// Sampler returns a sampler that is shared, and lasts as long as the device.
func (d *Device) Sampler(o SamplerOptions) (vk.Sampler, error) {
	if s, ok := d.samplers[o]; ok {
		return s, nil
	}
	var s vk.Sampler
	err := d.VK.CreateSampler(d.Handle, &vk.SamplerCreateInfo{
		MagFilter: o.Mag, MinFilter: o.Min, MipmapMode: o.Mip, MaxLod: vk.LOD_CLAMP_NONE,
		AddressModeU: o.WrapU, AddressModeV: o.WrapV,
		AnisotropyEnable: vk.Bool(o.Anisotropic) & d.Features.SamplerAnisotropy, MaxAnisotropy: min(8, d.Limits.MaxSamplerAnisotropy),
		CompareEnable: vk.Bool(o.Shadow), CompareOp: vk.COMPARE_OP_GREATER_OR_EQUAL,
	}, &s)
	if err != nil {
		return 0, explain(err)
	}
	d.samplers[o] = s
	return s, nil
}
