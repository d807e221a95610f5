package asset

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/simplify"
	"github.com/ingot3d/ingot/math32"
)

// LODOptions adjust the generating of levels of detail. The zero value suits most meshes.
type LODOptions struct {
	// MinTriangles ends the levels at the first that has no more than this many; 0 means 24.
	MinTriangles int
	// LockBorders keeps every vertex of an open edge, so that tiles which meet there show no crack.
	LockBorders bool
}

// SimplifyOptions say when [Mesh.Simplify] stops: at whichever limit it meets first. At least one must be set.
type SimplifyOptions struct {
	Triangles   int     // stop at this many or fewer; 0 for no such limit
	MaxError    float32 // stray no further than this, in the mesh's units; 0 for no such limit
	LockBorders bool    // as in LODOptions
}

// GenerateLODs replaces the LODs of a mesh of triangles with simplified ones, each
// with about half the triangles of the last. It gives none to a mesh that is too
// simple to gain by them. The same mesh always gets the same levels.
//
// Levels share the mesh's vertices. Where a seam or a hard edge has moved, they need
// another normal or texture coordinate at one of its positions, and such vertices are
// appended. The mesh's slices are replaced and never written to.
func (m *Mesh) GenerateLODs(opts LODOptions) error {
	if err := cmp.Or(m.checkTriangles(), opts.check()); err != nil {
		return err
	}
	if len(m.LODs) > 0 { // the vertices that only they used go with them
		m.reorder(counting(int(slices.Max(m.Indices))+1), m.Indices)
	}
	return m.generateLODs(context.Background(), opts, nil, runtime.GOMAXPROCS(0))
}

func (o LODOptions) check() error {
	if o.MinTriangles < 0 {
		return fmt.Errorf("MinTriangles is %d; give a count, or 0 for 24", o.MinTriangles)
	}
	return nil
}

func (m *Mesh) checkTriangles() error {
	if m.Topology != Triangles {
		return fmt.Errorf("%s: only triangles can be simplified or have levels of detail", label("mesh", m.Name))
	}
	return m.Validate()
}

func (m *Mesh) generateLODs(ctx context.Context, opts LODOptions, pinned []bool, workers int) error {
	input := m.simplifierInput(opts.LockBorders)
	input.Pinned, input.Workers = pinned, workers
	result, err := simplify.Chain(ctx, input, MaxLODs, cmp.Or(opts.MinTriangles, 24))
	m.appendMixtures(result.Added)
	for _, level := range result.Levels {
		m.LODs = append(slices.Clip(m.LODs), LOD(level))
	}
	return err
}

// Simplify returns a mesh with fewer triangles, only the vertices that they use and
// no LODs, and how far it strays from m, as in [LOD]. It has more triangles than were asked for
// if no more can go without folding the surface or losing the shape altogether.
func (m *Mesh) Simplify(opts SimplifyOptions) (simpler *Mesh, distance float32, err error) {
	switch err := m.checkTriangles(); {
	case err != nil:
		return nil, 0, err
	case opts.Triangles < 0 || !(opts.MaxError >= 0) || opts.Triangles == 0 && opts.MaxError == 0:
		return nil, 0, fmt.Errorf("%s: cannot simplify to %d Triangles and a MaxError of %v; set one or both above 0", label("mesh", m.Name), opts.Triangles, opts.MaxError)
	}
	simpler = new(*m)
	if m.TriangleCount() > opts.Triangles {
		if result := simplify.Reduce(m.simplifierInput(opts.LockBorders), opts.Triangles, opts.MaxError); len(result.Levels) > 0 {
			simpler.appendMixtures(result.Added)
			simpler.Indices, distance = result.Levels[0].Indices, result.Levels[0].Error
		}
	}
	simpler.dropUnused()
	return simpler, distance, nil
}

func (m *Mesh) simplifierInput(lockBorders bool) *simplify.Mesh {
	input := &simplify.Mesh{
		Indices: m.Indices, Positions: m.Positions, Normals: m.Normals, Tangents: m.Tangents,
		UVs: m.UVs, UVs2: m.UVs2, Colors: m.Colors, Motions: m.trialPoses(), LockBorders: lockBorders, Workers: runtime.GOMAXPROCS(0),
	}
	for _, t := range m.Targets {
		if len(t.Positions) > 0 {
			input.Motions = append(input.Motions, t.Positions)
		}
	}
	return input
}

// trialPoses returns how far each vertex moves when the joints are bent, about each axis in turn. A mesh does
// not know its skeleton, so each joint turns about the middle of what it moves, and by another angle than its neighbours.
func (m *Mesh) trialPoses() [][]math32.Vector3 {
	if len(m.Joints) == 0 {
		return nil
	}
	influences := func(do func(vertex int, joint uint16, weight float32)) {
		for v, w := range m.Weights {
			for i, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
				if weight > 0 {
					do(v, m.Joints[v][i], weight)
				}
			}
		}
	}
	var sums []math32.Vector4
	influences(func(v int, joint uint16, weight float32) {
		sums = append(sums, make([]math32.Vector4, max(int(joint)+1-len(sums), 0))...)
		sums[joint] = sums[joint].Add(m.Positions[v].Vector4(1).Scale(weight))
	})
	var poses [][]math32.Vector3
	for a, axis := range []math32.Vector3{{X: 1}, {Y: 1}, {Z: 1}} {
		offsets := make([]math32.Vector3, len(m.Positions))
		influences(func(v int, joint uint16, weight float32) {
			_, turn := math.Modf(float64(float64((a+1)*int(joint)) * math.Phi))
			arm := m.Positions[v].Sub(sums[joint].XYZ().Scale(1 / sums[joint].W))
			offsets[v] = offsets[v].AddScaled(axis.Cross(arm), weight*float32(turn-0.5))
		})
		poses = append(poses, offsets)
	}
	return poses
}

func counting(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

// appendMixtures appends vertices that are made of parts of the mesh's own.
func (m *Mesh) appendMixtures(added []simplify.Vertex) {
	if len(added) == 0 {
		return
	}
	own := len(m.Positions)
	sources := func(source func(*simplify.Vertex) uint32) []uint32 {
		all := counting(own + len(added))
		for i := range added {
			all[own+i] = source(&added[i])
		}
		return all
	}
	of := func(kind simplify.Kind) []uint32 {
		return sources(func(v *simplify.Vertex) uint32 { return v.Sources[kind] })
	}
	places, normals, uvs := sources(func(v *simplify.Vertex) uint32 { return v.Place }), of(simplify.Normal), of(simplify.UV)
	m.Positions, m.Joints, m.Weights = gather(m.Positions, places), gather(m.Joints, places), gather(m.Weights, places)
	m.Normals, m.Tangents, m.UVs = gather(m.Normals, normals), gather(m.Tangents, uvs), gather(m.UVs, uvs)
	m.UVs2, m.Colors = gather(m.UVs2, of(simplify.UV2)), gather(m.Colors, of(simplify.Color))
	m.Targets = slices.Clone(m.Targets)
	for i, t := range m.Targets {
		m.Targets[i] = MorphTarget{t.Name, gather(t.Positions, places), gather(t.Normals, normals), gather(t.Tangents, uvs)}
	}
	for v := own; v < len(m.Normals); v++ {
		normal := added[v-own].Normal
		if m.Normals[v] = normal; len(m.Tangents) > 0 {
			m.Tangents[v] = unitOr(across(m.Tangents[v].XYZ(), normal), normal.Perpendicular()).Vector4(m.Tangents[v].W)
		}
	}
}
