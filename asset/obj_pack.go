package asset

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32/opt"
)

// pendingMaps is the textures that MTL keeps apart and a Material keeps as channels.
type pendingMaps struct {
	material                   *Material
	alpha, roughness, metallic TextureRef
	bumpFile                   string // which may hold heights, though exporters write normal maps there too
	alphaInColor               bool   // one file is named for both
}

// packing is where each channel of a new image comes from; with no image it is 255.
type packing [4]struct {
	image   *Image
	channel int
}

type imageTraits struct{ grey, opaque bool }

// mapPacker makes each packed image once, however many materials use it.
type mapPacker struct {
	budget *source.Budget
	cache  *ImageCache
	packed map[packing]*Image
	traits map[*Image]imageTraits
}

func (k mapPacker) apply(p pendingMaps, model *Model) (err error) {
	const red, green, blue, alpha = 0, 1, 2, 3
	m := p.material
	if bump := m.NormalTexture.Image; bump != nil && p.bumpFile != "" && k.traitsOf(bump).grey {
		model.warn("%s: the bump map %.200q holds heights, not normals, and is ignored", label("material", m.Name), p.bumpFile)
		m.NormalTexture = TextureRef{}
	}
	if mask, color := p.alpha.Image, m.BaseColorTexture.Image; mask != nil {
		if m.AlphaMode = AlphaBlend; !p.alphaInColor {
			from := packing{{color, red}, {color, green}, {color, blue}, {mask, alpha}}
			if k.traitsOf(mask).opaque {
				from[alpha].channel = red
			}
			m.BaseColorTexture = cmp.Or(m.BaseColorTexture, p.alpha)
			if m.BaseColorTexture.Image, err = k.pack(from); err != nil {
				return err
			}
		}
	}
	if p.roughness.Image != nil {
		m.Roughness = opt.Float(1)
	}
	if p.metallic.Image != nil {
		m.Metallic = 1
	}
	// A grey map is the same in every channel, and one packed already has them so.
	if m.MetallicRoughnessTexture = cmp.Or(p.roughness, p.metallic); p.roughness.Image != p.metallic.Image {
		m.MetallicRoughnessTexture.Image, err = k.pack(packing{green: {p.roughness.Image, green}, blue: {p.metallic.Image, blue}})
	}
	return err
}

func (k mapPacker) traitsOf(img *Image) imageTraits {
	t, ok := k.traits[img]
	if !ok {
		const noise = 8 // that JPEG may leave between the channels of a grey
		t = imageTraits{grey: true, opaque: true}
		for p := range slices.Chunk(img.Pix, 4) {
			t.grey, t.opaque = t.grey && max(p[0], p[1], p[2])-min(p[0], p[1], p[2]) <= noise, t.opaque && p[3] == 255
		}
		k.traits[img] = t
	}
	return t
}

// pack stretches every source to the size of the largest.
func (k mapPacker) pack(from packing) (*Image, error) {
	if img, ok := k.packed[from]; ok {
		return img, nil
	}
	largest := &Image{}
	for _, s := range from {
		if s.image != nil && len(s.image.Pix) > len(largest.Pix) {
			largest = s.image
		}
	}
	w, h := largest.Width, largest.Height
	if err := k.budget.SpendImage(int64(w), int64(h), int64(len(largest.Pix)), 0); err != nil {
		return nil, err
	}
	img := &Image{Name: largest.Name, Width: w, Height: h, Pix: bytes.Repeat([]byte{255}, len(largest.Pix))}
	for channel, s := range from {
		for y := 0; s.image != nil && y < h; y++ {
			row := s.image.Pix[4*s.image.Width*(y*s.image.Height/h):]
			for x := range w {
				img.Pix[4*(y*w+x)+channel] = row[4*(x*s.image.Width/w)+s.channel]
			}
		}
	}
	k.packed[from] = k.cache.sharePacked(img)
	return k.packed[from], nil
}
