package render

import (
	"cmp"
	"errors"
	"math/bits"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/passes/sky"
)

// EnvironmentMap is a panorama that lights a scene, and can be seen behind it.
type EnvironmentMap struct {
	r   *Renderer
	gpu *sky.Map // nil once it is closed
}

// EnvironmentMapOptions describes an environment map.
type EnvironmentMapOptions struct {
	// Width is that of the sharpest reflection, in texels round the horizon. It is rounded down to
	// a power of two from 512 to 4096. 0 means the image's, up to 1024.
	Width int
}

// NewEnvironmentMap prepares an equirectangular image, such as a Radiance HDR file's or [SkyImage].
// Its middle is towards +X. An image of bytes is taken to be sRGB. It keeps no reference to img.
func (r *Renderer) NewEnvironmentMap(img *asset.Image, o EnvironmentMapOptions) (*EnvironmentMap, error) {
	if img == nil {
		return nil, errors.New("the environment map's image is nil")
	}
	if err := cmp.Or(r.usable(), img.Validate()); err != nil {
		return nil, err
	}
	width := min(max(cmp.Or(o.Width, min(img.Width, 1024)), 512), 4096)
	made, err := sky.NewMap(r.graph, r.programs, r.textures, img, 1<<(bits.Len(uint(width))-1))
	if err != nil {
		return nil, err
	}
	m := &EnvironmentMap{r, made}
	r.open[m] = struct{}{}
	return m, nil
}

// Close releases the map. A frame that still has it is drawn as if it had none.
func (m *EnvironmentMap) Close() {
	if m.r.disown(m) {
		m.gpu.Close(m.r.dev)
		m.gpu = nil
	}
}
