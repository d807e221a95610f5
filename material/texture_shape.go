package material

import (
	"fmt"

	"github.com/ingot3d/ingot/shaderreflect"
)

// TextureShape is how a texture's declaration has an image cut up.
type TextureShape uint8

// The shapes.
const (
	TexturePlain  TextureShape = iota
	TextureLayers              // of an array or a volume: a row or a column of squares
	TextureCube                // a row or a column of six squares, a cross of 4 by 3, or a panorama of 2 by 1
)

// CubeFaces is the number of images in a cube's list.
const CubeFaces = 6

func textureShapeOf(t *shaderreflect.Type) TextureShape {
	switch im := t.Image; {
	case t.Kind == shaderreflect.KindSampler:
	case im.Dim == shaderreflect.DimCube:
		return TextureCube
	case im.Dim == shaderreflect.Dim3D || im.Arrayed:
		return TextureLayers
	}
	return TexturePlain
}

// Check returns why an image of that size cannot be cut to the shape, or nil. One pixel suits any.
func (s TextureShape) Check(width, height int) error {
	side, long := max(min(width, height), 1), max(width, height)
	switch {
	case s == TextureLayers && long%side != 0:
		return fmt.Errorf("%d x %d pixels cannot be cut into layers; give a row or a column of squares", width, height)
	case s == TextureCube && long != 1 && long != CubeFaces*side && 3*width != 4*height && width != 2*height:
		return fmt.Errorf("%d x %d pixels are no cube; give a row or a column of six squares, a cross of 4 by 3, or a panorama of 2 by 1", width, height)
	}
	return nil
}
