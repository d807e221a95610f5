package nav_test

import (
	"testing"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
)

// eachLevel runs a test or benchmark on a town and on the levels of the corpus.
func eachLevel[T interface {
	testing.TB
	Run(string, func(T)) bool
}](t T, f func(T, level)) {
	t.Run("town", func(t T) { f(t, town(1, 200)) })
	t.Run("dungeon", func(t T) { f(t, corpus(t, "dungeon")) })
	t.Run("nav_test", func(t T) { f(t, corpus(t, "nav_test")) })
}

func BenchmarkBake(b *testing.B) {
	eachLevel(b, func(b *testing.B, l level) {
		b.ReportAllocs()
		for b.Loop() {
			bake(b, l, large)
		}
	})
}

func BenchmarkPath(b *testing.B) {
	eachLevel(b, func(b *testing.B, l level) {
		q, r := nav.NewQuery(bake(b, l, large)), dice(1)
		var ends [1024]math32.Vector3
		for i := range ends {
			p, _ := q.Random(r.Float32)
			ends[i] = p.Position
		}
		var path []nav.Waypoint
		for i := 0; b.Loop(); i++ {
			path, _ = q.Path(path[:0], ends[i%len(ends)], ends[(i+1)%len(ends)])
		}
	})
}

func BenchmarkObstacle(b *testing.B) {
	m := bake(b, town(1, 200), large)
	b.ReportAllocs()
	for b.Loop() {
		with(b, m, nav.Cylinder(v3(20, 1, 20), 1, 1, nav.Blocked))
	}
}

func BenchmarkDecode(b *testing.B) {
	data := bake(b, town(1, 200), large).Encode()
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := nav.Decode(data); err != nil {
			b.Fatal(err)
		}
	}
}
