package asset

import (
	"context"
	"runtime"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/parallel"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
)

// GenerateLODs runs [Mesh.GenerateLODs] on every processor, for each mesh of triangles that a scene shows and that has no
// LODs. It passes over those in or under a node whose name ends as _LOD0 does, since their author chose their levels.
//
// Where the meshes of one node meet, as its materials do, they keep their common
// edge until the error is a hundredth of their size, so that no crack shows.
//
// Nothing else may use the model meanwhile. After an error, such as that of a cancelled ctx, it is unchanged.
func (m *Model) GenerateLODs(ctx context.Context, opts LODOptions) error {
	if err := opts.check(); err != nil {
		return err
	}
	for _, mesh := range m.Meshes {
		if mesh == nil {
			continue
		}
		if err := mesh.Validate(); err != nil {
			return err
		}
	}
	return m.lodJobs().run(&progress{ctx: ctx}, opts, runtime.GOMAXPROCS(0))
}

// lodJob is meshes that share all their slices, and go on doing so.
type lodJob struct {
	meshes []*Mesh
	pinned []bool // nil for none
	result Mesh
}

type lodJobs []*lodJob

type sliceID[T any] struct {
	first  *T
	length int
}

func idOf[T any](s []T) sliceID[T] {
	if len(s) == 0 {
		return sliceID[T]{}
	}
	return sliceID[T]{&s[0], len(s)}
}

type geometryID struct {
	indices            sliceID[uint32]
	positions, normals sliceID[math32.Vector3]
	tangents, weights  sliceID[math32.Vector4]
	uvs, uvs2          sliceID[math32.Vector2]
	colors             sliceID[math32.Color4]
	joints             sliceID[[4]uint16]
	targets            sliceID[MorphTarget]
}

func (m *Mesh) geometryID() geometryID {
	return geometryID{
		idOf(m.Indices), idOf(m.Positions), idOf(m.Normals), idOf(m.Tangents), idOf(m.Weights),
		idOf(m.UVs), idOf(m.UVs2), idOf(m.Colors), idOf(m.Joints), idOf(m.Targets),
	}
}

// lodJobs lists the work, the largest first, so that none of those is left to run alone at the end.
func (m *Model) lodJobs() (jobs lodJobs) {
	var roots, named []int
	for _, scene := range m.Scenes {
		roots = append(roots, scene.Roots...)
	}
	for i := range m.Nodes {
		if lodName.MatchString(m.Nodes[i].Name) {
			named = append(named, i)
		}
	}
	shown, authored := m.meshesUnder(roots), m.meshesUnder(named)
	byGeometry, byMesh := map[geometryID]*lodJob{}, map[*Mesh]*lodJob{}
	for _, mesh := range m.Meshes {
		if mesh == nil || mesh.TriangleCount() == 0 || len(mesh.LODs) > 0 || !shown[mesh] || authored[mesh] {
			continue
		}
		id := mesh.geometryID()
		if byGeometry[id] == nil {
			byGeometry[id] = &lodJob{result: *mesh}
			jobs = append(jobs, byGeometry[id])
		}
		job := byGeometry[id]
		job.meshes, byMesh[mesh] = append(job.meshes, mesh), job
	}
	seen := map[sliceID[Primitive]]bool{}
	for i := range m.Nodes {
		if primitives := m.Nodes[i].Primitives; len(primitives) > 1 && !seen[idOf(primitives)] {
			seen[idOf(primitives)] = true
			pinShared(primitives, byMesh)
		}
	}
	slices.SortStableFunc(jobs, func(a, b *lodJob) int { return len(b.result.Indices) - len(a.result.Indices) })
	return jobs
}

func (m *Model) meshesUnder(pending []int) map[*Mesh]bool {
	meshes, seen := map[*Mesh]bool{}, make([]bool, len(m.Nodes))
	for ; len(pending) > 0; pending = pending[1:] {
		if i := pending[0]; i >= 0 && i < len(seen) && !seen[i] {
			seen[i], pending = true, append(pending, m.Nodes[i].Children...)
			for _, p := range m.Nodes[i].Primitives {
				meshes[p.Mesh] = true
			}
		}
	}
	return meshes
}

// pinShared pins the vertices that are in a place which two of the meshes use.
func pinShared(primitives []Primitive, byMesh map[*Mesh]*lodJob) {
	var jobs []*lodJob
	for _, p := range primitives {
		jobs = append(jobs, byMesh[p.Mesh])
	}
	jobs = distinct(jobs)
	users := map[math32.Vector3]*lodJob{} // nil for several
	for _, job := range jobs {
		for _, i := range job.result.Indices {
			p := job.result.Positions[i]
			if user, used := users[p]; !used {
				users[p] = job
			} else if user != job {
				users[p] = nil
			}
		}
	}
	for _, job := range jobs {
		if job.pinned == nil {
			job.pinned = make([]bool, len(job.result.Positions))
		}
		for i, p := range job.result.Positions {
			job.pinned[i] = job.pinned[i] || users[p] == nil
		}
	}
}

// admit reserves room for levels that are as large again as their meshes.
func (jobs lodJobs) admit(budget *source.Budget) error {
	var bytes int64
	for _, job := range jobs {
		bytes += job.result.geometryBytes()
	}
	return budget.Expand(bytes)
}

func (m *Mesh) geometryBytes() int64 {
	return indexBytes*int64(len(m.Indices)) + m.vertexBytes()*int64(len(m.Positions))
}

func (jobs lodJobs) run(p *progress, opts LODOptions, workers int) error {
	total := 0
	for _, job := range jobs {
		total += len(job.result.Indices)
	}
	p.reserved = 0
	p.begin(1, total)
	if _, err := parallel.Run(len(jobs), workers, func(i int) error {
		job := jobs[i]
		if err := job.result.generateLODs(p.ctx, opts, job.pinned, workers); err != nil {
			return err
		}
		return p.advance(len(job.result.Indices))
	}); err != nil {
		return err
	}
	for _, job := range jobs {
		for _, mesh := range job.meshes {
			job.result.Name = mesh.Name
			*mesh = job.result
		}
	}
	return nil
}
