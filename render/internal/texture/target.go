package texture

import (
	"fmt"
	"iter"
	"maps"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// TargetUsage is that of an image which views are drawn to.
const TargetUsage = uploadedUsage | vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT

// NewTarget returns a black texture to draw to.
func (s *Store) NewTarget(width, height int, format vk.Format, sampling gpu.SamplerOptions) (*Texture, error) {
	t, err := s.empty(gpu.ImageOptions{Width: width, Height: height, Format: format, Usage: TargetUsage}, sampling)
	if err == nil {
		s.dev.ClearImage(t.Image, [4]float32{3: 1})
		t.Drawn = 1
	}
	return t, err
}

// StandIn has whatever shows an image show a target instead, or with nil, the image again.
func (s *Store) StandIn(img *asset.Image, target *Texture) error {
	switch {
	case target == nil:
		delete(s.standIns, img)
	case s.standIns[img] != nil:
		return fmt.Errorf("image %q already stands for a target; close that first", img.Name)
	default:
		s.standIns[img] = target
	}
	s.Revision++
	return nil
}

// TargetFor returns the target that an image stands for, or nil.
func (s *Store) TargetFor(img *asset.Image) *Texture { return s.standIns[img] }

// StandIns yields each such image and its target, in no order.
func (s *Store) StandIns() iter.Seq2[*asset.Image, *Texture] { return maps.All(s.standIns) }
