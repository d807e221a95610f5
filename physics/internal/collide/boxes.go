package collide

import (
	"math/bits"

	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

var tolerances = wide.Tolerances{Margin: Margin, Slop: Slop, FaceBias: faceBias, Aligned: aligned}

// BoxPairs gathers pairs of boxes, whose contacts are found eight at a time.
type BoxPairs struct {
	blocks []wide.BoxBlock
	count  int
}

// Len is the number of pairs added since Reset.
func (q *BoxPairs) Len() int { return q.count }

// Reset forgets the pairs.
func (q *BoxPairs) Reset() { q.count = 0 }

// Add takes two boxes whose poses are in one frame, and returns the number of the pair.
func (q *BoxPairs) Add(a *geom.Shape, poseA geom.Pose, b *geom.Shape, poseB geom.Pose) int {
	at, lane := q.count/wide.Width, q.count%wide.Width
	if at == len(q.blocks) {
		q.blocks = append(q.blocks, wide.BoxBlock{})
	}
	block := &q.blocks[at]
	if lane == 0 {
		block.Live = wide.Ints{}
	}
	block.Live[lane] = 1
	block.A.Put(lane, poseA.Position, poseA.Rotation, a.Half)
	block.B.Put(lane, poseB.Position, poseB.Rotation, b.Half)
	q.count++
	return q.count - 1
}

// Collide readies the pairs for Contact.
func (q *BoxPairs) Collide() { wide.CollideBoxes(q.blocks[:wide.Blocks(q.count)], &tolerances) }

// Contact makes p the contact of a pair, in the frame of its poses. With no points it has no normal either.
func (q *BoxPairs) Contact(p *Patch, pair int) {
	block, lane := &q.blocks[pair/wide.Width], pair&(wide.Width-1)
	if block.Points.Kept[lane] == 0 {
		p.apart(vec{}, block.Gap[lane])
		return
	}
	p.Normal = block.Normal.At(lane)
	var room [wide.MaxClipped]Point
	points, feature := unpack(&room, &block.Points, lane), uint32(block.Feature[lane])<<4
	for i := range points {
		points[i].Feature |= feature
	}
	p.keep(points)
}

// unpack returns the points in a lane, each with its number as its feature.
func unpack(room *[wide.MaxClipped]Point, c *wide.Clipped, lane int) []Point {
	lane &= wide.Width - 1
	origin, u, v, w := c.Origin.At(lane), c.U.At(lane), c.V.At(lane), c.W.At(lane)
	n := 0
	for kept := uint32(c.Kept[lane]); kept != 0; kept &= kept - 1 {
		i := bits.TrailingZeros32(kept)
		gap := c.Gap[i][lane]
		room[n] = Point{origin.AddScaled(u, c.X[i][lane]).AddScaled(v, c.Y[i][lane]).AddScaled(w, gap), gap, uint32(i)}
		n++
	}
	return room[:n]
}
