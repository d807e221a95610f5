package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/builtin"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/layers"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/sprite"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// layerLists are a frame's layers, as the store and the passes take them.
type layerLists struct {
	plain     *Material // nil until a layer is drawn
	notes     map[*Layer]layerNote
	withDraws int               // how many have draws
	sorts     int               // how many lists have been sorted
	columns   []*sprite.Columns // of all that have sprites to show
	shown     []layers.Layer    // of each view in turn
	sorted    []*Layer          // scratch
}

// layerNote is what a frame has learnt of a layer.
type layerNote struct {
	number    int // by which its draws know it, from 1; or 0 if it has none
	sort      int // the last that listed it
	inColumns bool
}

func (s *layerLists) note(l *Layer, n layerNote) {
	if s.notes == nil {
		s.notes = map[*Layer]layerNote{}
	}
	s.notes[l] = n
}

// number is for a layer that has a draw, or nil.
func (s *layerLists) number(l *Layer) int {
	n := s.notes[l]
	if l != nil && n.number == 0 {
		s.withDraws++
		n.number = s.withDraws
		s.note(l, n)
	}
	return n.number
}

// sort returns the layers that have sprites or draws to show, bottom first, and each once.
func (s *layerLists) sort(given []*Layer) []*Layer {
	clear(s.sorted)
	s.sorted, s.sorts = s.sorted[:0], s.sorts+1
	for _, l := range given {
		if n := s.notes[l]; l != nil && !l.options.Hidden && (l.Len() > 0 || n.number != 0) && n.sort != s.sorts {
			n.sort, s.sorted = s.sorts, append(s.sorted, l)
			s.note(l, n)
		}
	}
	slices.SortStableFunc(s.sorted, compareLayers)
	return s.sorted
}

func (s *layerLists) start(r *Renderer) (err error) {
	if s.plain == nil {
		s.plain, err = r.NewMaterial(material.NewValues(builtin.Sprite()), MaterialOptions{})
	}
	return err
}

func (s *layerLists) material(l *Layer) *Material { return cmp.Or(l.options.Material, s.plain) }

// prepare lists a view's layers, and brings their materials up to date.
func (s *layerLists) prepare(r *Renderer, given []*Layer, to *Texture) error {
	for _, l := range given {
		if l != nil && l.Len() == 0 {
			r.sprites.Vacate(&l.columns)
		}
	}
	for _, l := range s.sort(given) {
		if err := s.start(r); err != nil {
			return err
		}
		if err := s.prepareOne(r, l, to); err != nil {
			return l.columns.Blame(err)
		}
	}
	return nil
}

func (s *layerLists) prepareOne(r *Renderer, l *Layer, to *Texture) error {
	m := s.material(l)
	if m.r != r {
		return errors.New("its material belongs to another renderer")
	}
	if err := m.gpu.RefreshFor(program.OnSprites); err != nil {
		return err
	}
	if p := m.gpu.Program; p != nil && !p.HasFeatures && (l.options.BlendSRGB || l.options.Lit) {
		return fmt.Errorf("%s was compiled before layers had BlendSRGB and Lit; compile it again", p.Shader.Name())
	}
	if to != nil && (m.gpu.Shows(to.gpu.Image) || r.composer.geometry.LayerShows(s.notes[l].number, to.gpu.Image)) {
		return errors.New("its material shows the frame's own target; draw to two targets in turn")
	}
	if n := s.notes[l]; l.Len() > 0 && !n.inColumns {
		n.inColumns, s.columns = true, append(s.columns, &l.columns)
		s.note(l, n)
	}
	return nil
}

// show returns a view's layers, bottom first, for a picture of a size, and how many of them ask to be in its light.
func (s *layerLists) show(v *View, size image.Point) (shown []layers.Layer, inLight int) {
	first := len(s.shown)
	for i, l := range s.sort(v.Layers) {
		if l.options.PostProcess {
			inLight = i + 1
		}
		m, space := s.material(l).gpu, l.view(v.Camera2D, size.X, size.Y)
		block := host.LayerBlock{
			Eye: space.eye, Middle: space.middle, Right: space.right, Down: space.down, Texel: space.texel,
			Nearest: l.options.nearest(v.Camera2D), Premultiplied: vk.Bool(m.State.Blend == material.BlendPremultiplied),
		}
		l.columns.Complete(&block)
		s.shown = append(s.shown, layers.Layer{Columns: &l.columns, Material: m, Block: block, Features: l.options.features(m.State.Blend), Draws: s.notes[l].number})
	}
	return s.shown[first:], inLight
}

func (o *LayerOptions) features(blend material.Blend) (f host.Features) {
	if o.Lit && blend != material.BlendAdd && blend != material.BlendMultiply {
		f |= host.IsLit
	}
	if o.BlendSRGB {
		f |= host.BlendsSRGB
	}
	return f
}

// nearest says which of a layer's sprites have nearest filtering, as IngotSpriteLayer has it.
func (o *LayerOptions) nearest(camera Camera2D) uint32 {
	const none, all, unshrunk = 0, 1, 2
	switch {
	case o.Filter == asset.FilterNearest || camera.PixelPerfect && !o.Screen:
		return all
	case camera.PixelPerfect:
		return unshrunk
	}
	return none
}

func (s *layerLists) forget() {
	clear(s.notes)
	clear(s.columns)
	clear(s.shown)
	clear(s.sorted)
	s.withDraws, s.columns, s.shown, s.sorted = 0, s.columns[:0], s.shown[:0], s.sorted[:0]
}
