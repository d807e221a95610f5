package scene

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Camera views the scene's models from its entity, along -Z. Scale has no effect on it.
type Camera struct {
	FieldOfView float32 // vertical, in radians; 0 means 60 degrees
	Height      float32 // metres from the bottom of the view to its top; above 0 it makes the camera orthographic
	Near, Far   float32 // metres; 0 means 0.1 and 1000
	// Priority chooses among the cameras that have one Viewport and Target: the highest is the
	// one in use, and of equals that of the lowest [ecs.Entity.Index].
	Priority int

	Viewport math32.Box2     // shares of the picture or the Target, from its top left; zero means all
	Target   library.Texture // from AddTarget or a ".target" file; zero means the picture
	Order    int             // higher is drawn later, and so on top; of equals, the smaller is
	Mask     render.Mask     // the groups of models that it sees; 0 means all
}

// Camera2D views the scene's sprites from its entity's X and Y, with its turn about Z. Its fields
// are those of [render.Camera2D] and of [Camera]. It draws over a Camera that has the same Viewport and Target.
type Camera2D struct {
	Zoom          float32        // above 1 is nearer; 0 means 1
	PixelsPerUnit float32        // of a texture, to a unit of the world; 0 means 1. Physics wants metres, so give it 16 or more
	View          math32.Vector2 // the least of the world that is in view at a Zoom of 1; zero shows a texture pixel for pixel
	PixelPerfect  bool
	Priority      int

	Viewport math32.Box2
	Target   library.Texture
	Order    int         // counts only if there is no such Camera
	Mask     render.Mask // the groups of layers in the world that it sees; 0 means all
}

// Mirror is a flat one: a rectangle about its entity, which faces +Z and is not seen from behind.
// It costs a view of the scene for each camera that sees it.
type Mirror struct {
	Size       math32.Vector2          // metres along X and Y, before the entity's scale; zero means 1, 1
	Tint       opt.Value[math32.Color] // multiplies the reflection; unset means white
	Resolution float32                 // of the reflection, as a share of the camera's from 0.1 to 1; 0 means 1
	Mask       render.Mask             // the groups that it is in, as for a [Model]
	Reflects   render.Mask             // the groups that show in it; 0 means all
}

// place is where a camera of either kind draws.
type place struct {
	target library.Texture
	shares math32.Box2
}

var wholeShares = math32.Rect(0, 0, 1, 1)

func newPlace(target library.Texture, viewport math32.Box2) place {
	return place{target, cmp.Or(viewport, wholeShares).Intersect(wholeShares)}
}

func (p place) area() float32 {
	if size := p.shares.Max.Sub(p.shares.Min); size.X > 0 && size.Y > 0 {
		return size.X * size.Y
	}
	return 0
}

// claim is a camera's bid for its place. The zero claim loses to any other.
type claim struct {
	place
	entity   ecs.Entity
	priority int
}

func (c *Camera) claim(e ecs.Entity) claim {
	return claim{newPlace(c.Target, c.Viewport), e, c.Priority}
}

func (c *Camera2D) claim(e ecs.Entity) claim {
	return claim{newPlace(c.Target, c.Viewport), e, c.Priority}
}

// beats prefers the picture to a target, and then the larger area.
func (c claim) beats(other claim) bool {
	if other.entity == ecs.None || c.area() == 0 {
		return c.area() > 0
	}
	return cmp.Or(
		cmp.Compare(min(other.target, 1), min(c.target, 1)), cmp.Compare(c.area(), other.area()),
		cmp.Compare(c.priority, other.priority), cmp.Compare(other.entity.Index(), c.entity.Index()),
	) > 0
}

// Camera returns the main camera, placed as [Scene.DrawnMatrix] places it: of those in use, the one with the
// largest part of the picture. A scene with none is seen from (0, 2, 6), looking at the origin.
func (s *Scene) Camera() render.Camera {
	var main claim
	var best Camera
	for e, c := range s.cameras.All() {
		if bid := c.claim(e); c.Target == 0 && bid.beats(main) {
			main, best = bid, *c
		}
	}
	return s.placeCamera(main.entity, &best)
}

func (s *Scene) placeCamera(e ecs.Entity, c *Camera) render.Camera {
	at := At(0, 2, 6).LookAt(math32.Vector3{})
	if e != ecs.None {
		m := s.DrawnMatrix(e)
		at.Position, at.Rotation = m.Translation(), s.Tools().DrawnRotation(e, m)
	}
	return render.Camera{Position: at.Position, Rotation: at.Rotation, FieldOfView: c.FieldOfView, Height: c.Height, Near: c.Near, Far: c.Far}
}

// Camera2D returns the main 2D camera, chosen and placed as [Scene.Camera] is, or failing that one with
// a Target. A scene with none has the origin in the middle of the picture, and a pixel to a unit.
func (s *Scene) Camera2D() render.Camera2D {
	e, c := s.sprites.camera()
	return s.placeCamera2D(e, &c)
}

func (s *sprites) camera() (_ ecs.Entity, best Camera2D) {
	var main claim
	for e, c := range s.cameras.All() {
		if bid := c.claim(e); bid.beats(main) {
			main, best = bid, *c
		}
	}
	return main.entity, best
}

func (s *Scene) placeCamera2D(e ecs.Entity, c *Camera2D) render.Camera2D {
	m := s.DrawnMatrix(e)
	angle := math32.Vec2(m[0], m[1]).Angle()
	if m[0] == 0 && m[1] == 0 {
		angle = Transform{Rotation: s.Tools().DrawnRotation(e, m)}.Angle()
	}
	return render.Camera2D{
		Position: math32.Vec2(m[12], m[13]), Rotation: angle,
		Zoom: c.Zoom, PixelsPerUnit: c.PixelsPerUnit, View: c.View, PixelPerfect: c.PixelPerfect,
	}
}
