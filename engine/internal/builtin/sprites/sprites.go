package sprites

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Sprites keeps render layers equal to a scene's sprites, at a cost in proportion
// to what changed. It needs no renderer. This file gives sprites their looks,
// sprite_layer.go their order, and sprite_place.go their places; sprite_text.go adds glyphs.
type Sprites struct {
	placement.Tree
	scene  *scene.Scene
	freed  uint64
	camera render.Camera2D
	redo   bool // every sprite is to be looked at again

	store     *ecs.Store[scene.Sprite]
	all       *ecs.Query1[scene.Sprite]
	restyled  *ecs.Tracker[scene.Sprite]
	animators *ecs.Store[scene.SpriteAnimator]
	animated  *ecs.Tracker[scene.SpriteAnimator]
	stale     []ecs.Entity // whose animator has gone

	layers []*layer // by number, from 1; one that is not in use has no list
	byID   map[int]*layer
	lists  []*render.Layer // scratch
	spots  side.Table[spot]
	cells  side.Table[math32.Box2] // that animators last showed

	texts texts

	wanted func(ecs.Entity) bool // during a pick
	accept func(*render.Layer, int) bool
}

// spot is where an entity's sprite is kept. It is small, as a frame reads one for each that moves.
type spot struct {
	index uint32
	layer uint32 // the number in the high bits, which is 0 for none, and flags
}

const (
	spotDirect  = 1 << iota // as placement.Target.AllowDirect
	spotUpright             // it was last placed with no turn and no scale
	spotBits    = iota
)

// NewSprites returns the layers of s, which may already hold entities.
func NewSprites(s *scene.Scene) *Sprites {
	w := s.World()
	p := &Sprites{
		scene: s, freed: s.Assets().Freed(), layers: []*layer{{}}, byID: map[int]*layer{},
		store:     ecs.StoreOf[scene.Sprite](w),
		all:       ecs.NewQuery1(w, ecs.Read[scene.Sprite]()),
		restyled:  ecs.NewTracker[scene.Sprite](w),
		animators: ecs.StoreOf[scene.SpriteAnimator](w),
		animated:  ecs.NewTracker[scene.SpriteAnimator](w, ecs.With[scene.Sprite]()),
	}
	p.Watch(s, p)
	p.accept = p.accepts
	p.texts.all = ecs.NewQuery1(w, ecs.Read[scene.Text]())
	ecs.StoreOf[scene.Text](w).OnRemove(p.texts.remove)
	p.store.OnRemove(func(e ecs.Entity, _ *scene.Sprite) { p.remove(e) })
	p.animators.OnRemove(func(e ecs.Entity, _ *scene.SpriteAnimator) { p.stale = append(p.stale, e) })
	return p
}

// Update brings the layers up to date, for a view.
func (p *Sprites) Update(v View) {
	p.Begin()
	p.camera, p.texts.width, p.texts.height = v.Camera, v.Width, v.Height
	p.followSettings()
	p.followAssets()
	if p.redo {
		p.redo = false
		for e, sprite := range p.all.All() {
			p.restyle(e, sprite)
			p.Queue(e)
		}
	}
	for e, sprite := range p.restyled.All() {
		p.restyle(e, sprite)
	}
	p.animate()
	p.draftTexts()
	p.arrange()
	p.texts.write()
	p.placeAll()
}

// Distrust has the next Update look at every sprite. It must follow an Update made
// while a script may hold a component, whose later write no tracker would report.
func (p *Sprites) Distrust() { p.redo = true }

// Draw adds the layers as they were last updated to a frame.
func (p *Sprites) Draw(f *render.Frame, cache *gpu.Cache) {
	for _, l := range p.layers {
		if l.list != nil {
			o := l.list.Options()
			o.Material = cache.Material(l.settings.Material)
			l.list.SetOptions(o)
		}
	}
	f.Layers = append(f.Layers, p.inUse()...)
}

// Pick returns the entity of the topmost sprite at a pixel, as of the last Update,
// passing over those that have gone since.
func (p *Sprites) Pick(pixel math32.Vector2, o scene.SpritePickOptions) (ecs.Entity, bool) {
	defer func(outer func(ecs.Entity) bool) { p.wanted = outer }(p.wanted)
	p.wanted = o.Accept
	list, index := render.PickSprite(p.inUse(), render.SpritePickOptions{
		Pixel: pixel, Width: p.texts.width, Height: p.texts.height, Camera: p.camera, MinAlpha: o.MinAlpha, Accept: p.accept,
	})
	if list == nil {
		return ecs.None, false
	}
	return p.byID[list.Options().Order].owners[index].entity, true
}

func (p *Sprites) accepts(list *render.Layer, index int) bool {
	o := p.byID[list.Options().Order].owners[index]
	return o.part == 0 && (p.wanted == nil || p.wanted(o.entity))
}

// Close releases the layers. The scene must be closed too, as its hooks remain.
func (p *Sprites) Close() {
	for _, list := range p.inUse() {
		list.Close()
	}
	p.spots, p.texts.labels = side.Table[spot]{}, side.Table[*label]{}
}

func (p *Sprites) inUse() []*render.Layer {
	p.lists = p.lists[:0]
	for _, l := range p.layers {
		if l.list != nil {
			p.lists = append(p.lists, l.list)
		}
	}
	return p.lists
}

func (p *Sprites) followSettings() {
	for _, l := range p.layers {
		if l.list != nil {
			l.configure(p.scene.SpriteLayer(l.settings.ID))
		}
	}
}

func (p *Sprites) followAssets() {
	assets := p.scene.Assets()
	if p.freed == assets.Freed() {
		return
	}
	p.freed = assets.Freed()
	for e, sprite := range p.all.All() {
		if image, _ := assets.Texture(sprite.Texture); image == nil && sprite.Texture != 0 {
			p.restyle(e, sprite)
		}
	}
}

func (p *Sprites) animate() {
	for e, a := range p.animated.All() {
		if a.Source() != p.cells.Get(e) {
			p.restyle(e, p.store.Read(e))
		}
	}
	for _, e := range p.stale {
		if sprite := p.store.Read(e); sprite != nil {
			p.restyle(e, sprite)
		}
	}
	p.stale = p.stale[:0]
}

// restyle leaves a sprite that is new to its layer for arrange.
func (p *Sprites) restyle(e ecs.Entity, sprite *scene.Sprite) {
	s := p.spots.At(e)
	l := p.layers[s.layer>>spotBits]
	if l.list == nil || l.settings.ID != sprite.Layer {
		p.remove(e)
		l = p.layerFor(sprite.Layer)
		l.arrivals = append(l.arrivals, owner{entity: e, rank: p.scene.Tools().SpriteRank(e)})
		return
	}
	look, was := p.look(e, sprite), l.list.At(int(s.index))
	look.Position, look.Rotation, look.Scale = was.Position, was.Rotation, was.Scale
	l.list.Set(int(s.index), look)
}

// look returns a sprite without its place.
func (p *Sprites) look(e ecs.Entity, s *scene.Sprite) render.Sprite {
	look := render.Sprite{
		Source: s.Source, Size: s.Size, Pivot: s.Pivot, Tint: s.Tint, Order: s.Order,
		FlipX: s.FlipX, FlipY: s.FlipY, Hidden: s.Hidden, Additive: s.Additive,
		Slice: s.Slice, Radius: s.Radius, Outline: s.Outline, Clip: s.Clip, User: s.User,
	}
	if a := p.animators.Read(e); a != nil {
		cell := a.Source()
		*p.cells.At(e), look.Source = cell, cmp.Or(cell, s.Source)
	} else if p.cells.Get(e) != (math32.Box2{}) {
		*p.cells.At(e) = math32.Box2{}
	}
	look.Image, _ = p.scene.Assets().Texture(s.Texture)
	look.Hidden = look.Hidden || look.Image == nil && s.Texture != 0
	return look
}

func (p *Sprites) layerFor(id int) *layer {
	if l := p.byID[id]; l != nil {
		return l
	}
	number := 1 + slices.IndexFunc(p.layers[1:], func(l *layer) bool { return l.list == nil })
	if number == 0 {
		number, p.layers = len(p.layers), append(p.layers, new(layer))
	}
	l := p.layers[number]
	*l = layer{number: uint32(number), list: render.NewLayer(render.LayerOptions{})}
	l.configure(p.scene.SpriteLayer(id))
	p.byID[id] = l
	return l
}
