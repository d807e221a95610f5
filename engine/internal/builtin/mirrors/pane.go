package mirrors

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"sync"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader mirror.glsl

//go:embed mirror.shader
var compiled []byte

var shader = sync.OnceValues(func() (*material.Shader, error) { return render.ParseShader(compiled) })

// idleLimit is for how many pictures a target outlasts its use, so that looking away and back makes none.
const idleLimit = 600

// pane is what the GPU has of one mirror.
type pane struct {
	material *render.Material
	viewers  [4]viewer // as many as the shader has
	drawn    int       // the picture that last had it
}

// viewer is the reflection for one camera.
type viewer struct {
	values    *material.Values
	picture   string // the path of its sampler
	eye, axis material.Param[math32.Vector4]
	target    *render.Texture // nil while it is not needed
	idle      int
}

func newPane(r *render.Renderer) (*pane, error) {
	s, err := shader()
	if err != nil {
		return nil, err
	}
	p, values := new(pane), material.NewValues(s)
	for i := range p.viewers {
		eye, eyeErr := material.Find[math32.Vector4](values, fmt.Sprintf("eyes[%d]", i))
		axis, axisErr := material.Find[math32.Vector4](values, fmt.Sprintf("axes[%d]", i))
		if err := errors.Join(eyeErr, axisErr); err != nil {
			return nil, err
		}
		p.viewers[i] = viewer{values: values, picture: fmt.Sprintf("pictures[%d]", i), eye: eye, axis: axis}
	}
	if p.material, err = r.NewMaterial(values, render.MaterialOptions{}); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *pane) close() {
	p.material.Close()
	for i := range p.viewers {
		p.viewers[i].dropTarget()
	}
}

// follow has the shader take this reflection for a view, and returns the target that it is to be drawn to.
func (v *viewer) follow(r *render.Renderer, view *scene.View, scale float32) (*render.Texture, error) {
	width, height := float32(view.Viewport.Dx()), float32(view.Viewport.Dy())
	if err := v.resize(r, max(int(math32.Round(width*scale)), 1), max(int(math32.Round(height*scale)), 1)); err != nil {
		return nil, err
	}
	c := &view.Camera
	back := c.Rotation.OrIdentity().Normalize().Rotate(math32.Vec3(0, 0, 1))
	v.eye.Set(math32.Vec4(c.Position.X, c.Position.Y, c.Position.Z, halfHeight(c)))
	v.axis.Set(math32.Vec4(back.X, back.Y, back.Z, width/height))
	v.idle = 0
	return v.target, nil
}

func (v *viewer) resize(r *render.Renderer, width, height int) (err error) {
	if v.target != nil {
		if w, h := v.target.Size(); w == width && h == height {
			return nil
		}
	}
	v.dropTarget()
	clamped := asset.Sampler{WrapU: asset.WrapClamp, WrapV: asset.WrapClamp}
	if v.target, err = r.NewTarget(render.TargetOptions{Width: width, Height: height, HDR: true, Sampler: clamped}); err != nil {
		return err
	}
	return v.values.SetTexture(v.picture, v.target)
}

func (v *viewer) rest() {
	if v.idle++; v.idle == 1 {
		v.eye.Set(math32.Vector4{})
		v.axis.Set(math32.Vector4{})
	} else if v.idle > idleLimit {
		v.dropTarget()
	}
}

func (v *viewer) dropTarget() {
	if v.target != nil {
		v.target.Close()
		v.target = nil
	}
}

// halfHeight is that of a camera's view 1 m ahead.
func halfHeight(c *render.Camera) float32 {
	if c.Height > 0 {
		return c.Height / 2
	}
	return math32.Tan(cmp.Or(c.FieldOfView, render.DefaultFieldOfView) / 2)
}
