package library

import "github.com/ingot3d/ingot/engine/internal/backstage/link"

func init() {
	link.NewLibrary, link.Checkpoint, link.Reload = newLibrary, (*Library).checkpoint, (*Library).reload
	link.Shape, link.AddPlaceholder = (*Library).shape, (*Library).addPlaceholder
	link.Freed = func(l *Library) uint64 { return l.freed }
}
