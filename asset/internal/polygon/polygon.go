// Package polygon cuts polygons into triangles.
package polygon

import (
	"fmt"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Normal returns the unit normal of a polygon that winds anticlockwise about it,
// or zero if the polygon has no area.
func Normal(corners []math32.Vector3) math32.Vector3 {
	relative := func(p math32.Vector3) (x, y, z float64) {
		o := corners[0]
		return float64(p.X) - float64(o.X), float64(p.Y) - float64(o.Y), float64(p.Z) - float64(o.Z)
	}
	var x, y, z float64
	for i := 2; i < len(corners); i++ {
		ax, ay, az := relative(corners[i-1])
		bx, by, bz := relative(corners[i])
		x, y, z = x+ay*bz-az*by, y+az*bx-ax*bz, z+ax*by-ay*bx
	}
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return math32.Vector3{}
	}
	return math32.Vec3(float32(x/length), float32(y/length), float32(z/length))
}

// Clipping ears takes quadratic time or worse. One Cutter makes at most this many
// tests of a corner, which keeps the cost of a file in proportion to its size.
const (
	freeTests      = 1 << 26
	testsPerCorner = 256
)

// Cutter triangulates the polygons of one file. The zero value is ready to use.
type Cutter struct {
	tests      int64 // less those earned
	points     []point
	prev, next []int
	dents      []int // corners that are not convex, which alone can lie in an ear
	triangles  []int
}

type point struct{ x, y float64 }

// turn is positive if a, b and c wind anticlockwise.
func turn(a, b, c point) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// Cut returns three indices into corners for each of len(corners)-2 triangles,
// which wind as the polygon does. They cover it exactly unless it crosses itself.
// The slice is reused by the next call.
func (c *Cutter) Cut(corners []math32.Vector3, normal math32.Vector3) ([]int, error) {
	n := len(corners)
	if c.triangles = c.triangles[:0]; n == 3 {
		c.triangles = append(c.triangles, 0, 1, 2)
		return c.triangles, nil
	}
	c.tests -= testsPerCorner * int64(n)
	c.project(corners, normal)
	// Once a whole lap finds no ear, there never will be one, and the rest is a fan.
	for i, misses, stuck := 1, 0, len(c.dents) == 0; n > 2; i = c.next[i] {
		if c.tests > freeTests {
			return nil, fmt.Errorf("a concave face of %d corners is too intricate; export the model as triangles", len(corners))
		}
		if stuck = stuck || misses > n; !stuck && n > 3 && !c.isEar(i) {
			misses++
			continue
		}
		before, after := c.prev[i], c.next[i]
		c.triangles = append(c.triangles, before, i, after)
		c.next[before], c.prev[after], c.prev[i] = after, before, -1
		n, misses = n-1, 0
	}
	return c.triangles, nil
}

// project drops the axis nearest the normal, keeping the winding anticlockwise.
func (c *Cutter) project(corners []math32.Vector3, normal math32.Vector3) {
	c.points, c.prev, c.next, c.dents = c.points[:0], c.prev[:0], c.next[:0], c.dents[:0]
	n, size := len(corners), normal.Abs()
	for i, p := range corners {
		x, y, facing := p.X, p.Y, normal.Z
		switch size.MaxComponent() {
		case size.X:
			x, y, facing = p.Y, p.Z, normal.X
		case size.Y:
			x, y, facing = p.Z, p.X, normal.Y
		}
		if facing < 0 {
			x = -x
		}
		c.points, c.prev, c.next = append(c.points, point{float64(x), float64(y)}), append(c.prev, (i+n-1)%n), append(c.next, (i+1)%n)
	}
	for i := range corners {
		if turn(c.points[c.prev[i]], c.points[i], c.points[c.next[i]]) <= 0 {
			c.dents = append(c.dents, i)
		}
	}
}

func (c *Cutter) isEar(i int) bool {
	a, b, d := c.points[c.prev[i]], c.points[i], c.points[c.next[i]]
	if c.tests++; turn(a, b, d) <= 0 {
		return a == b || b == d // a repeated corner can go at no cost
	}
	for _, dent := range c.dents {
		c.tests++
		p := c.points[dent]
		if c.prev[dent] >= 0 && p != a && p != b && p != d && turn(a, b, p) >= 0 && turn(b, d, p) >= 0 && turn(d, a, p) >= 0 {
			return false
		}
	}
	return true
}
