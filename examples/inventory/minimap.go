package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/examples/inventory/internal/art"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

const (
	mapWidth, mapHeight = 106, 108 // units
	travelSpeed         = 40       // units a second
)

// minimap is a widget of the game's own. A click sends the hero to the nearest place, and a key to the next.
type minimap struct {
	ui.Node
	land, town, pin *asset.Image
	hero            math32.Vector2
	goal            int // of places
	onArrive        func(place)
}

func newMinimap(onArrive func(place)) *minimap {
	return &minimap{land: art.Island(mapWidth, mapHeight), town: art.Icon("town"), pin: art.Icon("pin"), hero: places[0].at, onArrive: onArrive}
}

func (w *minimap) advance(seconds float32) {
	goal := places[w.goal]
	if w.hero == goal.at {
		return
	}
	w.Repaint()
	if left, step := w.hero.Distance(goal.at), travelSpeed*seconds; left > step {
		w.hero = w.hero.Lerp(goal.at, step/left)
		return
	}
	w.hero = goal.at
	w.onArrive(goal)
}

func (w *minimap) Traits() ui.Traits { return ui.Traits{Role: ui.RoleControl, Anchor: ui.Top} }
func (w *minimap) Texts() [3]string  { return [3]string{"Minimap"} }

func (w *minimap) Widths(m *ui.Metrics) ui.Span             { return ui.Exactly(m.Pixels(mapWidth)) }
func (w *minimap) Heights(m *ui.Metrics, _ float32) ui.Span { return ui.Exactly(m.Pixels(mapHeight)) }

func (w *minimap) Paint(p *ui.Painter, box math32.Box2) {
	white := math32.RGBA(1, 1, 1, 1)
	around := func(at math32.Vector2, side float32) math32.Box2 {
		corner := box.Min.AddScaled(at, p.Scale)
		return math32.Rect(corner.X, corner.Y, 0, 0).Expand(side * p.Scale / 2)
	}
	p.DrawSprite(box, white, render.Sprite{Image: w.land})
	goal := places[w.goal].at
	for along, left := float32(0), w.hero.Distance(goal); along < left; along += 4 {
		p.DrawRect(around(goal.Lerp(w.hero, along/left), 2), art.Color('w'))
	}
	for _, place := range places {
		p.DrawSprite(around(place.at, float32(w.town.Width)), white, render.Sprite{Image: w.town})
	}
	p.DrawSprite(around(w.hero.Sub(math32.Vec2(0, 6)), float32(w.pin.Width)), white, render.Sprite{Image: w.pin})
	p.DrawFocus(&w.Node, box, 0)
}

func (w *minimap) Pointer(r *ui.Root, e input.Event) {
	if e.Kind != input.Press {
		return
	}
	at := e.Cursor.Sub(w.Rect().Min).Scale(1 / r.Metrics().Scale)
	for i, place := range places {
		if place.at.Distance(at) < places[w.goal].at.Distance(at) {
			w.goal = i
		}
	}
	r.Cue(ui.CueClick)
}

func (w *minimap) Command(r *ui.Root, c ui.Command) bool {
	if c != ui.CommandActivate {
		return false
	}
	w.goal = (w.goal + 1) % len(places)
	r.Cue(ui.CueClick)
	return true
}
