package viewport

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// Drop is where something that is let go over the viewport lands.
type Drop struct {
	Position math32.Vector3 // on a model, or else the ground, or else in the air ahead
	Entity   ecs.Entity     // the model or sprite that it is on, if any
}

// Drop returns what is at a point, snapped along the ground if Snap is set. It visits
// every model. For something added from a menu, give it the middle of the viewport.
func (v *View) Drop(pixel math32.Vector2) Drop {
	v.follow()
	l := v.lens()
	var step float32
	if v.Snap {
		step = v.MoveStep
	}
	if l.flat {
		at := l.ray(pixel).Origin
		return Drop{math32.Vec3(snapped(at.X, step), snapped(at.Y, step), 0), v.spriteAt(pixel)}
	}
	var d Drop
	if hit, ok := v.engine.Pick(pixel); ok {
		d = Drop{hit.Position, hit.Entity}
	} else if at, ok := l.onPlane(pixel, vec3{}, vec3{Y: 1}); ok && at.Distance(l.eye) < 10*max(v.eye.distance, math32.Abs(l.eye.Y)) {
		d.Position = math32.Vec3(at.X, 0, at.Z)
	} else {
		d.Position = l.ray(pixel).At(v.eye.distance)
	}
	d.Position.X, d.Position.Z = snapped(d.Position.X, step), snapped(d.Position.Z, step)
	return d
}

// Project returns the point at which a place in the world is seen, and whether it is in front of the camera.
func (v *View) Project(p math32.Vector3) (math32.Vector2, bool) {
	v.follow()
	l := v.lens()
	return l.project(p), l.sees(p)
}

// EntityAt returns the icon, text, sprite or model at a point, or ecs.None. It visits every model.
func (v *View) EntityAt(pixel math32.Vector2) ecs.Entity {
	v.follow()
	if e := v.iconAt(pixel); e != ecs.None {
		return e
	}
	if e := v.textAt(pixel, v.spriteAt(pixel)); e != ecs.None {
		return e
	}
	hit, _ := v.engine.Pick(pixel)
	return hit.Entity
}

func (v *View) spriteAt(pixel vec2) ecs.Entity {
	e, _ := v.engine.PickSprite(pixel, scene.SpritePickOptions{MinAlpha: 0.05})
	return e
}

func (v *View) finishSelecting() {
	adds := v.adds()
	if v.gesture == boxing {
		var kept []ecs.Entity
		if adds {
			kept = v.doc.Selection()
		}
		v.doc.Select(slices.Concat(kept, v.entitiesIn(v.box()))...)
		return
	}
	switch e := v.instanceOf(v.EntityAt(v.pressed)); {
	case e != ecs.None && adds:
		v.doc.Toggle(e)
	case e != ecs.None:
		v.doc.Select(e)
	case !adds:
		v.doc.Select()
	}
}

// instanceOf makes a click on a part of a prefab select the whole, and the next click the part.
func (v *View) instanceOf(part ecs.Entity) ecs.Entity {
	w, whole := v.scene.World(), part
	for e := part; e != ecs.None; e = w.Parent(e) {
		if v.scene.Tools().PrefabOf(e) != "" {
			whole = e
		}
	}
	for e := v.doc.Primary(); e != ecs.None && !v.adds(); e = w.Parent(e) {
		if e == whole {
			return part
		}
	}
	return whole
}

func (v *View) adds() bool { return v.in.Modifiers&(input.Control|input.Shift|input.Super) != 0 }

func (v *View) box() math32.Box2 {
	return math32.Box2{Min: v.pressed.Min(v.in.Cursor), Max: v.pressed.Max(v.in.Cursor)}
}

// entitiesIn returns the models, sprites, texts and icons whose origins are in a box.
func (v *View) entitiesIn(box math32.Box2) (found []ecs.Entity) {
	usual, iconic := v.lens(), map[ecs.Entity]bool{}
	for _, i := range v.placeIcons(false) {
		iconic[i.entity] = true
	}
	for e := range v.scene.World().Entities() {
		if !v.scene.Enabled(e) {
			continue
		}
		m, s := v.parts.models.Read(e), v.parts.sprites.Read(e)
		if t := v.parts.texts.Read(e); iconic[e] || t != nil && !t.Hidden || m != nil && !m.Hidden && !v.TwoD || s != nil && !s.Hidden && !v.scene.SpriteLayer(s.Layer).Hidden {
			if l, p := v.lensOf(e, &usual), v.matrix(e).Translation(); l.sees(p) && box.Contains(l.project(p)) {
				found = append(found, e)
			}
		}
	}
	return found
}

func (v *View) drawBox() {
	b := v.box()
	corners := []vec2{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}
	v.canvas.fill(corners, faded(amber, 0.12))
	v.canvas.stroke(corners, true, 1, amber)
}
