package billboard

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// drawing keeps an instance for each of a scene's billboards and texts. It can be dropped and made again at any time.
type drawing struct {
	scene     *scene.Scene
	renderer  *render.Renderer
	instances *render.Scene
	cache     *gpu.Cache
	changes   uint64 // the library's count, at the last update

	billboards deck[Billboard]
	texts      deck[Text]
	motion     *motion

	rows      table[row]
	freeRows  []int
	glyphs    glyphs
	materials map[materialKey]*sharedMaterial
	square    *render.Mesh // of every billboard; nil until there is one

	layout text.Layout // scratch
	quads  asset.Mesh  // likewise
}

// deck has a card for each enabled entity with a T.
type deck[T any] struct {
	all     *ecs.Query1[T]
	changed *ecs.Tracker[T]
	cards   map[ecs.Entity]*card
}

func newDeck[T any](w *ecs.World, all *ecs.Query1[T]) deck[T] {
	return deck[T]{all, ecs.NewTracker[T](w), map[ecs.Entity]*card{}}
}

func newDrawing(s *subsystem, f *plugin.Frame) *drawing {
	w := s.scene.World()
	return &drawing{
		scene: s.scene, renderer: f.Renderer, instances: f.Scene, cache: f.Assets,
		billboards: newDeck(w, s.billboards), texts: newDeck(w, s.texts), motion: s.motion,
		rows: table[row]{block: "Cards"}, glyphs: newGlyphs(), materials: map[materialKey]*sharedMaterial{},
	}
}

func (d *drawing) update() {
	assets := d.scene.Assets()
	changes := assets.Freed() + assets.Reloaded()
	d.followMotion()
	d.billboards.follow(d, changes != d.changes, (*drawing).showBillboard)
	d.texts.follow(d, changes != d.changes, (*drawing).showText)
	d.changes = changes
	d.upload()
}

// follow has show bring the card of each changed component up to date, or of all. Show reports whether there is anything to draw.
func (k *deck[T]) follow(d *drawing, all bool, show func(*drawing, *card, *T) bool) {
	for e := range k.changed.Removed() {
		k.drop(d, e)
	}
	if all {
		k.changed.Clear()
		for e, component := range k.all.All() {
			k.update(d, e, component, show)
		}
	}
	for e, component := range k.changed.All() {
		k.update(d, e, component, show)
	}
}

func (k *deck[T]) update(d *drawing, e ecs.Entity, component *T, show func(*drawing, *card, *T) bool) {
	c := k.cards[e]
	if c == nil {
		c = d.newCard(e)
		k.cards[e] = c
	}
	if show(d, c, component) {
		d.style(c)
		d.place(c)
	} else {
		d.instances.SetHidden(c.instance, true)
		c.shown = false
	}
}

func (k *deck[T]) drop(d *drawing, e ecs.Entity) {
	if c := k.cards[e]; c != nil {
		d.release(c)
		delete(k.cards, e)
	}
}

func (k *deck[T]) close(d *drawing) {
	for e := range k.cards {
		k.drop(d, e)
	}
	k.changed.Close()
}

func (d *drawing) upload() {
	newRows, err := d.rows.upload(d.renderer)
	d.fail(err)
	newCurves, err := d.glyphs.curves.upload(d.renderer)
	d.fail(err)
	if newRows || newCurves {
		for _, m := range d.materials {
			d.bindTables(m)
		}
	}
}

// fail has the frame report err, unless it is nil.
func (d *drawing) fail(err error) { d.cache.Fail(nil, "a billboard or a 3D text", err) }

func (d *drawing) close() {
	d.billboards.close(d)
	d.texts.close(d)
	d.rows.close()
	d.glyphs.curves.close()
	if d.square != nil {
		d.square.Close()
	}
}
