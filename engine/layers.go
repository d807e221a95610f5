package engine

import (
	"slices"

	"github.com/ingot3d/ingot/render"
)

// AddLayer draws a layer of the game's own in every frame, whatever the scene, ranked
// by its Order among the IDs of the scene's layers, and above one that is equal. The caller
// fills it and closes it. Adding it again does nothing, and Stop removes one that
// was added during Play.
func (e *Engine) AddLayer(l *render.Layer) {
	if l == nil {
		panic("engine: AddLayer needs a layer from render.NewLayer")
	}
	if !slices.Contains(e.display.layers, l) {
		e.display.layers = append(e.display.layers, l)
	}
}

// RemoveLayer undoes [Engine.AddLayer], if that was called. Stop puts back a layer
// that was removed during Play.
func (e *Engine) RemoveLayer(l *render.Layer) {
	e.display.layers = slices.DeleteFunc(e.display.layers, func(added *render.Layer) bool { return added == l })
}
