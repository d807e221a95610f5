package render

import (
	"math"

	"github.com/ingot3d/ingot/asset/sheet"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// WithFrame returns a sprite that shows a frame of its Image as if the packer had neither trimmed nor turned it:
// the Size, Pivot and flips of s are those of the whole, upright frame. With no Pivot it takes the frame's.
// Screen is that of the layer's options.
func (s Sprite) WithFrame(f *sheet.Frame, screen bool) Sprite {
	kept := f.Kept()
	size := kept.Size()
	if size.X <= 0 || size.Y <= 0 {
		s.Hidden = true
		return s
	}
	if s.FlipX {
		kept.Min.X = f.Size.X - kept.Max.X
	}
	if s.FlipY {
		kept.Min.Y = f.Size.Y - kept.Max.Y
	}
	pivot := s.Pivot.Or(f.FlippedPivot(s.FlipX, s.FlipY)).Mul(f.Size).Sub(kept.Min).Div(size)
	s.Source, s.Size, s.Pivot = f.Source, s.Size.Mul(size).Div(f.Size), opt.Of(pivot)
	if !f.Rotated {
		return s
	}
	s.Size, s.Scale = math32.Vec2(s.Size.Y, s.Size.X), math32.Vec2(s.Scale.Y, s.Scale.X)
	s.Pivot, s.FlipX, s.FlipY = opt.Of(math32.Vec2(1-pivot.Y, pivot.X)), s.FlipY, s.FlipX
	s.Slice = Insets{Left: s.Slice.Bottom, Top: s.Slice.Left, Right: s.Slice.Top, Bottom: s.Slice.Right}
	if screen {
		s.Rotation -= math.Pi / 2
	} else {
		s.Rotation += math.Pi / 2
	}
	return s
}
