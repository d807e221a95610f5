package render

import (
	"cmp"
	"errors"
	"image"
	"time"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Frame says what one call of [Renderer.Render] draws.
type Frame struct {
	Scene       *Scene // nil draws only the background and the layers
	Camera      Camera
	Environment Environment
	Lights      []Light // any number; read during the call
	NoCulling   bool    // sends what is out of view to the GPU too; the picture is the same
	Lines       Lines   // for this frame alone

	// Layers are drawn over the scene in ascending Order, after tone mapping. Nil ones are skipped.
	Layers   []*Layer
	Camera2D Camera2D

	// Post are full-screen passes, run in order before bloom and tone mapping. Each is a material
	// whose shader includes ingot/post_fragment.glsl. Closed ones are skipped.
	Post []*Material
	// Target, from [Renderer.NewTarget], takes the picture in place of the window.
	Target *Texture

	// Viewport is the rectangle of the window that takes the picture, at the cost of a window of its size.
	// It is cut to the window, and the rest is black. Zero means all. A frame with a Target has none.
	Viewport image.Rectangle
	// Overlay is drawn last, over the whole window. A frame with a Target has none.
	Overlay Overlay
}

// The passes of a frame, as indices into Renderer.passes.
const (
	cameraPass = iota
	shadowPass // the first of the cascades
	passCount  = shadowPass + cascades
)

// Render draws a frame and, if there is a window, presents it. It returns while the GPU
// is still at work on it, having waited only for the frame before.
//
// At 0 x 0 it draws nothing; with a window it then sleeps for 10 ms, so that the loop
// of a minimised game is not a busy one. After any error but [ErrDeviceLost], the
// cause can be removed and rendering can go on.
func (r *Renderer) Render(f Frame) error {
	if err := r.usable(); err != nil {
		return err
	}
	f.Camera = f.Camera.withDefaults()
	if f.Scene == nil {
		f.Scene = r.empty
	}
	if f.Scene.r != r {
		return errors.New("the scene belongs to another renderer")
	}
	if m := f.Environment.Map; m != nil && m.r != r {
		return errors.New("the environment map belongs to another renderer")
	}
	if err := cmp.Or(f.Scene.err, f.Camera.check(), f.Camera2D.check()); err != nil {
		return err
	}
	if err := cmp.Or(r.checkPost(f.Post), r.checkTarget(f.Target), f.Overlay.check()); err != nil {
		return err
	}
	if f.Target != nil {
		if f.needsScreen() {
			return errors.New("a frame with a target cannot have a viewport or an overlay")
		}
		r.swapCanvas(f.Target)
		defer r.swapCanvas(f.Target)
	}
	d := r.dev
	waited := d.Waited
	r.stats = Stats{}
	err := r.drawWhole(&f)
	d.StopTimer()
	r.layers.endFrame()
	r.stats.UploadedBytes += d.Staged()
	// Even after an error, as what has been recorded holds changes that are nowhere else.
	ended := r.endFrame(err == nil && f.Target == nil)
	r.stats.WaitTime = d.Waited - waited
	return cmp.Or(err, ended)
}

func (r *Renderer) draw(f *Frame) error {
	d, s := r.dev, f.Scene
	if r.width == 0 || r.height == 0 {
		return nil
	}
	if err := r.targets.resize(d, r.width, r.height); err != nil {
		return err
	}
	if err := s.showLines(f.Lines); err != nil {
		return err
	}
	d.Barrier(gpu.Anything, gpu.Anything) // after the last frame, and the uploads since
	if err := s.refreshMaterials(); err != nil {
		return err
	}
	for _, m := range f.Post {
		if err := m.refresh(); err != nil {
			return err
		}
	}
	if err := r.chooseLayers(f); err != nil {
		return err
	}
	d.StartTimer("upload") // not before: making a material's textures may submit
	if err := r.uploadLayers(f.Camera2D); err != nil {
		return err
	}
	block := f.Environment.block(f.Camera, r.width, r.height)
	if f.flat() {
		return r.drawFlat(f, &block)
	}
	if err := r.draw3D(f, &block); err != nil || len(r.layers.shown) == 0 {
		return err
	}
	d.Mark("layers")
	return r.drawLayers(gpu.Pass{Color: r.targets.picture, Over: true})
}

func (r *Renderer) draw3D(f *Frame, block *frameBlock) (err error) {
	d, s := r.dev, f.Scene
	if err := r.targets.addDepth(d); err != nil {
		return err
	}
	if r.stats.UploadedBytes, err = s.upload(); err != nil {
		return err
	}
	if err := r.supplyLights(f, block); err != nil {
		return err
	}
	d.Barrier(gpu.Anything, gpu.Anything)

	passes := r.aimPasses(f, block)
	r.lastFrame = *block
	r.supplyEnvironment(f.Environment.Map)
	r.supplies.transforms, r.supplies.looks = s.transforms.rows.Whole(), s.looks.rows.Whole()
	if err := supply(r, &r.supplies.frame, block); err != nil {
		return err
	}
	d.Mark("cull")
	if err := r.cull(s, passes); err != nil {
		return err
	}
	d.Mark("shadows")
	if err := r.drawShadows(s, passes[shadowPass:], int(block.shadowSide)); err != nil {
		return err
	}
	d.Mark("scene")
	if err := r.drawScene(s, &f.Environment, block); err != nil {
		return err
	}
	d.Mark("post")
	return r.develop(f, block.exposure)
}

// aimPasses returns the passes that this frame needs.
func (r *Renderer) aimPasses(f *Frame, block *frameBlock) []pass {
	r.passes[cameraPass].aim(f.Camera.viewProjection(block.width/block.height), !f.NoCulling)
	sun := &f.Environment.Sun
	if sun.NoShadow || block.sunLight == (math32.Color{}) || len(f.Scene.opaque) == 0 {
		return r.passes[:shadowPass]
	}
	block.fitCascades(&f.Camera, sun, r.dev.MaxSide(vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT))
	for i, m := range block.shadowMatrices {
		r.passes[shadowPass+i].aim(m, !f.NoCulling)
	}
	return r.passes[:]
}

func (r *Renderer) drawScene(s *Scene, e *Environment, block *frameBlock) error {
	t, c := &r.targets, block.background
	p := gpu.Pass{Color: t.light, Depth: t.depth, Clear: [4]float32{c.R, c.G, c.B, 1}}
	if t.multisampled != nil {
		p.Color, p.Resolve = t.multisampled, t.light
	}
	r.dev.BeginPass(p)
	defer r.dev.EndPass()
	if err := r.drawBackdrop(e); err != nil {
		return err
	}
	if err := r.drawOpaque(s, &r.passes[cameraPass]); err != nil {
		return err
	}
	return r.drawBlended(s, block.cameraPosition)
}

// endFrame submits the frame, by way of the window if there is one and the frame is whole.
func (r *Renderer) endFrame(whole bool) error {
	d := r.dev
	if r.swapchain == nil || !whole {
		return d.Submit()
	}
	var window *gpu.Image
	var err error
	if r.width > 0 && r.height > 0 {
		window, err = r.swapchain.Acquire(r.width, r.height, r.vsync)
	}
	if window == nil {
		start := time.Now()
		time.Sleep(10 * time.Millisecond)
		d.Waited += time.Since(start)
		return cmp.Or(err, d.Submit())
	}
	picture, _ := r.finished()
	decoded, encodes := gpu.EncodesSRGB(picture.Format), gpu.EncodesSRGB(window.Format)
	block := windowBlock{math32.Vec2(float32(window.Width), float32(window.Height)), vk.Bool(decoded && !encodes), vk.Bool(encodes && !decoded)}
	if err = supply(r, &r.supplies.post, &block); err == nil {
		err = r.fullScreen(r.kernels.present, picture, window)
	}
	return cmp.Or(err, r.swapchain.Present())
}
