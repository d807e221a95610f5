package scene

import "github.com/ingot3d/ingot/ecs"

// SpriteRank orders the sprites that are otherwise level: the higher is on top.
// An entity gets a higher one than all before it with its first [Sprite] or [Text]. A clone,
// a save and a prefab keep their order, though not the numbers. It is 0 if e has neither.
func (tools Tools) SpriteRank(e ecs.Entity) uint64 {
	s := tools.scene
	if !s.world.Alive(e) {
		return 0
	}
	return s.ids.Stack.Rank(e)
}

// SetSpriteRank gives e a rank that [Tools.SpriteRank] returned, to undo a removal
// or to swap two sprites. It does nothing for 0, or if e has no [Sprite] or [Text].
func (tools Tools) SetSpriteRank(e ecs.Entity, rank uint64) { tools.scene.ids.Stack.SetRank(e, rank) }
