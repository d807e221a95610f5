package nav

import (
	"math"
	"slices"

	"github.com/ingot3d/ingot/nav/internal/convex"
	"github.com/ingot3d/ingot/nav/internal/ground"
	"github.com/ingot3d/ingot/nav/internal/outline"
)

// patch is what a tile is on its own: a function of its baked ground and the volumes over it.
type patch struct {
	x, z    int         // the cell at its low corner
	baked   ground.Tile // as the triangles gave it
	ground  ground.Tile // after the volumes
	owners  []int32     // the region of each run of ground
	regions []region
	faces   []face
	sides   []convex.Side // Neighbor is any polygon of the patch
	seams   [4][]seam     // the sides that are on each side of the tile

	bakedHash, hash uint64
}

// region is a connected piece of ground that does not lie over itself.
type region struct {
	low, high  float32 // heights
	first, end int32   // its faces
	area       Area
}

// face is a polygon of a patch.
type face struct{ first, end, region int32 }

// seam is a polygon's side on the border of its tile, from cell low up to high.
type seam struct {
	low, high, polygon int32
	heights            []int32 // of those cells
}

// builder is the scratch memory that turns ground into patches.
type builder struct {
	*settings
	tracer  *outline.Tracer
	divider convex.Divider
	shared  map[sharedEdge]int32
}

// sharedEdge is an edge of region, with another region beyond it.
type sharedEdge struct {
	outline.Edge
	region int32
}

func newBuilder(s *settings) *builder {
	return &builder{settings: s, tracer: outline.New(s.cells, s.voxels().Step), shared: map[sharedEdge]int32{}}
}

// build returns the patch of tile x, z, or nil if the bake left no ground there.
func (b *builder) build(x, z int, baked ground.Tile, volumes []Volume) *patch {
	if len(baked.Runs) == 0 {
		return nil
	}
	p := &patch{x: x * b.cells, z: z * b.cells, baked: baked, ground: baked}
	p.bakedHash = p.hashRuns(baked.Runs)
	p.hash = p.bakedHash
	if len(volumes) > 0 {
		p.ground = b.carve(p, volumes)
		p.hash = p.hashRuns(p.ground.Runs)
	}
	regions, owners := b.tracer.Trace(&p.ground)
	p.owners = slices.Clone(owners)
	b.describeRegions(p, regions)
	for r := range regions {
		sides, ends := b.divider.Divide(b.tracer.Edges(r))
		p.addFaces(int32(r), sides, ends)
	}
	b.joinRegions(p)
	return p
}

func (b *builder) describeRegions(p *patch, count int) {
	p.regions = slices.Repeat([]region{{low: math.MaxFloat32, high: -math.MaxFloat32}}, count)
	for i, run := range p.ground.Runs {
		r := &p.regions[p.owners[i]]
		r.low = min(r.low, float32(run.Y-int32(slices.Max(run.Drop[:])))*b.cellHeight)
		r.high = max(r.high, float32(run.Y)*b.cellHeight)
		r.area = Area(run.Area)
	}
}

func (p *patch) addFaces(region int32, sides []convex.Side, ends []int32) {
	firstFace, firstSide := int32(len(p.faces)), int32(len(p.sides))
	for _, s := range sides {
		if s.Neighbor >= 0 {
			s.Neighbor += firstFace
		}
		p.sides = append(p.sides, s)
	}
	first := firstSide
	for _, end := range ends {
		p.faces = append(p.faces, face{first, firstSide + end, region})
		first = firstSide + end
	}
	p.regions[region].first, p.regions[region].end = firstFace, int32(len(p.faces))
}

// joinRegions finds the neighbours across the regions' outlines, and lists the seams.
func (b *builder) joinRegions(p *patch) {
	clear(b.shared)
	for i, f := range p.faces {
		for _, s := range p.sides[f.first:f.end] {
			switch {
			case s.Neighbor >= 0:
			case s.Beyond >= 0:
				b.shared[sharedEdge{s.Edge, f.region}] = int32(i)
			case s.Beyond <= outline.Seam:
				p.addSeam(outline.Seam-s.Beyond, s.Edge, int32(i))
			}
		}
	}
	for _, f := range p.faces {
		for i := f.first; i < f.end; i++ {
			if s := &p.sides[i]; s.Neighbor < 0 && s.Beyond >= 0 {
				if other, ok := b.shared[sharedEdge{outline.Edge{A: s.B, B: s.A, Beyond: f.region}, s.Beyond}]; ok {
					s.Neighbor = other
				}
			}
		}
	}
}

func (p *patch) addSeam(side int32, e outline.Edge, polygon int32) {
	from, to := alongSeam(side, e.A), alongSeam(side, e.B)
	s := seam{min(from, to), max(from, to), polygon, make([]int32, max(from-to, to-from))}
	last := len(p.ground.Rows) - 2
	for i := range s.heights {
		along := int(s.low) + i
		cell := [4][2]int{{along, 0}, {last, along}, {along, last}, {0, along}}[side]
		s.heights[i] = p.runAt(p.faces[polygon].region, cell[0], cell[1]).Y
	}
	p.seams[side] = append(p.seams[side], s)
}

// alongSeam returns how far a point is along a side of its tile.
func alongSeam(side int32, p outline.Point) int32 {
	if side&1 == 0 {
		return p.X
	}
	return p.Z
}

// runAt returns the run of a region that is over a cell or, failing that, nearest to it: an outline strays from its cells.
func (p *patch) runAt(region int32, x, z int) *ground.Run {
	g := &p.ground
	first := g.Rows[z]
	for i, r := range g.Runs[first:g.Rows[z+1]] {
		if uint8(x)-r.X0 < r.X1-r.X0 && p.owners[int(first)+i] == region {
			return &g.Runs[int(first)+i]
		}
	}
	nearest, least := 0, math.MaxInt
	for i := 0; i < 2*len(g.Rows); i++ {
		dz := (i + 1) / 2 * (1 - i&1*2) // 0, -1, 1, -2, 2
		if dz*dz >= least || least == 1 {
			break
		}
		if z+dz < 0 || z+dz >= len(g.Rows)-1 {
			continue
		}
		for j := int(g.Rows[z+dz]); j < int(g.Rows[z+dz+1]); j++ {
			r := &g.Runs[j]
			dx := max(int(r.X0)-x, x+1-int(r.X1), 0)
			if d := dx*dx + dz*dz; d < least && p.owners[j] == region {
				nearest, least = j, d
			}
		}
	}
	return &g.Runs[nearest]
}

func (p *patch) hashRuns(runs []ground.Run) uint64 {
	h := hash(0).add(uint64(p.x)).add(uint64(p.z))
	for _, r := range runs {
		h = h.add(uint64(uint32(r.Y))<<32 | uint64(r.X0)<<24 | uint64(r.X1)<<16 | uint64(r.Z)<<8 | uint64(r.Area))
		h = h.add(uint64(r.Drop[0])<<24 | uint64(r.Drop[1])<<16 | uint64(r.Drop[2])<<8 | uint64(r.Drop[3]))
	}
	return uint64(h)
}
