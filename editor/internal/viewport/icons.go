package viewport

import (
	"image/color"
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

const iconRadius = 12 // points

type symbol uint8

const (
	bulbSymbol symbol = iota
	spotSymbol
	sunSymbol
	cameraSymbol
	soundSymbol
	jointSymbol
	zoneSymbol
)

// icon stands for an entity that has nothing to click on.
type icon struct {
	entity ecs.Entity
	symbol symbol
	at     vec2
}

var (
	lightInk  = rgb(0xffe9a8)
	cameraInk = rgb(0xdfe5ee)
	soundInk  = rgb(0x7fdcf0)
	jointInk  = rgb(0xcf9bff)
	solidInk  = rgb(0x7df09a)
	sensorInk = rgb(0x5fd8ff)
)

// placeIcons lists the icons in view. A frame surveys once, and clicks use what it found.
func (v *View) placeIcons(survey bool) []icon {
	v.icons = v.icons[:0]
	if !v.Icons || v.GameCamera() {
		return nil
	}
	p, l := &v.parts, v.lens()
	if survey {
		p.points.advance(v.scene, &l)
		p.spots.advance(v.scene, &l)
		p.suns.advance(v.scene, &l)
		p.cameras.advance(v.scene, &l)
		p.cameras2D.advance(v.scene, &l)
		p.sounds.advance(v.scene, &l)
	}
	if v.TwoD {
		v.addIcons(&l, cameraSymbol, p.cameras2D.found)
	} else {
		v.addIcons(&l, bulbSymbol, p.points.found)
		v.addIcons(&l, spotSymbol, p.spots.found)
		v.addIcons(&l, sunSymbol, p.suns.found)
		v.addIcons(&l, cameraSymbol, p.cameras.found)
	}
	v.addIcons(&l, soundSymbol, p.sounds.found)
	v.addIcons(&l, jointSymbol, p.joints.found)
	v.addIcons(&l, zoneSymbol, p.unseen.found)
	v.addIcons(&l, zoneSymbol, p.characters.found)
	return v.icons
}

// addIcons passes over what can be clicked as it is, unless it shines or sees.
func (v *View) addIcons(usual *lens, s symbol, entities []ecs.Entity) {
	for _, e := range entities {
		if !v.scene.World().Alive(e) || s >= soundSymbol && v.shows(e) {
			continue
		}
		l, p := v.lensOf(e, usual), v.matrix(e).Translation()
		if j := v.parts.joints.Read(e); j != nil && s == jointSymbol {
			p = v.matrix(jointsB(e, j)).MulPoint(j.Anchor)
		}
		if at := l.project(p); l.sees(p) && (math32.Box2{Max: l.size}).Expand(iconRadius*v.point()).Contains(at) {
			v.icons = append(v.icons, icon{e, s, at})
		}
	}
}

// shows reports whether an entity has something to click on. A character often has it on a child.
func (v *View) shows(e ecs.Entity) bool {
	child := v.scene.World().FirstChild(e)
	return v.parts.models.Has(e) || v.parts.sprites.Has(e) || v.parts.characters.Has(e) && v.parts.models.Has(child)
}

func (v *View) iconAt(pixel vec2) ecs.Entity {
	best, least := ecs.None, iconRadius*v.point()
	for _, i := range v.placeIcons(false) {
		if d := i.at.Distance(pixel); d <= least {
			best, least = i.entity, d
		}
	}
	return best
}

func (v *View) drawIcons() {
	c := &v.canvas
	for _, i := range v.placeIcons(true) {
		c.fill(c.circle(i.at, iconRadius), faded(ink, 0.72))
		if v.doc.Selected(i.entity) {
			c.stroke(c.circle(i.at, iconRadius), true, 2, amber)
		} else if v.in.Hovered && v.gesture == idle && v.in.Cursor.Distance(i.at) <= iconRadius*c.point {
			c.stroke(c.circle(i.at, iconRadius), true, 1.5, white)
		}
		i.symbol.draw(c, i.at)
	}
}

func (s symbol) draw(c *canvas, at vec2) {
	off := func(x, y float32) vec2 { return at.AddScaled(math32.Vec2(x, y), c.point) }
	switch s {
	case bulbSymbol:
		c.fill(c.circle(off(0, -2.5), 5), lightInk)
		c.fill(c.figure(at, -3.5, 0.5, 3.5, 0.5, 2, 4.5, -2, 4.5), lightInk)
		c.line(off(-2, 6.5), off(2, 6.5), 1.6, lightInk)
	case spotSymbol:
		c.fill(c.figure(at, -2, -7, 2, -7, 5.5, 1, -5.5, 1), lightInk)
		for _, x := range [...]float32{-1, 0, 1} {
			c.line(off(3.5*x, 3), off(5.5*x, 7), 1.4, lightInk)
		}
	case sunSymbol:
		c.fill(c.circle(at, 3.8), lightInk)
		spokes(c, at, 8, 5.6, 8.6, lightInk)
	case cameraSymbol:
		c.fill(c.figure(at, -7.5, -4.5, 2.5, -4.5, 2.5, 4.5, -7.5, 4.5), cameraInk)
		c.fill(c.figure(at, 3.5, -1, 7.5, -4, 7.5, 4, 3.5, 1), cameraInk)
	case soundSymbol:
		c.fill(c.figure(at, -7, -2.5, -3, -2.5, -3, 2.5, -7, 2.5), soundInk)
		c.fill(c.figure(at, -4, -2.5, 0.5, -6, 0.5, 6, -4, 2.5), soundInk)
		c.stroke(c.arc(at, 4, -0.8, 0.8), false, 1.4, soundInk)
		c.stroke(c.arc(at, 7, -0.8, 0.8), false, 1.4, soundInk)
	case jointSymbol:
		c.stroke(c.circle(at, 3), true, 1.8, jointInk)
		c.line(off(-2.2, 2.2), off(-6.5, 6), 2.2, jointInk)
		c.line(off(3, 0), off(8.5, 0), 2.2, jointInk)
	case zoneSymbol:
		c.stroke(c.figure(at, 0, -7, 6, -3.5, 6, 3.5, 0, 7, -6, 3.5, -6, -3.5), true, 1.4, solidInk)
		c.stroke(c.figure(at, -6, -3.5, 0, 0, 6, -3.5), false, 1.4, solidInk)
		c.line(at, off(0, 7), 1.4, solidInk)
	}
}

func spokes(c *canvas, at vec2, n int, from, to float32, tint color.NRGBA) {
	for i := range n {
		way := vec2{X: c.point}.Rotate(2 * math.Pi * float32(i) / float32(n))
		c.line(at.AddScaled(way, from), at.AddScaled(way, to), 1.4, tint)
	}
}
