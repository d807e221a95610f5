package sprites

import (
	"cmp"
	"image"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/layering"
	"github.com/ingot3d/ingot/engine/internal/suit"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Sprites keeps render layers equal to a scene's sprites, at a cost in proportion
// to what changed. It needs no renderer. This file gives sprites their looks,
// layer.go their order, and place.go their places; text.go adds glyphs.
type Sprites struct {
	placement.Tree
	scene   *scene.Scene
	changes uint64          // the library's, at the last update
	view    View            // of the last update
	camera  render.Camera2D // of its main one
	redo    bool            // every sprite is to be looked at again

	store     *ecs.Store[scene.Sprite]
	all       *ecs.Query1[scene.Sprite]
	changed   *ecs.Tracker[scene.Sprite]
	animators *ecs.Store[scene.SpriteAnimator]
	animated  *ecs.Tracker[scene.SpriteAnimator]

	layers []*layer // by number, from 1; one that is not in use has no list
	byID   map[int]*layer
	lists  []*render.Layer // scratch
	slots  side.Table[slot]
	cells  side.Table[cell] // that animators last showed

	texts texts

	checker       *suit.Checker
	layerSettings *ecs.Query1[scene.SpriteLayer]
	standIn       *asset.Image // nil until it is needed

	wanted func(ecs.Entity) bool // during a pick
	accept func(*render.Layer, int) bool
}

// slot is where an entity's sprite is kept. It is small, as a frame reads one for each that moves.
type slot struct {
	index uint32
	layer uint32 // the number in the high bits, which is 0 for none, and flags
}

const (
	slotDirect     = 1 << iota // as placement.Target.AllowDirect
	slotUpright                // it was last placed with no turn and no scale
	slotTurned                 // it shows a rotated frame, and is placed with a quarter turn more
	slotTurnedBack             // less, in a screen layer
	slotBits       = iota
)

// NewSprites returns the layers of s, which may already hold entities.
func NewSprites(s *scene.Scene) *Sprites {
	w := s.World()
	p := &Sprites{
		scene: s, changes: changes(s.Assets()), layers: []*layer{{}}, byID: map[int]*layer{},
		store:     ecs.StoreOf[scene.Sprite](w),
		all:       ecs.NewQuery1(w, ecs.Read[scene.Sprite]()),
		changed:   ecs.NewTracker[scene.Sprite](w),
		animators: ecs.StoreOf[scene.SpriteAnimator](w),
		animated:  ecs.NewTracker[scene.SpriteAnimator](w, ecs.With[scene.Sprite]()),

		checker: suit.NewChecker(s), layerSettings: ecs.NewQuery1(w, ecs.Read[scene.SpriteLayer]()),
	}
	p.Watch(s, p)
	p.accept = p.accepts
	p.texts.all = ecs.NewQuery1(w, ecs.Read[scene.Text]())
	p.texts.store, p.texts.removals = ecs.StoreOf[scene.Text](w), ecs.NewTracker[scene.Text](w)
	return p
}

// Update brings the layers up to date, for a view.
func (p *Sprites) Update(v View) {
	p.Begin()
	main := v.main()
	p.view = View{append(p.view.Views[:0], v.Views...), v.Width, v.Height}
	p.camera, p.texts.width, p.texts.height = main.Camera2D, main.Viewport.Dx(), main.Viewport.Dy()
	p.dropRemoved()
	p.dropRemovedTexts()
	p.followSettings()
	p.followAssets()
	if p.redo {
		p.redo = false
		for e, sprite := range p.all.All() {
			p.sync(e, sprite)
			p.Queue(e)
		}
	}
	for e, sprite := range p.changed.All() {
		p.sync(e, sprite)
	}
	p.animate()
	p.layOutTexts()
	p.arrange()
	p.texts.write()
	p.placeAll()
}

// InvalidateAll has the next Update look at every sprite. It must follow an Update made
// while a script may hold a component, whose later write no tracker would report.
func (p *Sprites) InvalidateAll() { p.redo = true }

// Draw adds the layers as they were last updated to a frame.
func (p *Sprites) Draw(f *render.Frame, cache *gpu.Cache) {
	for _, l := range p.layers {
		if l.list != nil {
			o := l.list.Options()
			if o.Material = nil; !l.unsuited {
				o.Material = cache.Material(l.settings.Material)
			}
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
	pick := func(v scene.View, shows func(*render.Layer) bool) (*render.Layer, int) {
		return render.PickSprite(slices.DeleteFunc(p.inUse(), func(l *render.Layer) bool { return !shows(l) }), render.SpritePickOptions{
			Pixel: pixel.Sub(math32.Vec2(float32(v.Viewport.Min.X), float32(v.Viewport.Min.Y))),
			Width: v.Viewport.Dx(), Height: v.Viewport.Dy(), Camera: v.Camera2D, MinAlpha: o.MinAlpha, Accept: p.accept,
		})
	}
	plan, under := layering.NewPlan(p.scene, p.view.Views, p.view.Width, p.view.Height, p.inUse()), p.view.At(pixel)
	whole := scene.View{Viewport: image.Rect(0, 0, p.view.Width, p.view.Height)}
	list, index := pick(*cmp.Or(plan.Front, &whole), plan.Over)
	if list == nil && (plan.Front == nil || plan.Front.Overlay) && image.Pt(int(pixel.X), int(pixel.Y)).In(under.Viewport) {
		list, index = pick(under, func(l *render.Layer) bool { return plan.In(&under, l) })
	}
	if list == nil {
		return ecs.None, false
	}
	return p.byID[list.Options().Order].owners[index].entity, true
}

func (p *Sprites) accepts(list *render.Layer, index int) bool {
	o := p.byID[list.Options().Order].owners[index]
	return o.part == 0 && p.visible(o.entity) && (p.wanted == nil || p.wanted(o.entity))
}

func (p *Sprites) visible(e ecs.Entity) bool { return p.store.Has(e) && p.Enabled(e) }

// dropRemoved comes first, so that a slot is free before another entity takes it. One that has
// come back, as a rollback has entities do, keeps its sprite.
func (p *Sprites) dropRemoved() {
	for e := range p.changed.Removed() {
		s := p.slots.Get(e)
		switch l := p.layers[s.layer>>slotBits]; {
		case l.list == nil || l.owners[s.index].entity != e:
		case p.visible(e):
			p.ForgetDirect(e) // which uploads without comparing
			p.Queue(e)
		default:
			p.remove(e)
		}
	}
}

// Close releases the layers.
func (p *Sprites) Close() {
	for _, list := range p.inUse() {
		list.Close()
	}
	p.slots, p.texts.labels = side.Table[slot]{}, side.Table[*label]{}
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
			was, screen := l.unsuited, l.settings.Screen
			p.configure(l, l.settings.ID)
			p.redo = p.redo || l.unsuited != was || l.settings.Screen != screen
		}
	}
}

func (p *Sprites) configure(l *layer, id int) {
	l.configure(p.scene.SpriteLayer(id))
	if l.unsuited = !suit.Material(p.scene.Assets(), l.settings.Material, render.SpriteShader); !l.unsuited {
		return
	}
	for e, s := range p.layerSettings.All() {
		if s.ID == id && s.Material == l.settings.Material {
			p.checker.Material(e, "its SpriteLayer's Material", s.Material, render.SpriteShader)
		}
	}
}

// changes counts the assets that have been freed or reloaded.
func changes(assets *library.Library) uint64 { return assets.Freed() + assets.Reloaded() }

func (p *Sprites) followAssets() {
	assets := p.scene.Assets()
	if p.changes == changes(assets) {
		return
	}
	p.changes = changes(assets)
	for e, sprite := range p.all.All() {
		if mayHaveChanged(assets, sprite.Texture) || mayHaveChanged(assets, sprite.Normals) || p.cells.Get(e).frame != nil {
			p.sync(e, sprite)
		}
	}
}

func mayHaveChanged(assets *library.Library, t library.Texture) bool {
	if t == 0 {
		return false
	}
	image, _ := assets.Texture(t)
	return image == nil || assets.Version(t) != 0
}

func (p *Sprites) animate() {
	for e := range p.animated.Removed() {
		if p.visible(e) {
			p.sync(e, p.store.Read(e))
		}
	}
	for e, a := range p.animated.All() {
		if p.cellOf(a, p.layers[p.slots.Get(e).layer>>slotBits]) != p.cells.Get(e) {
			p.sync(e, p.store.Read(e))
		}
	}
}

// sync leaves a sprite that is new to its layer, or to its rank, for arrange.
func (p *Sprites) sync(e ecs.Entity, sprite *scene.Sprite) {
	s := p.slots.At(e)
	l, rank := p.layers[s.layer>>slotBits], p.scene.Tools().SpriteRank(e)
	if l.list == nil || l.settings.ID != sprite.Layer || l.owners[s.index].rank != rank {
		p.remove(e)
		l = p.layerFor(sprite.Layer)
		l.inserts = append(l.inserts, owner{entity: e, rank: rank})
		return
	}
	look, was := p.look(e, sprite, l), l.list.At(int(s.index))
	look.Position, look.Rotation, look.Scale = was.Position, was.Rotation, was.Scale
	l.list.Set(int(s.index), look)
	p.followTurn(e)
}

// look returns a sprite without its place.
func (p *Sprites) look(e ecs.Entity, s *scene.Sprite, l *layer) render.Sprite {
	look := render.Sprite{
		Source: s.Source, Size: s.Size, Pivot: s.Pivot, Tint: s.Tint, Order: s.Order,
		FlipX: s.FlipX, FlipY: s.FlipY, Hidden: s.Hidden, Additive: s.Additive,
		Slice: s.Slice, Radius: s.Radius, Outline: s.Outline, Clip: s.Clip, User: s.User,
	}
	animator, texture := p.animators.Read(e), s.Texture
	shown := p.cellOf(animator, l)
	look.Source = cmp.Or(shown.source, s.Source)
	look.Image, _ = p.scene.Assets().Texture(texture)
	if shown.frame != nil {
		look.Image, texture = animator.Sheet.Get(p.scene.Assets()).Image, 0
		look = look.WithFrame(shown.frame, shown.screen)
	}
	look.Hidden = look.Hidden || shown.lost || look.Image == nil && texture != 0
	if shown != p.cells.Get(e) {
		*p.cells.At(e) = shown
	}
	if s.Normals != 0 {
		if normals, _ := p.scene.Assets().Texture(s.Normals); p.checker.SpriteTexture(e, "its Sprite's Normals", s.Normals, normals) {
			look.Normals = normals
		}
	}
	if !p.checker.SpriteTexture(e, "its Sprite's Texture", texture, look.Image) || l.unsuited {
		if p.standIn == nil {
			p.standIn = p.scene.Assets().Host().StandInImage()
		}
		look.Image, look.Source, look.Slice, look.Tint = p.standIn, math32.Box2{}, render.Insets{}, opt.Value[math32.Color4]{}
		look.Size = p.scene.SpriteSize(e)
	}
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
	p.configure(l, id)
	p.byID[id] = l
	return l
}
