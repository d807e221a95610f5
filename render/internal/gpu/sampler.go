package gpu

import "github.com/ingot3d/ingot/render/internal/vk"

// SamplerOptions describes how an image is read. The zero value is nearest and repeating.
type SamplerOptions struct {
	Mag, Min     vk.Filter
	Mip          vk.SamplerMipmapMode
	WrapU, WrapV vk.SamplerAddressMode
	Anisotropic  bool
	NoMipmaps    bool // reads only the first level
	Shadow       bool // gives 1 where the reference depth is at least the stored one
}

// Sampler returns a sampler that is shared, and lasts as long as the device.
func (d *Device) Sampler(o SamplerOptions) (vk.Sampler, error) {
	if s, ok := d.samplers[o]; ok {
		return s, nil
	}
	mip, maxLod := o.Mip, float32(vk.LOD_CLAMP_NONE)
	if o.NoMipmaps { // not 0, which would always choose the Mag filter
		mip, maxLod = vk.SAMPLER_MIPMAP_MODE_NEAREST, 0.25
	}
	var s vk.Sampler
	err := d.VK.CreateSampler(d.Handle, &vk.SamplerCreateInfo{
		MagFilter: o.Mag, MinFilter: o.Min, MipmapMode: mip, MaxLod: maxLod,
		AddressModeU: o.WrapU, AddressModeV: o.WrapV, AddressModeW: o.WrapV,
		AnisotropyEnable: vk.Bool(o.Anisotropic) & d.Features.SamplerAnisotropy, MaxAnisotropy: min(8, d.Limits.MaxSamplerAnisotropy),
		CompareEnable: vk.Bool(o.Shadow), CompareOp: vk.COMPARE_OP_GREATER_OR_EQUAL,
	}, &s)
	if err != nil {
		return 0, explain(err)
	}
	d.samplers[o] = s
	return s, nil
}
