package models

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/render"
)

// colorTable is the GPU's copy of one.
type colorTable struct {
	data *asset.ColorTable
	made *render.ColorTable // nil if it was refused
}

// colorTable returns nil if h is not alive.
func (c *cache) colorTable(h library.ColorTable) *render.ColorTable {
	data := h.Get(c.assets)
	if data == nil {
		return nil
	}
	t, ok := c.colorTables[h]
	if !ok {
		made, err := c.renderer.NewColorTable(data)
		c.Fail(h, "a colour table", err)
		t = colorTable{data, made}
		c.colorTables[h] = t
	}
	return t.made
}

func (c *cache) sweepColorTables() {
	for h, t := range c.colorTables {
		if h.Get(c.assets) == t.data {
			continue
		}
		if t.made != nil {
			t.made.Close()
		}
		delete(c.colorTables, h)
	}
}
