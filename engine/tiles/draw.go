package tiles

import (
	"cmp"
	"slices"
	"time"

	"github.com/ingot3d/ingot/engine/internal/suit"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// drawing holds sprites for the tiles near the cameras, and is filled again when one of those leaves its window.
type drawing struct {
	batches []batch
	filled  appearance
}

// appearance is all that the sprites depend on, besides the state and the windows.
type appearance struct {
	matrix       math32.Matrix4
	edits, built uint64
	front        string
	noParallax   bool
}

// batch is a run of layers that one draw can have.
type batch struct {
	first, end  int // in the state's layers
	parallax    math32.Vector2
	front       bool
	translucent bool

	sprites  *render.Layer
	windows  []math32.Box2 // that are filled, for each camera, in the picture of a layer whose parallax origin is zero
	animated []animated
}

func (d *drawing) close() {
	for i := range d.batches {
		d.batches[i].sprites.Close()
	}
	d.batches = nil
}

func (d *drawing) plan(st *state, a appearance) {
	if d.batches != nil && a.front == d.filled.front && a.noParallax == d.filled.noParallax {
		return
	}
	d.close()
	front := false
	for i := range st.layers {
		l := &st.layers[i]
		front = front || a.front != "" && l.isNamed(a.front)
		next := batch{first: i, end: i + 1, parallax: l.Parallax, front: front}
		if a.noParallax {
			next.parallax = math32.Vec2(1, 1)
		}
		if n := len(d.batches) - 1; n >= 0 && d.batches[n].parallax == next.parallax && d.batches[n].front == front {
			d.batches[n].end++
		} else {
			next.sprites = render.NewLayer(render.LayerOptions{})
			d.batches = append(d.batches, next)
		}
	}
}

// draw puts each map's layers before or after those of the scene's sprites that have the same order.
func (s *subsystem) draw(f *plugin.Frame) {
	behind := 0
	for e, m := range s.maps.All() {
		st := s.state(e)
		if st == nil {
			continue
		}
		settings := s.scene.SpriteLayer(m.Layer)
		options := settings.Options()
		if suit.Material(s.scene.Assets(), settings.Material, render.SpriteShader) {
			options.Material = f.Assets.Material(settings.Material)
		}
		now, d := appearance{s.scene.DrawnMatrix(e), m.editHash, m.built, m.Front, m.NoParallax}, &st.drawing
		d.plan(st, now)
		for i := range d.batches {
			b := &d.batches[i]
			p := newPainter(st, m, b, &now.matrix, time.Duration(f.Time*float64(time.Second)))
			own := options
			own.Parallax, own.YSort = opt.Of(b.parallax.Mul(options.Parallax.Or(math32.Vec2(1, 1)))), false
			if moved := b.follow(f, &own, &p); moved || now != d.filled {
				p.fill()
			} else {
				p.animate()
			}
			own.BlendSRGB = own.BlendSRGB || b.translucent
			if b.sprites.SetOptions(own); b.front {
				f.Layers = append(f.Layers, b.sprites)
			} else {
				f.Layers, behind = slices.Insert(f.Layers, behind, b.sprites), behind+1
			}
		}
		d.filled = now
	}
}

// follow moves a batch's windows, if a camera sees outside its own or only a little of it.
func (b *batch) follow(f *plugin.Frame, o *render.LayerOptions, p *painter) (moved bool) {
	count := 0
	look := func(c render.Camera2D, width, height int) {
		seen := math32.Rect(0, 0, float32(width), float32(height))
		if !o.Screen {
			seen = c.WithParallax(o.Parallax.Or(math32.Vector2{})).Bounds(width, height)
		}
		seen = around(seen, p.toPicture).Expand(1)
		if count++; count > len(b.windows) {
			b.windows = append(b.windows, math32.Box2{})
		}
		size, window := seen.Size(), &b.windows[count-1]
		if window.Union(seen) != *window || window.Size().X > 3*size.X && window.Size().Y > 3*size.Y {
			*window, moved = seen.Expand(float32(min(size.X, size.Y)/8)), true
		}
	}
	for i := range f.Cameras {
		if v := &f.Cameras[i]; !v.NoSprites {
			look(v.Camera2D, v.Viewport.Dx(), v.Viewport.Dy())
		}
	}
	for i := range f.Views {
		if v := &f.Views[i]; len(v.Layers) > 0 {
			look(v.Camera2D, cmp.Or(v.Viewport.Dx(), f.Width), cmp.Or(v.Viewport.Dy(), f.Height))
		}
	}
	if count == 0 {
		look(f.Camera2D, f.Width, f.Height)
	}
	b.windows = b.windows[:count]
	return moved
}
