package texture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// storageFormat is a layout qualifier of GLSL, and the bytes of a texel.
type storageFormat struct {
	name   string
	format vk.Format
	size   int
}

var storageFormats = []storageFormat{
	{"rgba32f", vk.FORMAT_R32G32B32A32_SFLOAT, 16}, {"rgba16f", vk.FORMAT_R16G16B16A16_SFLOAT, 8}, {"r32f", vk.FORMAT_R32_SFLOAT, 4},
	{"rgba8", vk.FORMAT_R8G8B8A8_UNORM, 4}, {"rgba8_snorm", vk.FORMAT_R8G8B8A8_SNORM, 4}, {"rg32f", vk.FORMAT_R32G32_SFLOAT, 8},
	{"rg16f", vk.FORMAT_R16G16_SFLOAT, 4}, {"r11f_g11f_b10f", vk.FORMAT_B10G11R11_UFLOAT_PACK32, 4}, {"r16f", vk.FORMAT_R16_SFLOAT, 2},
	{"rgba16", vk.FORMAT_R16G16B16A16_UNORM, 8}, {"rgb10_a2", vk.FORMAT_A2B10G10R10_UNORM_PACK32, 4}, {"rg16", vk.FORMAT_R16G16_UNORM, 4},
	{"rg8", vk.FORMAT_R8G8_UNORM, 2}, {"r16", vk.FORMAT_R16_UNORM, 2}, {"r8", vk.FORMAT_R8_UNORM, 1},
	{"rgba16_snorm", vk.FORMAT_R16G16B16A16_SNORM, 8}, {"rg16_snorm", vk.FORMAT_R16G16_SNORM, 4}, {"rg8_snorm", vk.FORMAT_R8G8_SNORM, 2},
	{"r16_snorm", vk.FORMAT_R16_SNORM, 2}, {"r8_snorm", vk.FORMAT_R8_SNORM, 1}, {"rgba32i", vk.FORMAT_R32G32B32A32_SINT, 16},
	{"rgba16i", vk.FORMAT_R16G16B16A16_SINT, 8}, {"rgba8i", vk.FORMAT_R8G8B8A8_SINT, 4}, {"r32i", vk.FORMAT_R32_SINT, 4},
	{"rg32i", vk.FORMAT_R32G32_SINT, 8}, {"rg16i", vk.FORMAT_R16G16_SINT, 4}, {"rg8i", vk.FORMAT_R8G8_SINT, 2},
	{"r16i", vk.FORMAT_R16_SINT, 2}, {"r8i", vk.FORMAT_R8_SINT, 1}, {"rgba32ui", vk.FORMAT_R32G32B32A32_UINT, 16},
	{"rgba16ui", vk.FORMAT_R16G16B16A16_UINT, 8}, {"rgba8ui", vk.FORMAT_R8G8B8A8_UINT, 4}, {"r32ui", vk.FORMAT_R32_UINT, 4},
	{"rgb10_a2ui", vk.FORMAT_A2B10G10R10_UINT_PACK32, 4}, {"rg32ui", vk.FORMAT_R32G32_UINT, 8}, {"rg16ui", vk.FORMAT_R16G16_UINT, 4},
	{"rg8ui", vk.FORMAT_R8G8_UINT, 2}, {"r16ui", vk.FORMAT_R16_UINT, 2}, {"r8ui", vk.FORMAT_R8_UINT, 1},
}

// describe returns zero for sRGB, which no storage image has.
func describe(format vk.Format) storageFormat {
	if i := slices.IndexFunc(storageFormats, func(f storageFormat) bool { return f.format == format }); i >= 0 {
		return storageFormats[i]
	}
	return storageFormat{}
}

func texelSize(format vk.Format) int {
	if format == PictureFormat {
		return 4
	}
	return describe(format).size
}

func (f storageFormat) numbers() shaderreflect.Kind {
	switch {
	case strings.HasSuffix(f.name, "ui"):
		return shaderreflect.KindUint
	case strings.HasSuffix(f.name, "i"):
		return shaderreflect.KindInt
	}
	return shaderreflect.KindFloat
}

// StorageFormat returns that of a storage image's declaration, or why the device has none.
func StorageFormat(d *gpu.Device, b *material.Binding) (vk.Format, error) {
	name := b.Type.Base().Image.Format.String()
	i := slices.IndexFunc(storageFormats, func(f storageFormat) bool { return f.name == name })
	if i < 0 || !d.Supports(storageFormats[i].format, vk.FORMAT_FEATURE_STORAGE_IMAGE_BIT|vk.FORMAT_FEATURE_SAMPLED_IMAGE_BIT) {
		return 0, fmt.Errorf("%s has no storage images of %s; give %q a format such as rgba8, rgba16f or r32f", d.Name, name, b.Name)
	}
	return storageFormats[i].format, nil
}

// NewStorage returns a zeroed texture for a storage image's declaration.
func (s *Store) NewStorage(b *material.Binding, width, height, depth int, sampling gpu.SamplerOptions) (*Texture, error) {
	format, err := StorageFormat(s.dev, b)
	o := gpu.ImageOptions{Width: width, Height: height, Shape: shapeOf(b), Format: format, Usage: uploadedUsage | vk.IMAGE_USAGE_STORAGE_BIT}
	switch {
	case err != nil:
		return nil, err
	case depth < 0 || depth > 1<<30 || depth > 1 && (o.Shape == gpu.Plain || o.Shape == gpu.Cube):
		return nil, fmt.Errorf("%q is a %s, which cannot have a depth of %d", b.Name, b.Type.Base(), depth)
	case o.Shape == gpu.Cube && width != height:
		return nil, fmt.Errorf("%q is a cube, whose faces cannot be %d x %d; make them square", b.Name, width, height)
	case o.Shape == gpu.Cube:
		depth = 6
	}
	o.Layers = uint32(depth)
	t, err := s.empty(o, sampling)
	if err == nil {
		s.dev.ClearImage(t.Image, [4]float32{})
	}
	return t, err
}

func (s *Store) empty(o gpu.ImageOptions, sampling gpu.SamplerOptions) (*Texture, error) {
	t, err := s.wrap(new(texels), sampling)
	if err != nil {
		return nil, err
	}
	if t.Image, err = s.dev.NewImage(o); err != nil {
		return nil, err
	}
	return t, nil
}

// Blank returns something to bind for a storage image that has been given nothing.
func (s *Store) Blank(b *material.Binding) (*Texture, error) {
	format, err := StorageFormat(s.dev, b)
	key := form{shapeOf(b), format}
	if err != nil || s.blanks[key] != nil {
		return s.blanks[key], err
	}
	t, err := s.NewStorage(b, 1, 1, 1, gpu.SamplerOptions{})
	if err == nil {
		s.blanks[key] = t
	}
	return t, err
}

func (t *Texture) storageFor(b *material.Binding) (gpu.Resource, error) {
	has, declared := describe(t.Image.Format), b.Type.Base()
	if t.Image.Shape != shapeOf(b) || has.numbers() != numbersOf(b) {
		return gpu.Resource{}, fmt.Errorf("the storage texture is %s of %s, which a %s cannot read",
			[...]string{gpu.Plain: "2D", gpu.Array: "an array", gpu.Cube: "a cube", gpu.Volume: "3D"}[t.Image.Shape], has.name, declared)
	}
	if declared.Image.Storage && declared.Image.Format.String() != has.name {
		return gpu.Resource{}, fmt.Errorf("the storage texture holds %s, but the shader has %s; declare them alike", has.name, declared.Image.Format)
	}
	return t.sampling(t.Image)
}
