package crowd_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/nav/crowd"
)

// A thousand wander among 200 walls, each to a new place whenever it stops.
func BenchmarkThousandAgents(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	var walls []nav.Volume
	for range 200 {
		walls = append(walls, nav.Box(v3(120*random.Float32()-60, 1, 120*random.Float32()-60), v3(3, 2, 0.25), 6*random.Float32(), nav.Blocked))
	}
	r := start(b, floor(-60, -60, 60, 60, 0), walls...)
	q := nav.NewQuery(r.Mesh)
	r.agents = make([]crowd.Agent, 1000)
	for i := range r.agents {
		p, _ := q.Random(random.Float32)
		r.agents[i].Position = p.Position
	}
	for b.Loop() {
		for i := range r.agents {
			if a := &r.agents[i]; a.Status != crowd.Moving {
				p, _ := q.Random(random.Float32)
				a.Target = opt.Of(p.Position)
			}
		}
		if err := r.Step(r.agents, dt); err != nil {
			b.Fatal(err)
		}
	}
}
