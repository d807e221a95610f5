package render_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ingot3d/ingot/render"
)

// BenchmarkFrame reports, as cpu-ns/op, a frame's time without its waits on the GPU.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct{ count, moving int }{{1000, 0}, {100_000, 0}, {100_000, 100_000}} {
		b.Run(fmt.Sprintf("%d instances, %d moving", c.count, c.moving), func(b *testing.B) {
			g := newRigWith(b, render.Options{})
			g.frame.Camera.Far = 50
			instances, poses := g.scatter(c.count, 500)
			for range 3 {
				g.scene.SetTransforms(instances, poses)
				g.render()
			}
			var waited time.Duration
			b.ReportAllocs()
			for b.Loop() {
				g.scene.SetTransforms(instances[:c.moving], poses[:c.moving])
				if err := g.Render(g.frame); err != nil {
					b.Fatal(err)
				}
				waited += g.Stats().WaitTime
			}
			b.ReportMetric(float64(b.Elapsed()-waited)/float64(b.N), "cpu-ns/op")
		})
	}
}
