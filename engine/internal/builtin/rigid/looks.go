package rigid

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
)

// look is what an entity shows of the kind of game that it is in. The greatest decides.
type look uint8

const (
	unseen look = iota
	look2D
	look3D
)

// looks tells the bodies of a 2D game from those of a 3D one, by what is drawn for them.
type looks struct {
	count2D     int // of Sprites and Outlines, without which a 3D game is spared the search
	allSprites  *ecs.Query1[scene.Sprite]
	allOutlines *ecs.Query1[scene.Outline]
	cameras     *ecs.Store[scene.Camera]
	sprites     *ecs.Tracker[scene.Sprite] // with no collider; spriteFits has the others
	known       side.Memo[look]            // of ancestors, in this walk
	stale       bool                       // a layer has gone to or from the screen
}

// forgetChanges also counts afresh, since a restore runs no hooks.
func (l *looks) forgetChanges() {
	l.sprites.Clear()
	l.count2D, l.stale = l.allSprites.Len()+l.allOutlines.Len(), false
}

func count[T any](store *ecs.Store[T], n *int) {
	store.OnAdd(func(ecs.Entity, *T) { *n++ })
	store.OnRemove(func(ecs.Entity, *T) { *n-- })
}

func (b *Bodies) watchLooks() {
	b.looks.allSprites = ecs.NewQuery1(b.world, ecs.Read[scene.Sprite](), ecs.IncludeDisabled())
	b.looks.allOutlines = ecs.NewQuery1(b.world, ecs.Read[scene.Outline](), ecs.IncludeDisabled())
	b.looks.cameras = ecs.StoreOf[scene.Camera](b.world)
	b.looks.sprites = ecs.NewTracker[scene.Sprite](b.world, ecs.Without[scene.Collider](), ecs.IncludeDisabled())
	b.sprites.OnRemove(func(e ecs.Entity, _ *scene.Sprite) { b.doubtLook(e) })
	count(b.sprites, &b.looks.count2D) // after that hook, for the last sprite
	count(b.outlines, &b.looks.count2D)
	watchLook(b, b.models)
	watchLook(b, b.looks.cameras)
	b.world.OnReparent(func(_, from, to ecs.Entity) {
		b.doubtLook(from)
		b.doubtLook(to)
	})
}

func watchLook[T any](b *Bodies, store *ecs.Store[T]) {
	doubt := func(e ecs.Entity, _ *T) {
		if b.looks.count2D > 0 {
			b.markDirty(e)
			b.doubtLook(e)
		}
	}
	store.OnAdd(doubt)
	store.OnRemove(doubt)
}

// doubtLook has the body looked at that e is drawn for.
func (b *Bodies) doubtLook(e ecs.Entity) {
	if b.looks.count2D == 0 {
		return
	}
	for ; e != ecs.None; e = b.world.Parent(e) {
		if b.solid(e) {
			b.reshape(e)
			return
		}
	}
}

func (b *Bodies) syncLooks() {
	if len(b.all) == 0 {
		b.looks.sprites.Clear()
	}
	for e := range b.looks.sprites.All() {
		if b.doubtLook(e); b.nested > 0 && !b.solid(e) {
			b.carryChildren(e)
		}
	}
	for i := 0; b.looks.stale && i < len(b.all); i++ {
		b.reshape(b.all[i].entity)
	}
	b.looks.stale = false
}

// isFlat reports whether the body of e, with those parts, belongs to a 2D game.
func (b *Bodies) isFlat(e ecs.Entity, parts []part) bool {
	if slices.ContainsFunc(parts, func(p part) bool { return p.outline.fitted || usesOutline(p.collider.Shape) }) {
		return true
	}
	return b.looks.count2D > 0 && b.lookOf(e) == look2D
}

// lookOf returns the look of an entity, with all that is drawn for it if it is solid, or else that of its parent.
func (b *Bodies) lookOf(e ecs.Entity) look {
	l := b.ownLook(e)
	if b.solid(e) {
		l = b.lookBeneath(e, l, b.ownerOf(e) != e || b.moves(e))
	}
	parent := b.world.Parent(e)
	if l != unseen || parent == ecs.None {
		return l
	}
	if known := b.looks.known.Get(parent); known != nil {
		return *known
	}
	return *b.looks.known.Put(parent, b.lookOf(parent))
}

// lookBeneath goes down as far as other bodies. HasParts says that a collider there is not one.
func (b *Bodies) lookBeneath(e ecs.Entity, l look, hasParts bool) look {
	for child := b.world.FirstChild(e); child != ecs.None && l != look3D; child = b.world.NextSibling(child) {
		if !b.moves(child) && (hasParts || !b.colliders.Has(child)) {
			l = b.lookBeneath(child, max(l, b.ownLook(child)), hasParts)
		}
	}
	return l
}

// ownLook takes no account of a sprite on the screen, which may be a 3D game's crosshair.
func (b *Bodies) ownLook(e ecs.Entity) look {
	if b.models.Has(e) || b.looks.cameras.Has(e) {
		return look3D
	}
	if s := b.sprites.Read(e); s != nil && !b.scene.SpriteLayer(s.Layer).Screen {
		return look2D
	}
	if c := b.colliders.Read(e); c != nil && usesOutline(c.Shape) {
		return look2D
	}
	return unseen
}
