package document_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// bySize runs a benchmark on scenes of named boxes. One in ten is solid, and one in a hundred falls.
func bySize(b *testing.B, run func(*testing.B, *document.Document)) {
	for _, size := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			e, err := engine.New(engine.Options{Editing: true})
			require.NoError(b, err)
			defer e.Close()
			for i := range size {
				parts := []any{scene.Name{Text: fmt.Sprint("Box ", i)}, scene.At(float32(i%300*2), 0, float32(i/300*2)), scene.Model{Asset: library.Box}}
				if i%10 == 0 {
					parts = append(parts, scene.Collider{})
				}
				if i%100 == 0 {
					parts = append(parts, scene.Body{})
				}
				e.Scene().Spawn(parts...)
			}
			d, err := document.New(e, document.Options{})
			require.NoError(b, err)
			require.NoError(b, d.Frame())
			d.Select(d.Rows()[size/2].Entity)
			run(b, d)
		})
	}
}

// BenchmarkEnterPlay includes the first frame, in which physics makes its bodies.
func BenchmarkEnterPlay(b *testing.B) {
	bySize(b, func(b *testing.B, d *document.Document) {
		for b.Loop() {
			require.NoError(b, d.Play())
			require.NoError(b, d.Frame())
			b.StopTimer()
			require.NoError(b, d.Stop())
			b.StartTimer()
		}
	})
}

func BenchmarkRowsInView(b *testing.B) {
	bySize(b, func(b *testing.B, d *document.Document) {
		for b.Loop() {
			for _, row := range d.Rows()[500:540] {
				d.Label(row.Entity)
				d.Selected(row.Entity)
			}
		}
	})
}

// BenchmarkListRows is what the frame after a change to the hierarchy adds.
func BenchmarkListRows(b *testing.B) {
	bySize(b, func(b *testing.B, d *document.Document) {
		for expanded := true; b.Loop(); expanded = !expanded {
			d.SetExpanded(d.Primary(), expanded)
			d.Rows()
		}
	})
}

func BenchmarkEditAndUndo(b *testing.B) {
	bySize(b, func(b *testing.B, d *document.Document) {
		for b.Loop() {
			require.NoError(b, d.SetTransform(d.Primary(), scene.At(1, 2, 3)))
			require.NoError(b, d.Duplicate(d.Primary()))
			require.NoError(b, d.Reparent(d.Selection(), ecs.None, ecs.None))
			require.NoError(b, d.Delete(d.Primary()))
			for d.Undo() {
			}
		}
	})
}
