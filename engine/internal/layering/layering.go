// Package layering says in which of a scene's views each 2D layer is drawn, for drawing and picking to agree.
package layering

import (
	"image"
	"math"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

// Plan shares out layers. One in the world goes in each view that sees it. One on the screen goes over the whole picture,
// unless it is under one in the world: such a backdrop goes in the view that fills the picture, or if none does, in each.
type Plan struct {
	// Front is the view whose layers go over the whole picture: an overlay, or the picture's one view if it fills that.
	Front *scene.View

	scene  *scene.Scene
	whole  image.Rectangle
	filled bool // a view fills the picture
	top    int  // the Order of the highest layer in the world that a view of the picture sees
}

// NewPlan returns that for a picture of the given size.
func NewPlan(s *scene.Scene, views scene.Views, width, height int, layers []*render.Layer) Plan {
	picture := views.Picture()
	p := Plan{scene: s, whole: image.Rect(0, 0, width, height), top: math.MinInt}
	if last := &picture[len(picture)-1]; last.Overlay || len(picture) == 1 && last.Viewport == p.whole {
		p.Front = last
		return p
	}
	for i := range picture {
		p.filled = p.filled || picture[i].Viewport == p.whole
		for _, l := range layers {
			if l != nil && !l.Options().Screen && p.sees(&picture[i], l) {
				p.top = max(p.top, l.Options().Order)
			}
		}
	}
	return p
}

// Over reports whether l is drawn over the whole picture, after the views.
func (p *Plan) Over(l *render.Layer) bool {
	if l == nil {
		return false
	}
	if o := l.Options(); o.Screen {
		return o.Order >= p.top
	}
	return p.Front != nil && p.sees(p.Front, l)
}

// In reports whether l is drawn in a view other than Front.
func (p *Plan) In(v *scene.View, l *render.Layer) bool {
	if l == nil {
		return false
	}
	if o := l.Options(); o.Screen {
		return o.Order < p.top && v.Target == 0 && (!p.filled || v.Viewport == p.whole)
	}
	return p.sees(v, l)
}

func (p *Plan) sees(v *scene.View, l *render.Layer) bool {
	if v.Mask2D == 0 {
		return !v.NoSprites
	}
	return v.Sees2D(p.scene.SpriteLayer(l.Options().Order).Mask)
}
