// Package probegrid is a baked grid of light probes: its data, its lookup as ingot/probes_.glsl has it, and its file.
package probegrid

import "github.com/ingot3d/ingot/math32"

// MaxProbes is the most that a grid has.
const MaxProbes = 1 << 20

// Layout is where a grid's probes are. X varies fastest, and then Y.
type Layout struct {
	Origin  math32.Vector3
	Spacing float32
	Counts  [3]int32 // each at least 2
}

// Len returns the number of probes.
func (l Layout) Len() int { return int(l.Counts[0]) * int(l.Counts[1]) * int(l.Counts[2]) }

// Cell returns a probe's place along each axis.
func (l Layout) Cell(probe int) [3]int32 {
	i := int32(probe)
	return [3]int32{i % l.Counts[0], i / l.Counts[0] % l.Counts[1], i / l.Counts[0] / l.Counts[1]}
}

// Index is the inverse of Cell.
func (l Layout) Index(cell [3]int32) int {
	return int(cell[0] + l.Counts[0]*(cell[1]+l.Counts[1]*cell[2]))
}

// Position returns a probe's, in the world.
func (l Layout) Position(probe int) math32.Vector3 {
	c := l.Cell(probe)
	return l.Origin.AddScaled(math32.Vec3(float32(c[0]), float32(c[1]), float32(c[2])), l.Spacing)
}

// Bounds returns the box round the probes.
func (l Layout) Bounds() math32.Box3 {
	return math32.Box3{Min: l.Origin, Max: l.Position(l.Len() - 1)}
}

// Last returns the last probe's cell.
func (l Layout) Last() math32.Vector3 {
	return math32.Vec3(float32(l.Counts[0]-1), float32(l.Counts[1]-1), float32(l.Counts[2]-1))
}

// Bias is how many metres off a surface its light is looked up.
func (l Layout) Bias() float32 { return min(0.04, l.Spacing/8) }

// Grid is a layout and its probes.
type Grid struct {
	layout      Layout
	fingerprint uint64
	probes      []Probe
}

// Probe is the light at one point, and where that may be used.
type Probe struct {
	Light [Directions]Packed // the mean radiance over the cosine lobe of each
	Sky   [Directions]uint8  // how much of that lobe is open sky, of 255
	// Walls are planes, about the probe and in cells. Where they give the positive distances v, the
	// probe's weight is multiplied by 2^-(v·v). Those that are unused are zero, and come last.
	Walls [4]math32.Vector4
}

// MaxHiding is the most that v·v counts for.
const MaxHiding = 60

// New returns a grid of black probes.
func New(l Layout, fingerprint uint64) *Grid { return &Grid{l, fingerprint, make([]Probe, l.Len())} }

// Layout returns the grid's.
func (g *Grid) Layout() Layout { return g.layout }

// Fingerprint stands for what was baked.
func (g *Grid) Fingerprint() uint64 { return g.fingerprint }

// Probes returns the grid's own.
func (g *Grid) Probes() []Probe { return g.probes }
