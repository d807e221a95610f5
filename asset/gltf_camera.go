package asset

import (
	"cmp"
	"fmt"
	"math"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
)

func (l *gltfLoader) readCameras() error {
	for i := range l.file.Cameras {
		from := &l.file.Cameras[i]
		camera, err := readCamera(from)
		if err != nil {
			return fmt.Errorf("%s: %w", place("camera", i, from.Name), err)
		}
		l.model.Cameras = append(l.model.Cameras, camera)
	}
	return nil
}

func readCamera(from *gltf.Camera) (*Camera, error) {
	c := &Camera{Name: from.Name}
	switch p, o := from.Perspective, from.Orthographic; {
	case from.Type == "perspective" && p != nil:
		c.FieldOfView, c.Aspect, c.Near, c.Far = p.YFov, max(p.AspectRatio, 0), p.ZNear, cmp.Or(p.ZFar.Or(0), math32.Inf(1))
		if c.FieldOfView <= 0 || c.Near <= 0 {
			return nil, fmt.Errorf("yfov %v and znear %v must both be above 0", c.FieldOfView, c.Near)
		}
	case from.Type == "orthographic" && o != nil:
		x, y := math32.Abs(o.XMag), math32.Abs(o.YMag)
		if x == 0 || y == 0 || o.ZFar == 0 {
			return nil, fmt.Errorf("none of xmag %v, ymag %v and zfar %v may be 0", o.XMag, o.YMag, o.ZFar)
		}
		c.Near, c.Far = o.ZNear, o.ZFar.Or(math.MaxFloat32)
		c.Height, c.Aspect = min(2*y, math.MaxFloat32), min(x/y, math.MaxFloat32)
	default:
		return nil, fmt.Errorf("type %.20q must be perspective or orthographic, beside an object of that name", from.Type)
	}
	if c.Far <= c.Near {
		return nil, fmt.Errorf("zfar %v is not beyond znear %v", c.Far, c.Near)
	}
	return c, nil
}
