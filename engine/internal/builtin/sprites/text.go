package sprites

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// texts turns Text components into glyphs. Each is looked at in every update, as
// its glyphs depend on the camera, and is drawn again only if they would differ.
type texts struct {
	all           *ecs.Query1[scene.Text]
	store         *ecs.Store[scene.Text]
	removals      *ecs.Tracker[scene.Text]
	labels        side.Table[*label]
	width, height int     // of the main view
	zoom          float32 // its pixels to a unit of the world

	scratch *render.Layer
	glyphs  []render.Sprite // that wait for their slots
	runs    []glyphRun
}

// label is what is kept of one Text. Its glyphs have the slots of its rank whose
// parts run from 1, which lie together since a layer is in order.
type label struct {
	entity ecs.Entity
	layout text.Layout
	words  words

	drawn  glyphKey
	shift  math32.Vector2   // of its glyphs from where they were drawn
	places []math32.Vector2 // where that was
	layer  *layer           // nil if it has no slots
	rank   uint64
	slots  int
}

// glyphKey is all that decides a label's glyphs. It is zero for none.
type glyphKey struct {
	version       uint64 // of the words
	style         text.Style
	options       text.DrawOptions
	screen, ySort bool
}

// detach takes the position out of a glyphKey whose glyphs do not otherwise depend on it, and returns it.
func (l *glyphKey) detach() (shift math32.Vector2) {
	if _, clipped := l.options.Clip.Get(); !l.screen && !clipped {
		shift, l.options.Position = l.options.Position, shift
	}
	return shift
}

type glyphRun struct {
	label    *label
	from, to int // in glyphs
}

// layOutTexts makes the glyphs that have changed, and asks arrange for the slots that they need.
func (p *Sprites) layOutTexts() {
	if p.texts.all.Len() == 0 {
		return
	}
	p.texts.measureZoom(p.camera)
	for e, t := range p.texts.all.All() {
		at := p.texts.labels.At(e)
		if *at == nil {
			*at = &label{entity: e}
		}
		b, l, rank := *at, p.layerFor(t.Layer), p.scene.Tools().SpriteRank(e)
		if b.layer != nil && (b.layer != l || b.rank != rank) {
			b.shrink(0)
			b.drawn = glyphKey{}
		}
		now := p.glyphKey(e, t, b, &l.settings)
		if shift := now.detach(); now != b.drawn {
			b.drawn, b.shift, b.rank = now, shift, rank
			b.reserve(l, p.texts.queueGlyphs(b))
		} else if shift != b.shift {
			b.move(shift)
		}
	}
}

func (p *Sprites) glyphKey(e ecs.Entity, t *scene.Text, b *label, l *scene.SpriteLayer) glyphKey {
	m := p.Drawn(e).Matrix
	o := text.DrawOptions{Pivot: t.Pivot.Or(math32.Vec2(0.5, 0.5)), Tint: t.Tint, Clip: t.Clip, Order: t.Order, Reveal: t.Reveal}
	if o.Position, o.Rotation, o.Scale = flatten(&m); t.Hidden || t.Text == "" && len(t.Spans) == 0 || o.Scale == (math32.Vector2{}) {
		return glyphKey{}
	}
	b.words.follow(p.scene, e, t)
	style := text.Style{
		Font: b.words.font, Size: t.Size, Width: t.Width, Align: t.Align, Direction: t.Direction,
		LineSpacing: t.LineSpacing, TabWidth: t.TabWidth, Language: t.Language, Features: t.Features,
	}
	if !(style.Size > 0) {
		style.Size = style.Font.DefaultSize() / l.PixelsPerUnit
	}
	b.words.layOut(&b.layout, style)
	if !l.Screen && p.texts.width > 0 {
		extent := (b.layout.Size().Length() + max(t.Width, 0)) * o.Scale.Length() * (1 + o.Pivot.Length())
		p.texts.snapToPixels(&o, extent, p.camera.WithParallax(l.Parallax.Or(math32.Vec2(1, 1))))
	}
	return glyphKey{b.words.version, style, o, l.Screen, l.YSort}
}

func (t *texts) measureZoom(camera render.Camera2D) {
	const far = 1 << 16 // so that adding the middle of the picture rounds little away
	camera.Position, camera.Rotation = math32.Vector2{}, 0
	origin := camera.WorldToScreen(math32.Vector2{}, t.width, t.height)
	t.zoom = (camera.WorldToScreen(math32.Vec2(far, 0), t.width, t.height).X - origin.X) / far
}

// snapToPixels has glyphs made for the camera's zoom, and puts upright text on the picture's grid
// of pixels. Text that is out of view is left off it, so that a pan does not draw it again.
func (t *texts) snapToPixels(o *text.DrawOptions, extent float32, camera render.Camera2D) {
	o.Zoom = t.zoom
	pixel := camera.WorldToScreen(o.Position, t.width, t.height)
	view := math32.Rect(0, 0, float32(t.width), float32(t.height)).Expand(extent * o.Zoom)
	if o.Rotation == 0 && camera.Rotation == 0 && view.Contains(pixel) {
		off := math32.Vec2(math32.Round(pixel.X)-pixel.X, pixel.Y-math32.Round(pixel.Y))
		o.Position = o.Position.AddScaled(off, 1/o.Zoom)
	}
}

// queueGlyphs queues b's glyphs, and returns their number.
func (t *texts) queueGlyphs(b *label) int {
	if t.scratch == nil {
		t.scratch = render.NewLayer(render.LayerOptions{})
	}
	t.scratch.Clear()
	if b.drawn.version != 0 {
		t.scratch.SetOptions(render.LayerOptions{Screen: b.drawn.screen, YSort: b.drawn.ySort})
		b.layout.Draw(t.scratch, b.drawn.options)
	}
	from := len(t.glyphs)
	b.places = b.places[:0]
	for i := range t.scratch.Len() {
		glyph := t.scratch.At(i)
		b.places = append(b.places, glyph.Position)
		glyph.Position = glyph.Position.Add(b.shift)
		t.glyphs = append(t.glyphs, glyph)
	}
	t.runs = append(t.runs, glyphRun{b, from, len(t.glyphs)})
	return len(t.glyphs) - from
}

// reserve keeps slots to spare, since a run that grows moves every sprite above it.
func (b *label) reserve(l *layer, needed int) {
	switch slots := needed + needed/4 + 4; {
	case needed > b.slots:
		for ; b.slots < slots; b.slots++ {
			l.inserts = append(l.inserts, owner{b.entity, b.rank, b.slots + 1})
		}
		b.layer = l
	case b.slots > 4*slots:
		b.shrink(slots)
	}
}

func (b *label) move(shift math32.Vector2) {
	if b.shift = shift; b.layer == nil {
		return
	}
	first := b.first()
	positions := b.layer.list.EditPositions(first, first+len(b.places))
	for i, place := range b.places {
		positions[i] = place.Add(shift)
	}
}

func (b *label) first() int {
	i, _ := slices.BinarySearchFunc(b.layer.owners, owner{rank: b.rank, part: 1}, byRank)
	return i
}

func (b *label) shrink(slots int) {
	if b.layer == nil {
		return
	}
	for first := b.first(); b.slots > slots; b.slots-- {
		b.layer.vacate(first + b.slots - 1)
	}
	if slots == 0 {
		b.layer = nil
	}
}

// write puts the runs in their slots.
func (t *texts) write() {
	for _, d := range t.runs {
		if d.label.layer == nil {
			continue
		}
		list, first := d.label.layer.list, d.label.first()
		for n := range d.label.slots {
			if d.from+n < d.to {
				list.Set(first+n, t.glyphs[d.from+n])
			} else {
				list.Set(first+n, render.Sprite{Hidden: true})
			}
		}
	}
	t.glyphs, t.runs = slices.Delete(t.glyphs, 0, len(t.glyphs)), slices.Delete(t.runs, 0, len(t.runs))
}

func (p *Sprites) dropRemovedTexts() {
	t := &p.texts
	for e := range t.removals.Removed() {
		if b := t.labels.Get(e); b != nil && b.entity == e && (!t.store.Has(e) || !p.Enabled(e)) {
			b.shrink(0)
			*t.labels.At(e) = nil
		}
	}
	t.removals.Clear()
}
