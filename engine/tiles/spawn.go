package tiles

import (
	"fmt"
	"hash/fnv"
	"reflect"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/tilemap"
)

// spawned is an entity that has yet to be given its object's properties.
type spawned struct {
	entity, owner ecs.Entity
	from          *state
	object        *tilemap.Object
}

// objectsOf returns the entities that a map has spawned, by id. Those that the game has given another parent are its own.
func (s *subsystem) objectsOf(owner ecs.Entity) map[string]ecs.Entity {
	all := map[string]ecs.Entity{}
	for e, o := range s.objects.All() {
		if s.scene.World().Parent(e) == owner {
			all[o.ID] = e
		}
	}
	return all
}

// spawns reports whether objects of a class become entities.
func (s *subsystem) spawns(m *Map, class string) bool {
	return class != "" && (m.Prefabs[class] != "" || s.scene.Tools().Types().Named(class) != nil)
}

// spawnObjects leaves alone those that are as they were when last spawned, so what the game has destroyed stays so through a reload.
func (s *subsystem) spawnObjects(e ecs.Entity, m *Map, st *state) error {
	before, now, settings := m.spawned, map[string]uint64{}, *m
	m.spawned = now
	living := s.objectsOf(e)
	for i := range st.layers {
		for n := range st.layers[i].Objects {
			o := &st.layers[i].Objects[n]
			if _, twice := now[o.ID]; twice || !s.spawns(&settings, o.Class) {
				continue
			}
			h := fnv.New64a()
			_, _ = fmt.Fprint(h, *o, st.density) // a hash takes all
			if now[o.ID] = h.Sum64(); before[o.ID] == now[o.ID] {
				continue
			}
			s.scene.Destroy(living[o.ID])
			if err := s.spawn(e, &settings, st, &st.layers[i], o); err != nil {
				return fmt.Errorf("the tile map of entity %s: object %s (%s): %w", s.scene.Describe(e), o.ID, o.Class, err)
			}
		}
	}
	var gone []ecs.Entity
	for child, o := range s.objects.All() {
		if _, kept := now[o.ID]; !kept && living[o.ID] == child {
			gone = append(gone, child)
		}
	}
	for _, child := range gone {
		s.scene.Destroy(child)
	}
	return nil
}

// spawn puts an entity in the middle of its object's rectangle, or at the origin of its points.
func (s *subsystem) spawn(owner ecs.Entity, m *Map, st *state, l *layerState, o *tilemap.Object) (err error) {
	tag, at := Object{ID: o.ID, Class: o.Class, Size: o.Size.Div(math32.Vec2(st.density, st.density))}, o.Position
	for _, p := range o.Points {
		tag.Points = append(tag.Points, st.toUnits(p))
	}
	if len(o.Points) == 0 {
		at = at.Add(math32.Vec2(0.5, 0.5).Sub(o.Pivot).Mul(o.Size).Rotate(o.Rotation))
	}
	at = st.toUnits(at)
	place, w := scene.At(at.X, at.Y, 0).WithAngle(-o.Rotation), s.scene.World()
	var e ecs.Entity
	if prefab := m.Prefabs[o.Class]; prefab != "" {
		if o.Rotation == 0 {
			place.Rotation = math32.Quaternion{}
		}
		if e, err = s.scene.Instantiate(prefab, scene.InstanceOptions{Parent: owner, Position: opt.Of(place.Position), Rotation: place.Rotation}); err != nil {
			return err
		}
	} else {
		e = s.scene.Spawn(place, reflect.ValueOf(s.scene.Tools().Types().Named(o.Class).New()).Elem().Interface())
		if err := w.SetParent(e, owner); err != nil {
			return err
		}
		if p := st.data.PlaceObject(o, o.Cell); p.Tile != nil && p.Tile.Image != nil {
			ecs.StoreOf[scene.Sprite](w).Add(e, s.spriteOf(owner, m, st, l, o))
		}
	}
	if ecs.StoreOf[Object](w).Add(e, tag); o.Name != "" {
		ecs.StoreOf[scene.Name](w).Add(e, scene.Name{Text: o.Name})
	}
	s.unfilled = append(s.unfilled, spawned{e, owner, st, o})
	return nil
}

// spriteOf returns what looks like an object's tile.
func (s *subsystem) spriteOf(owner ecs.Entity, m *Map, st *state, l *layerState, o *tilemap.Object) scene.Sprite {
	p, assets := st.data.PlaceObject(o, o.Cell), s.scene.Assets()
	sprite := scene.Sprite{
		Source: p.Tile.Source, Layer: m.Layer, Size: p.Size.Div(math32.Vec2(st.density, st.density)), FlipX: p.FlipX, FlipY: p.FlipY, Hidden: o.Hidden || l.Hidden,
	}
	if tint := faded(l.Tint, o.Opacity); tint != math32.RGBA(1, 1, 1, 1) {
		sprite.Tint = opt.Of(tint)
	}
	var err error
	if im := p.Tile.Image; im.Keyed || im.Path == "" {
		sprite.Texture, err = assets.AddTexture(im.Pixels, asset.Sampler{})
	} else {
		sprite.Texture, err = assets.LoadTexture(s.beside(m, im.Path))
	}
	if err != nil {
		s.scene.Warn(owner, fmt.Sprintf("its objects lack a picture: %v", err))
		return scene.Sprite{Hidden: true, Size: sprite.Size}
	}
	s.scene.Own(sprite.Texture)
	return sprite
}

// beside returns the library's path for one from a map's folder.
func (s *subsystem) beside(m *Map, path string) string {
	source, _ := s.scene.Assets().Source(m.Asset)
	if source.Path == "" || path == "" {
		return path
	}
	return s.scene.Assets().Beside(source.Path, path)
}

func faded(c math32.Color4, opacity float32) math32.Color4 {
	c.A *= opacity
	return c
}
