package simplify

import (
	"context"
	"math"

	"github.com/ingot3d/ingot/asset/internal/surface"
	"github.com/ingot3d/ingot/math32"
)

// Mesh is valid triangles, which are only read. Each slice but Indices is empty or as long as Positions.
type Mesh struct {
	Indices   []uint32
	Positions []math32.Vector3
	Normals   []math32.Vector3
	Tangents  []math32.Vector4
	UVs, UVs2 []math32.Vector2
	Colors    []math32.Color4

	Motions     [][]math32.Vector3 // the offset of each vertex, in each of some poses
	Pinned      []bool             // these stay until the error is a hundredth of the mesh's size
	LockBorders bool
	Workers     int // goroutines that measure errors
}

// Level is a simpler surface. Its indices count the added vertices after the mesh's own.
type Level struct {
	Indices []uint32
	Error   float32
}

// Result is levels of rising error, each with fewer triangles than the last. It is empty if nothing can go.
type Result struct {
	Levels []Level
	Added  []Vertex
}

// Chain makes up to most levels, each with half the triangles of the last or fewer, until one has no more than fewest.
func Chain(ctx context.Context, m *Mesh, most, fewest int) (Result, error) {
	count := len(m.Indices) / 3
	if count <= fewest {
		return Result{}, nil
	}
	s := newSimplifier(m)
	if s == nil {
		return Result{}, nil
	}
	var levels []Level
	var addedBefore int // the latest level
	for count > fewest && len(levels) < most {
		target := count / 2
		if target>>(most-len(levels)-1) > fewest { // halving would run out of levels
			target = count / 4
		}
		if err := s.reduce(ctx, max(target, 1), mostError); err != nil {
			return Result{}, err
		}
		if s.remaining > count*4/5 {
			break
		}
		measured, err := s.measure(ctx)
		if err != nil {
			return Result{}, err
		}
		level := Level{Error: float32(measured * s.size)}
		if last := len(levels) - 1; last >= 0 && level.Error <= 1.05*levels[last].Error { // that one would hardly ever be drawn
			level.Error, levels = max(level.Error, levels[last].Error), levels[:last]
			s.keepAdded(addedBefore)
		}
		addedBefore, count = len(s.vertices.added), s.remaining
		level.Indices = s.indices()
		levels = append(levels, level)
	}
	return Result{levels, s.vertices.added}, nil
}

// Reduce makes one level that has no more than that many triangles, or is as near to that as maxError allows, if that is not 0.
func Reduce(m *Mesh, triangles int, maxError float32) Result {
	s := newSimplifier(m)
	if s == nil {
		return Result{}
	}
	// The measured error may be above what the collapses cost, so a limit is neared by steps.
	limit, steps := math.Inf(1), []float64{1}
	if maxError > 0 {
		limit, steps = float64(maxError)/s.size, []float64{0, 0.1, 0.3, 0.5, 0.7, 0.85, 0.999}
	}
	var levels []Level
	for _, step := range steps {
		ctx := context.Background() // so there is no error
		_ = s.reduce(ctx, max(triangles, 1), min(max(step*limit/surface.Margin, leastError), mostError))
		if len(levels) > 0 && len(levels[0].Indices) == 3*s.remaining {
			continue
		}
		measured, _ := s.measure(ctx)
		if measured > limit {
			break
		}
		s.keepAdded(0)
		levels = []Level{{s.indices(), float32(measured * s.size)}}
	}
	return Result{levels, s.vertices.added}
}
