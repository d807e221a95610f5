package lightbake

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// finish is what a bake needs of an object's material and look.
type finish struct {
	factors
	color, glow texture
}

type factors struct {
	base                  math32.Color4
	emissive, ownGlow     math32.Color // the first is multiplied by its texture
	cutoff                float32      // 0 unless it is masked
	doubleSided, noShadow bool
}

func newFinish(o *Object) finish {
	m, white := o.material(), math32.RGBA(1, 1, 1, 1)
	f := finish{
		factors{times(m.BaseColor.Or(white), o.Look.Tint.Or(white)), m.Emissive, o.Look.Glow, 0, m.DoubleSided, o.NoShadow},
		newTexture(&m.BaseColorTexture), newTexture(&m.EmissiveTexture),
	}
	if m.AlphaMode == asset.AlphaMask {
		f.cutoff = m.AlphaCutoff.Or(0.5)
	}
	if m.Unlit {
		f.emissive = math32.Color{}
	}
	return f
}

func times(a, b math32.Color4) math32.Color4 { return math32.RGBA(a.R*b.R, a.G*b.G, a.B*b.B, a.A*b.A) }

func rgb(c math32.Color4) math32.Color { return math32.RGB(c.R, c.G, c.B) }

func brightness(c math32.Color) float32 { return c.R + c.G + c.B }

// texture is read at its nearest texel, which many rays average.
type texture struct {
	image *asset.Image // nil is white
	placing
}

type placing struct {
	matrix       math32.Matrix3
	wrapU, wrapV asset.Wrap
	second       bool // set of coordinates
}

func newTexture(r *asset.TextureRef) texture {
	if r.Image == nil {
		return texture{}
	}
	return texture{r.Image, placing{r.Transform.Matrix(), r.Sampler.WrapU, r.Sampler.WrapV, r.UVSet == 1}}
}

// at returns the linear colour at a point of a triangle.
func (t *texture) at(m *asset.Mesh, corners []uint32, u, v float32) math32.Color4 {
	uvs := m.UVs
	if t.second {
		uvs = m.UVs2
	}
	var uv math32.Vector2
	if len(uvs) > 0 {
		uv = uvs[corners[0]].Scale(1 - u - v).Add(uvs[corners[1]].Scale(u)).Add(uvs[corners[2]].Scale(v))
	}
	k := &t.matrix
	return texel(t.image, wrap(k[0]*uv.X+k[3]*uv.Y+k[6], t.image.Width, t.wrapU), wrap(k[1]*uv.X+k[4]*uv.Y+k[7], t.image.Height, t.wrapV))
}

func wrap(x float32, size int, how asset.Wrap) int {
	switch how {
	case asset.WrapRepeat:
		x -= math32.Floor(x)
	case asset.WrapMirror:
		x = math32.Abs(x - 2*math32.Floor(x/2+0.5))
	}
	if !(x > 0) {
		return 0
	}
	return min(int(min(x, 1)*float32(size)), size-1)
}

var linear = func() (table [256]float32) {
	for i := range table {
		table[i] = math32.SRGB(float32(i)/255, 0, 0).R
	}
	return table
}()

// texel takes bytes to be sRGB.
func texel(im *asset.Image, x, y int) math32.Color4 {
	if im.Format != asset.RGBA8 {
		return im.At(x, y)
	}
	p := im.Pix[4*(y*im.Width+x):][:4]
	return math32.Color4{R: linear[p[0]], G: linear[p[1]], B: linear[p[2]], A: float32(p[3]) / 255}
}
