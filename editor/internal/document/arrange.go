package document

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

var transformType = reflect.TypeFor[scene.Transform]()

// Delete removes entities with their descendants. References to them read as none
// until it is undone.
func (d *Document) Delete(entities ...ecs.Entity) error {
	return d.command("Delete", func() error {
		for _, e := range d.Tops(entities) {
			d.apply(&lifeChange{id: d.scene.ID(e)})
		}
		d.touch()
		d.Select(d.Selection()...)
		return nil
	})
}

// Rename sets e's Name, or for "" removes it.
func (d *Document) Rename(e ecs.Entity, name string) error {
	return d.command("Rename", func() error {
		if name == "" {
			d.set(e, nameType, reflect.Value{})
		} else {
			setValue(d.session, e, scene.Name{Text: name})
		}
		return nil
	})
}

// Reparent moves entities, in order, beneath parent or among the roots: before a
// sibling there, or last if that is none. They stay where they are in the world,
// but for any shear.
func (d *Document) Reparent(entities []ecs.Entity, parent, before ecs.Entity) error {
	return d.command("Reparent", func() error {
		if err := d.checkParent(parent); err != nil {
			return err
		}
		tops := d.Tops(entities)
		for slices.Contains(tops, before) {
			before = d.nextSibling(before)
		}
		to := spot{d.scene.ID(parent), d.scene.ID(before)}
		for _, e := range tops {
			if d.within(parent, e) {
				return fmt.Errorf("%q cannot be put beneath itself", d.Label(e))
			}
			world, from := d.scene.WorldMatrix(e), d.spotOf(e)
			if from != to {
				d.apply(&placeChange{d.scene.ID(e), to})
			}
			if from.parent != to.parent {
				d.setWorld(e, world)
			}
			d.Reveal(e)
		}
		return nil
	})
}

var errNotFinite = errors.New("the transform is not finite")

// SetTransform places e relative to its parent.
func (d *Document) SetTransform(e ecs.Entity, t scene.Transform) error {
	return d.command("Transform", func() error {
		if !finite(t) {
			return errNotFinite
		}
		setValue(d.session, e, t)
		return nil
	})
}

// SetWorldMatrix places e in the world, but for any shear.
func (d *Document) SetWorldMatrix(e ecs.Entity, world math32.Matrix4) error {
	return d.command("Transform", func() error { d.setWorld(e, world); return nil })
}

// setWorld leaves e as it is where no Transform would do, as beneath a parent of no size.
func (s *session) setWorld(e ecs.Entity, world math32.Matrix4) {
	inverse, ok := s.scene.WorldMatrix(s.world.Parent(e)).Inverse()
	if was, _ := scene.Get[scene.Transform](s.scene, e); ok && s.scene.WorldMatrix(e) != world {
		if t := decompose(inverse.Mul(world), was); finite(t) {
			setValue(s, e, t)
		}
	}
}

// decompose keeps the rotation and scale of like where they differ only by
// rounding, so that a move does not write a scale of 0.99999994 to the file.
func decompose(m math32.Matrix4, like scene.Transform) (t scene.Transform) {
	const rounding = 2e-6
	t.Position, t.Rotation, t.Scale = m.Decompose()
	if scale := like.Scale.OrOne(); t.Scale.Sub(scale).Length() <= rounding*scale.Length() {
		t.Scale = like.Scale
	}
	if turn := t.Rotation.Mul(like.Rotation.OrIdentity().Conjugate()); math32.Vec3(turn.X, turn.Y, turn.Z).Length() <= rounding {
		t.Rotation = like.Rotation
	}
	return t
}

func finite(t scene.Transform) bool {
	return t.Position.IsFinite() && t.Rotation.IsFinite() && t.Scale.IsFinite()
}
