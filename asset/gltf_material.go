package asset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// uvSets is the n of the TEXCOORD_n attributes that fill Mesh.UVs and Mesh.UVs2.
type uvSets [2]gltf.Int

func (l *gltfLoader) readMaterials() error {
	l.progress.begin(0.15, len(l.file.Materials))
	for i := range l.file.Materials {
		from := &l.file.Materials[i]
		m, err := readFactors(from)
		if err == nil {
			err = l.readTextures(i, m)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", place("material", i, from.Name), err)
		}
		l.model.Materials = append(l.model.Materials, m)
		if err := l.progress.advance(1); err != nil {
			return err
		}
	}
	return nil
}

// readFactors sets every optional value of the core, to glTF's default if need be.
func readFactors(from *gltf.Material) (*Material, error) {
	pbr := &from.PBRMetallicRoughness
	base, errBase := numbers("baseColorFactor", pbr.BaseColorFactor, 1, 1, 1, 1)
	glow, errGlow := numbers("emissiveFactor", from.EmissiveFactor, 0, 0, 0)
	if err := cmp.Or(errBase, errGlow); err != nil {
		return nil, err
	}
	mode := slices.Index([]string{AlphaOpaque: "OPAQUE", AlphaMask: "MASK", AlphaBlend: "BLEND"}, cmp.Or(from.AlphaMode, "OPAQUE"))
	if mode < 0 {
		return nil, fmt.Errorf("alphaMode %.20q is none of OPAQUE, MASK and BLEND", from.AlphaMode)
	}
	none := &gltf.TextureInfo{}
	m := &Material{
		Name:              from.Name,
		BaseColor:         opt.Of(math32.RGBA(base[0], base[1], base[2], base[3])),
		Metallic:          valueOr(pbr.MetallicFactor, 1),
		Roughness:         opt.Of(valueOr(pbr.RoughnessFactor, 1)),
		NormalScale:       opt.Of(valueOr(cmp.Or(from.NormalTexture, none).Scale, 1)),
		OcclusionStrength: opt.Of(valueOr(cmp.Or(from.OcclusionTexture, none).Strength, 1)),
		Emissive:          math32.RGB(glow[0], glow[1], glow[2]).Scale(valueOr(from.Extensions.Emissive.EmissiveStrength, 1)),
		AlphaMode:         AlphaMode(mode),
		AlphaCutoff:       opt.Of(valueOr(from.AlphaCutoff, 0.5)),
		DoubleSided:       from.DoubleSided,
		Unlit:             from.Extensions.Unlit != nil,
	}
	if gloss := from.Extensions.SpecularGlossiness; gloss != nil {
		return m, readGlossinessFactors(gloss, m)
	}
	return m, readExtensionFactors(&from.Extensions, m)
}

// textureSlot is a texture of a file's material, and where it goes.
type textureSlot struct {
	name string
	from *gltf.TextureInfo
	to   *TextureRef
}

// textureSlots lists a material's textures in glTF's order of priority.
func textureSlots(from *gltf.Material, m *Material) []textureSlot {
	common := []textureSlot{
		{"normalTexture", from.NormalTexture, &m.NormalTexture},
		{"occlusionTexture", from.OcclusionTexture, &m.OcclusionTexture},
		{"emissiveTexture", from.EmissiveTexture, &m.EmissiveTexture},
	}
	if gloss := from.Extensions.SpecularGlossiness; gloss != nil {
		return slices.Concat(glossinessSlots(gloss, m), common)
	}
	return slices.Concat([]textureSlot{
		{"baseColorTexture", from.PBRMetallicRoughness.BaseColorTexture, &m.BaseColorTexture},
		{"metallicRoughnessTexture", from.PBRMetallicRoughness.MetallicRoughnessTexture, &m.MetallicRoughnessTexture},
	}, common, extensionSlots(&from.Extensions, m))
}

// readTextures goes in order of priority, so that it is the least
// important textures which find a mesh's two sets of coordinates taken.
func (l *gltfLoader) readTextures(index int, m *Material) error {
	from := &l.file.Materials[index]
	slots := textureSlots(from, m)
	var used []gltf.Int
	for _, slot := range slots {
		if slot.from == nil {
			continue
		}
		set := texCoord(slot.from)
		known := slices.Contains(used, set)
		if !known && len(used) == len(uvSets{}) {
			l.model.warn("%s: %s is ignored, as it needs a third set of texture coordinates", place("material", index, from.Name), slot.name)
			continue
		}
		if err := l.readTexture(slot.from, slot.to); err != nil {
			return fmt.Errorf("%s: %w", slot.name, err)
		}
		if !known && slot.to.Image != nil {
			used = append(used, set)
		}
	}
	sets := chooseUVSets(used)
	for _, slot := range slots {
		if slot.to.Image != nil && texCoord(slot.from) == sets[1] {
			slot.to.UVSet = 1
		}
	}
	l.uvSets = append(l.uvSets, sets)
	return nil
}

// texCoord forgives the -1 that some exporters write for the only set.
func texCoord(info *gltf.TextureInfo) gltf.Int {
	return max(info.Extensions.Transform.TexCoord.Or(info.TexCoord), 0)
}

// chooseUVSets fits up to two different sets into the two that a mesh has,
// leaving sets 0 and 1 in their own places.
func chooseUVSets(used []gltf.Int) uvSets {
	switch slices.Sort(used); {
	case len(used) == 2 && used[0] == 1:
		return uvSets{used[1], 1}
	case len(used) == 2:
		return uvSets{used[0], used[1]}
	case len(used) == 1 && used[0] > 1:
		return uvSets{0, used[0]}
	}
	return uvSets{0, 1}
}

func (l *gltfLoader) readTexture(info *gltf.TextureInfo, ref *TextureRef) error {
	if info.Index == nil {
		return errors.New("index is missing")
	}
	texture, err := gltf.At(l.file.Textures, *info.Index, "texture")
	if err != nil || cmp.Or(texture.Extensions.WebP.Source, texture.Source) == nil {
		return err
	}
	if texture.Sampler != nil {
		sampler, err := gltf.At(l.file.Samplers, *texture.Sampler, "sampler")
		if err != nil {
			return err
		}
		ref.Sampler = convertSampler(sampler)
	}
	transform := &info.Extensions.Transform
	offset, errOffset := numbers("offset", transform.Offset, 0, 0)
	scale, errScale := numbers("scale", transform.Scale, 1, 1)
	if err := cmp.Or(errOffset, errScale); err != nil {
		return err
	}
	ref.Transform = UVTransform{Offset: math32.Vec2(offset[0], offset[1]), Rotation: transform.Rotation}
	switch s := math32.Vec2(scale[0], scale[1]); s {
	case math32.Vec2(1, 1): // left zero, so that no transform is the zero value
	case math32.Vec2(0, 0):
		ref.Transform.Scale = math32.Vec2(tinyScale, tinyScale)
	default:
		ref.Transform.Scale = s
	}
	ref.Image, err = l.textureImage(texture)
	return err
}

// textureImage prefers a texture's WebP image to its fallback.
func (l *gltfLoader) textureImage(texture *gltf.Texture) (*Image, error) {
	if webp := texture.Extensions.WebP.Source; webp != nil {
		img, err := l.image(*webp)
		if err == nil || texture.Source == nil {
			return img, err
		}
		l.model.warn("%v; its fallback is used", err)
	}
	return l.image(*texture.Source)
}

// convertSampler gives the default for any code that it does not know.
func convertSampler(from *gltf.Sampler) Sampler {
	const (
		nearest              = 9728
		linear               = 9729
		nearestMipmapNearest = 9984
		linearMipmapNearest  = 9985
		nearestMipmapLinear  = 9986
		clampToEdge          = 33071
		mirroredRepeat       = 33648
	)
	s := map[gltf.Int]Sampler{
		nearest:              {MinFilter: FilterNearest, NoMipmaps: true},
		linear:               {NoMipmaps: true},
		nearestMipmapNearest: {MinFilter: FilterNearest, MipFilter: FilterNearest},
		linearMipmapNearest:  {MipFilter: FilterNearest},
		nearestMipmapLinear:  {MinFilter: FilterNearest},
	}[from.MinFilter]
	if from.MagFilter == nearest {
		s.MagFilter = FilterNearest
	}
	wraps := map[gltf.Int]Wrap{clampToEdge: WrapClamp, mirroredRepeat: WrapMirror}
	s.WrapU, s.WrapV = wraps[from.WrapS], wraps[from.WrapT]
	return s
}

// imageBytes identifies encoded data, so that images which name the same file or
// the same range of a buffer are decoded once.
type imageBytes struct {
	first  *byte
	length int
}

// image returns an Image whose pixels are filled in at the end of the load.
func (l *gltfLoader) image(index gltf.Int) (*Image, error) {
	if img, ok := l.images[index]; ok {
		return img, nil
	}
	from, err := gltf.At(l.file.Images, index, "image")
	if err != nil {
		return nil, err
	}
	file, err := l.file.ImageData(from)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place("image", int(index), from.Name), err)
	}
	if err := source.CheckPresent(file.Data); err != nil {
		return nil, fmt.Errorf("%s: %w", place("image", int(index), cmp.Or(file.Path, from.Name)), err)
	}
	key := imageBytes{&file.Data[0], len(file.Data)}
	img, ok := l.imageSources[key]
	if !ok {
		// glTF has texture coordinates address the pixels as they are stored, whatever EXIF says.
		job, err := l.admitImage(cmp.Or(from.Name, file.Path), file.Data, false)
		if job.place = place("image", int(index), cmp.Or(file.Path, from.Name)); err != nil {
			return nil, fmt.Errorf("%s: %w", job.place, err)
		}
		img = job.image
		l.imageJobs = append(l.imageJobs, job)
		l.imageSources[key] = img
	}
	l.images[index] = img
	return img, nil
}
