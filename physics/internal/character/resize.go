package character

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Room returns where the character's centre would be at another size, and whether it fits there.
func (c *Character) Room(w World, radius, height float32) (math32.Vector3, bool) {
	k, center, was := c.walker(w, 0), w.Body(c.Body).Center, w.Shape(c.Body).Radius
	rise := height - c.Height
	// Its head is swept, because a mesh is not felt by what has got behind it.
	head := math32.Min(radius, was)
	k.probe = geom.NewSphere(head)
	if _, blocked := k.cast(center.Add(vec{Y: float32(c.Height/2) - head}), vec{Y: math32.Max(rise, 0)}); blocked {
		return vec{}, false
	}
	center.Y += float32(rise / 2)
	if radius <= was {
		return center, true
	}
	const leastCore = 1e-4 // that a capsule can have
	k.probe = geom.NewCapsule(radius+skin, math32.Max(float32(height/2)-radius, leastCore))
	aside, free := k.getClear(center)
	return aside, free && aside.Distance(center) <= 2*(radius-was+skin)
}

// SetHeight keeps a character's feet on their ground as its centre is moved to where [Character.Room] said.
func (c *Character) SetHeight(height float32) {
	if c.Ground != 0 {
		c.foot.Y -= float32((height - c.Height) / 2)
	}
	c.Height = height
}
