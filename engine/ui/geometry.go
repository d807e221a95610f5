package ui

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// length makes a number from a user safe to lay out with.
func length(units float32) float32 {
	if units > 0 {
		return min(units, 1e6)
	}
	return 0
}

func shrunk(b math32.Box2, by render.Insets) math32.Box2 {
	b.Min = b.Min.Add(math32.Vec2(by.Left, by.Top))
	b.Max = b.Max.Sub(math32.Vec2(by.Right, by.Bottom)).Max(b.Min)
	return b
}

func moved(b math32.Box2, by math32.Vector2) math32.Box2 {
	return math32.Box2{Min: b.Min.Add(by), Max: b.Max.Add(by)}
}

// band returns the strip of a height across the middle of b, on whole pixels.
func band(b math32.Box2, height float32) math32.Box2 {
	return math32.Rect(b.Min.X, b.Min.Y+math32.Floor((b.Size().Y-height)/2), b.Size().X, height)
}

// holds is Contains without the far edges, so that a pixel is in one of two neighbours.
func holds(b math32.Box2, p math32.Vector2) bool {
	return p.X >= b.Min.X && p.X < b.Max.X && p.Y >= b.Min.Y && p.Y < b.Max.Y
}

func faded(c math32.Color4, opacity float32) math32.Color4 {
	c.A *= opacity
	return c
}
