package particles

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/particles/internal/device"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// painter adds a scene's effects to its pictures. The GPU catches up with them there, so a picture moves nothing on.
type painter struct {
	*effects
	device *device.Device // nil until an emitter is drawn
	layers []layer
	closed bool

	systems []*device.System // scratch: those of awake
	views   []math32.Vector3 // likewise
}

// layer has no sprites, and the settings and the order of the scene's layer with its ID, just after which it is drawn.
type layer struct {
	id   int
	list *render.Layer
	used bool // in this picture
}

func (p *painter) addLayers(f *plugin.Frame) {
	for _, fx := range p.awake {
		if !fx.settings.inLayer() {
			continue
		}
		if l, s := p.layerOf(fx), fx.layer; !l.used {
			l.used = true
			l.list.SetOptions(render.LayerOptions{Order: s.ID, Screen: s.Screen, Parallax: s.Parallax, Hidden: s.Hidden, PixelsPerUnit: s.PixelsPerUnit, PostProcess: s.PostProcess})
			f.Layers = append(f.Layers, l.list)
		}
	}
	p.layers = slices.DeleteFunc(p.layers, func(l layer) bool {
		if !l.used {
			l.list.Close()
		}
		return !l.used
	})
	for i := range p.layers {
		p.layers[i].used = false
	}
}

func (p *painter) layerOf(fx *effect) *layer {
	i := slices.IndexFunc(p.layers, func(l layer) bool { return l.id == fx.layer.ID })
	if i < 0 {
		i, p.layers = len(p.layers), append(p.layers, layer{id: fx.layer.ID, list: render.NewLayer(render.LayerOptions{})})
	}
	return &p.layers[i]
}

// use has the device be that of a renderer.
func (p *painter) use(r *render.Renderer) {
	if p.device == nil || p.device.Renderer() != r {
		p.closeDevice()
		p.device = device.New(r, p.scene.Assets())
	}
}

func (p *painter) draw(f *plugin.Frame) {
	if p.device == nil && len(p.awake) == 0 {
		return
	}
	p.use(f.Renderer)
	before := len(f.Draws)
	err := p.update(f)
	for i := 0; i < len(p.awake) && err == nil; i++ {
		err = p.appendDraws(f, p.awake[i])
	}
	if len(p.layers) > 0 { // which take their draws in order
		slices.SortStableFunc(f.Draws[before:], func(a, b render.Draw) int { return cmp.Compare(a.SortOffset, b.SortOffset) })
	}
	if err != nil {
		f.Draws = f.Draws[:before]
		if p.closeDevice(); !errors.Is(err, render.ErrDeviceLost) { // which the picture reports
			f.Assets.Fail(nil, "particles", err)
		}
	}
}

// update runs the simulation, without the largest effects if there is no room for all.
func (p *painter) update(f *plugin.Frame) error {
	p.views = appendViews(p.views[:0], f)
	for {
		clear(p.systems)
		p.systems = p.systems[:0]
		for _, fx := range p.awake {
			p.systems = append(p.systems, &fx.System)
		}
		err := p.device.Update(p.systems, p.views)
		full, ok := errors.AsType[*device.NoRoomError](err)
		if !ok {
			return err
		}
		fx := p.awake[full.Largest]
		p.refuse(fx, "Rate, Bursts and Lifetime need more room than the GPU has ("+full.Error()+")")
		fx.awake, p.awake = false, slices.Delete(p.awake, full.Largest, full.Largest+1)
	}
}

// appendViews appends the way that each of a frame's views looks. The player's own come first.
func appendViews(forwards []math32.Vector3, f *plugin.Frame) []math32.Vector3 {
	ahead := func(c render.Camera) math32.Vector3 {
		return c.Rotation.OrIdentity().Normalize().Rotate(math32.Vec3(0, 0, -1))
	}
	for i := range slices.Backward(f.Cameras) {
		if v := &f.Cameras[i]; !v.NoModels {
			forwards = append(forwards, ahead(v.Camera))
		}
	}
	for i := range f.Views {
		forward := ahead(f.Views[i].Camera)
		if mirror, ok := f.Views[i].Mirror.Get(); ok {
			normal := mirror.Normal.Normalize()
			forward = forward.AddScaled(normal, -2*forward.Dot(normal))
		}
		forwards = append(forwards, forward)
	}
	return forwards
}

func (p *painter) appendDraws(f *plugin.Frame, fx *effect) (err error) {
	e := &fx.settings
	if fx.Births.Len() == 0 { // so that its first burst does not stall
		if err := p.device.Warm(e.sorted()); err != nil {
			return err
		}
	}
	draw := render.Draw{Mask: e.Mask, NoShadow: e.NoShadow, SortOffset: e.SortOffset}
	if e.Model != 0 {
		radius, refused := p.device.ModelRadius(e.Model)
		if errors.Is(refused, render.ErrDeviceLost) {
			return refused
		} else if refused != nil {
			p.refuse(fx, "Model cannot be drawn ("+refused.Error()+")")
		}
		draw.Bounds = fx.boundsFor(radius)
		f.Draws, err = p.device.AppendMeshes(f.Draws, &fx.System, e.Model, draw)
		return err
	}
	style := e.style()
	if e.inLayer() {
		draw.Layer, draw.Mask, style.Nearest = p.layerOf(fx).list, 0, e.Texture != 0 && fx.layer.Filter == asset.FilterNearest
	} else {
		draw.Bounds = fx.boundsFor(p.billboardRadius(fx))
	}
	f.Draws, err = p.device.AppendBillboards(f.Draws, &fx.System, style, draw)
	return err
}

// billboardRadius returns the distance from the middle of a billboard to its corner, at a width of 1.
func (p *painter) billboardRadius(fx *effect) float32 {
	height := float32(1)
	if image, _ := p.scene.Assets().Texture(fx.settings.Texture); image != nil {
		height = float32(image.Height) * float32(fx.Emitter.Columns) / (float32(image.Width) * float32(fx.Emitter.Rows))
	}
	return math32.Vec2(1, height).Length() / 2
}

// boundsFor is unset if they are too far to work out.
func (fx *effect) boundsFor(radius float32) (bounds opt.Value[math32.Box3]) {
	if box := fx.bounds.inWorld(&fx.Emitter, radius); box.Size().IsFinite() {
		return opt.Of(box)
	}
	return bounds
}

func (p *painter) closeDevice() {
	if p.device != nil {
		p.device.Close()
		p.device = nil
	}
}

func (p *painter) close() {
	p.closeDevice()
	for _, l := range p.layers {
		l.list.Close()
	}
	p.closed = true
	clear(p.byEntity)
	p.layers, p.systems, p.awake, p.requests, p.stale = nil, nil, nil, nil, 0
}
