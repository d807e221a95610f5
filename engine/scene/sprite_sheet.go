package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/sheet"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// FrameEvent is sent to the scripts of a [SpriteAnimator]'s entity, as OnFrameEvent, in the
// fixed step that comes to a frame of its tag, or passes over it.
type FrameEvent struct {
	Name  string // one of the frame's events; empty for those of SpriteAnimator.EveryFrame
	Tag   string
	Frame int // counted from the tag's first in the sheet, from 0
}

// PlayTag is [SpriteAnimator.Play] for a tag of the Sheet.
func (a *SpriteAnimator) PlayTag(name string) {
	if name != a.Tag || a.hasClip() {
		a.Tag, a.Clip = name, render.Flipbook{}
		a.Restart()
	}
}

// Frame returns the frame of the Sheet that is shown now, or nil if none is. With a tag that the sheet lacks, it is the first.
func (a *SpriteAnimator) Frame(assets *library.Library) *sheet.Frame {
	if tag, found := a.tag(assets); found {
		return tag.At(a.tagPlayhead(tag).now())
	}
	return a.firstFrame(assets)
}

// UsesSheet reports whether the animator plays its Sheet, and not its Clip.
func (a *SpriteAnimator) UsesSheet() bool { return a.Sheet != 0 && !a.hasClip() }

func (a *SpriteAnimator) tag(assets *library.Library) (tag sheet.Tag, found bool) {
	if !a.UsesSheet() {
		return tag, false
	}
	s := a.Sheet.Get(assets)
	if s == nil {
		return tag, false
	}
	switch named := s.Tags[a.Tag]; {
	case named == nil || len(named.Frames) == 0:
		return tag, false
	case a.Once:
		return named.Once(), true
	default:
		return *named, true
	}
}

// firstFrame gives a sprite the size and pivot that its collider fits, which so hold while a tag plays.
func (a *SpriteAnimator) firstFrame(assets *library.Library) *sheet.Frame {
	if a == nil || !a.UsesSheet() {
		return nil
	}
	if tag, found := a.tag(assets); found {
		return tag.Frames[0]
	}
	if s := a.Sheet.Get(assets); s != nil && len(s.Frames) > 0 {
		return &s.Frames[0]
	}
	return nil
}

func (a *SpriteAnimator) tagPlayhead(tag sheet.Tag) playhead {
	return playhead{a.Time, a.Speed.Or(1), tag.Duration(), tag.Repeat > 0}
}

// AdvanceTag is [SpriteAnimator.Advance] for one that uses its Sheet. It appends the events that it
// comes to, and reports whether the sheet has the tag.
func (tools Tools) AdvanceTag(a *SpriteAnimator, dt float32, events []FrameEvent) (_ []FrameEvent, found bool) {
	tag, found := a.tag(tools.scene.assets)
	if !found {
		a.Ended = true // so that a script does not wait for ever
		return events, false
	}
	p := a.tagPlayhead(tag)
	from, by := float64(p.now()), float64(float64(dt)*float64(p.speed))
	// A still has no time to keep, and so is not written to.
	if still := len(tag.Frames) == 1 && !p.once && len(tag.Frames[0].Events) == 0 && !a.EveryFrame; !still {
		p.time = p.after(dt)
	}
	a.Time, a.Ended = p.time, p.finished()
	if !a.EveryFrame && !slices.ContainsFunc(tag.Frames, func(f *sheet.Frame) bool { return len(f.Events) > 0 }) {
		return events, true
	}
	// Events go by the time as it is stored, so that the next step takes up exactly where this one ends.
	to, length := float64(p.time), float64(p.duration)
	if !p.once {
		to += float64(length * math.Round((from+by-to)/length))
	}
	if (to-from)*by > 0 {
		for i := range tag.Entered(from, to) {
			if a.EveryFrame {
				events = append(events, FrameEvent{Tag: a.Tag, Frame: i})
			}
			for _, name := range tag.Frames[i].Events {
				events = append(events, FrameEvent{name, a.Tag, i})
			}
		}
	}
	return events, true
}

// SpritePivot returns the Pivot of e's [Sprite], or if that is unset, the pivot of the first frame of the tag that it plays.
func (s *Scene) SpritePivot(e ecs.Entity) (pivot opt.Value[math32.Vector2]) {
	sprite := s.sprites.store.Read(e)
	if sprite == nil {
		return pivot
	}
	if f := s.sprites.animators.Read(e).firstFrame(s.assets); f != nil {
		return opt.Of(sprite.Pivot.Or(f.FlippedPivot(sprite.FlipX, sprite.FlipY)))
	}
	return sprite.Pivot
}

// SpriteSlice returns the bounds of a slice, such as a hit box, in the frame that e shows now. They
// are in e's own space, and follow the sprite's size, pivot and flips. It is false if the frame has no such slice.
func (s *Scene) SpriteSlice(e ecs.Entity, name string) (math32.Box2, bool) {
	sprite, a := s.sprites.store.Read(e), s.sprites.animators.Read(e)
	if sprite == nil || a == nil {
		return math32.Box2{}, false
	}
	f, at := a.Frame(s.assets), -1
	if f != nil {
		at = slices.IndexFunc(f.Slices, func(slice sheet.Slice) bool { return slice.Name == name })
	}
	if at < 0 {
		return math32.Box2{}, false
	}
	layer, pivot := s.SpriteLayer(sprite.Layer), sprite.Pivot.Or(f.FlippedPivot(sprite.FlipX, sprite.FlipY))
	size := cmp.Or(sprite.Size, f.Size.Div(math32.Vec2(layer.PixelsPerUnit, layer.PixelsPerUnit)))
	if !layer.Screen {
		size.Y = -size.Y
	}
	place := func(pixel math32.Vector2) math32.Vector2 {
		point := sheet.Frame{Pivot: opt.Of(pixel.Div(f.Size))}
		return point.FlippedPivot(sprite.FlipX, sprite.FlipY).Sub(pivot).Mul(size)
	}
	p, q := place(f.Slices[at].Bounds.Min), place(f.Slices[at].Bounds.Max)
	return math32.Box2{Min: p.Min(q), Max: p.Max(q)}, true
}
