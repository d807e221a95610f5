package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// View is a rectangle of the picture or of a target, with the cameras that are in use for it.
type View struct {
	Target   library.Texture // zero means the picture
	Viewport image.Rectangle // in pixels

	Entity, Entity2D ecs.Entity // of its Camera and its Camera2D; either may be none
	Camera           render.Camera
	Camera2D         render.Camera2D
	Mask, Mask2D     render.Mask

	// NoModels and NoSprites are set if it has no camera of that kind, and the default one does not stand in.
	NoModels, NoSprites bool
	// Overlay is set if it is only sprites, over all other views of the picture and with no background.
	Overlay bool
}

// Ray returns the ray from the view's camera through a pixel of the picture, or of its target.
func (v View) Ray(pixel math32.Vector2) math32.Ray {
	return v.Camera.Ray(pixel.Sub(v.corner()), v.Viewport.Dx(), v.Viewport.Dy())
}

// WorldToScreen returns the pixel at which the view's camera has a point, and whether that is in front of it.
func (v View) WorldToScreen(point math32.Vector3) (pixel math32.Vector2, inFront bool) {
	pixel, inFront = v.Camera.WorldToScreen(point, v.Viewport.Dx(), v.Viewport.Dy())
	return pixel.Add(v.corner()), inFront
}

// ScreenToWorld2D returns the point of the 2D world that the view has at a pixel.
func (v View) ScreenToWorld2D(pixel math32.Vector2) math32.Vector2 {
	return v.Camera2D.ScreenToWorld(pixel.Sub(v.corner()), v.Viewport.Dx(), v.Viewport.Dy())
}

// WorldToScreen2D is the reverse of [View.ScreenToWorld2D].
func (v View) WorldToScreen2D(point math32.Vector2) math32.Vector2 {
	return v.Camera2D.WorldToScreen(point, v.Viewport.Dx(), v.Viewport.Dy()).Add(v.corner())
}

// Sees reports whether the view shows a model that is in those groups.
func (v View) Sees(groups render.Mask) bool { return !v.NoModels && sees(v.Mask, groups) }

// Sees2D reports whether the view shows a layer in the world that is in those groups.
func (v View) Sees2D(groups render.Mask) bool { return !v.NoSprites && sees(v.Mask2D, groups) }

func sees(view, groups render.Mask) bool { return view == 0 || view&cmp.Or(groups, 1) != 0 }

func (v View) corner() math32.Vector2 {
	return math32.Vec2(float32(v.Viewport.Min.X), float32(v.Viewport.Min.Y))
}

// Views are in the order of drawing: those of targets, and then at least one of the picture.
type Views []View

// Picture returns those that have no target.
func (vs Views) Picture() Views {
	for len(vs) > 0 && vs[0].Target != 0 {
		vs = vs[1:]
	}
	return vs
}

// At returns the view that is on top at a pixel of the picture, or else the nearest. It looks through an overlay.
func (vs Views) At(pixel math32.Vector2) (top View) {
	nearest := float32(-1)
	for _, v := range vs.Picture() {
		last := math32.Vec2(float32(v.Viewport.Max.X-1), float32(v.Viewport.Max.Y-1))
		whole := math32.Vec2(math32.Floor(pixel.X), math32.Floor(pixel.Y))
		if distance := whole.Distance(whole.Max(v.corner()).Min(last)); !v.Overlay && (nearest < 0 || distance <= nearest) {
			top, nearest = v, distance
		}
	}
	return top
}

// At2D is [Views.At] for sprites, so it returns the overlay if there is one.
func (vs Views) At2D(pixel math32.Vector2) View {
	if n := len(vs) - 1; n >= 0 && vs[n].Overlay {
		return vs[n]
	}
	return vs.At(pixel)
}

// viewer is what is kept between calls of Views, so that they allocate nothing.
type viewer struct {
	slots []viewSlot
	views Views
}

// viewSlot is a place, with the best camera of each kind so far.
type viewSlot struct {
	place
	claim, claim2D claim
	camera         Camera
	camera2D       Camera2D
}

func (v *viewer) slot(p place) *viewSlot {
	for i := range v.slots {
		if v.slots[i].place == p {
			return &v.slots[i]
		}
	}
	v.slots = append(v.slots, viewSlot{place: p})
	return &v.slots[len(v.slots)-1]
}

func (s *viewSlot) order() (order, index int) {
	if s.claim.entity != ecs.None {
		return s.camera.Order, s.claim.entity.Index()
	}
	return s.camera2D.Order, s.claim2D.entity.Index()
}

func inDrawingOrder(a, b viewSlot) int {
	aOrder, aIndex := a.order()
	bOrder, bIndex := b.order()
	return cmp.Or(cmp.Compare(min(b.target, 1), min(a.target, 1)), cmp.Compare(aOrder, bOrder), cmp.Compare(b.area(), a.area()), cmp.Compare(aIndex, bIndex))
}

// Views returns how the scene is seen now in a picture of that size. The next call reuses the slice.
func (s *Scene) Views(width, height int) Views {
	v := &s.viewer
	has3D, has2D := s.chooseCameras()
	if !slices.ContainsFunc(v.slots, func(slot viewSlot) bool { return slot.target == 0 }) {
		v.slot(place{shares: wholeShares})
	}
	slices.SortFunc(v.slots, inDrawingOrder)
	v.views = v.views[:0]
	for i := range v.slots {
		v.views = append(v.views, s.view(&v.slots[i], image.Pt(width, height)))
	}
	picture, slots := v.views.Picture(), v.slots[len(v.slots)-len(v.views.Picture()):]
	top, whole := &picture[len(picture)-1], slots[len(slots)-1].shares == wholeShares
	top.Overlay = whole && len(picture) > 1 && top.NoModels
	for i := range picture {
		if slots[i].shares == wholeShares && !picture[i].Overlay && (!has3D || picture[i].Entity2D == ecs.None) {
			picture[i].NoModels = false
		}
	}
	switch {
	case has2D:
	case whole && len(picture) == 1:
		top.NoSprites = false
	default:
		v.views = append(v.views, View{Viewport: image.Rect(0, 0, width, height), NoModels: true, Overlay: true})
	}
	return v.views
}

// chooseCameras fills the viewer's slots, and reports which kinds of camera it found.
func (s *Scene) chooseCameras() (has3D, has2D bool) {
	v := &s.viewer
	v.slots = v.slots[:0]
	for e, c := range s.cameras.All() {
		if bid := c.claim(e); s.canDraw(bid) {
			if slot := v.slot(bid.place); bid.beats(slot.claim) {
				slot.claim, slot.camera, has3D = bid, *c, true
			}
		}
	}
	for e, c := range s.sprites.cameras.All() {
		if bid := c.claim(e); s.canDraw(bid) {
			if slot := v.slot(bid.place); bid.beats(slot.claim2D) {
				slot.claim2D, slot.camera2D, has2D = bid, *c, true
			}
		}
	}
	return has3D, has2D
}

func (s *Scene) canDraw(c claim) bool {
	if _, isTarget := s.assets.Target(c.target); c.target != 0 && !isTarget {
		s.Warn(c.entity, `its camera's Target is no target, so it draws nothing; give it one from AddTarget or a ".target" file`)
		return false
	}
	if c.area() == 0 {
		s.Warn(c.entity, "its camera's Viewport has no area within the picture, so it draws nothing; give shares from 0 to 1, not pixels")
	}
	return c.area() > 0
}

func (s *Scene) view(slot *viewSlot, size image.Point) View {
	if target, ok := s.assets.Target(slot.target); ok {
		size = image.Pt(target.Width, target.Height)
	}
	// Each edge is rounded alone, so that neighbours meet.
	pixel := func(share float32, length int) int { return int(math32.Round(share * float32(length))) }
	from := image.Pt(min(pixel(slot.shares.Min.X, size.X), size.X-1), min(pixel(slot.shares.Min.Y, size.Y), size.Y-1))
	to := image.Pt(max(pixel(slot.shares.Max.X, size.X), from.X+1), max(pixel(slot.shares.Max.Y, size.Y), from.Y+1))
	e, e2D := slot.claim.entity, slot.claim2D.entity
	return View{
		Target: slot.target, Viewport: image.Rectangle{from, to}, Entity: e, Entity2D: e2D,
		Camera: s.placeCamera(e, &slot.camera), Camera2D: s.placeCamera2D(e2D, &slot.camera2D),
		Mask: slot.camera.Mask, Mask2D: slot.camera2D.Mask, NoModels: e == ecs.None, NoSprites: e2D == ecs.None,
	}
}
