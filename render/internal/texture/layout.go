package texture

import (
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// layout is where the layers of an array, a volume or a cube lie in a plain image.
type layout struct {
	width, height, layers int
	right, down           int // from one layer to the next, in layers
	cross, panorama       bool
	apart                 bool // they are layers already
}

func layoutOf(width, height int, shape gpu.Shape) (layout, error) {
	side, long := min(width, height), max(width, height)
	strip := layout{width: side, height: side, layers: long / side, right: 1}
	if height > width {
		strip.right, strip.down = 0, 1
	}
	switch {
	case shape == gpu.Plain:
		return layout{width: width, height: height, layers: 1}, nil
	case shape != gpu.Cube:
		return strip, material.TextureLayers.Check(width, height)
	case long == 1:
		return layout{width: 1, height: 1, layers: 6}, nil
	case 3*width == 4*height:
		return layout{width: width / 4, height: width / 4, layers: 6, cross: true}, nil
	case width == 2*height:
		return layout{width: max(width/4, 1), height: max(width/4, 1), layers: 6, panorama: true}, nil
	}
	return strip, material.TextureCube.Check(width, height)
}

func (l *layout) patch(layer int) gpu.Patch {
	if l.apart {
		return gpu.Patch{Width: l.width, Height: l.height, Layer: layer}
	}
	cell := [2]int{layer * l.right, layer * l.down}
	if l.cross {
		cell = [...][2]int{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}[layer]
	}
	return gpu.Patch{X: cell[0] * l.width, Y: cell[1] * l.height, Width: l.width, Height: l.height}
}
