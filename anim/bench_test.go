package anim_test

import (
	"testing"

	"github.com/ingot3d/ingot/anim"
)

const fox, knight = "gltf/Fox.glb", "kit/knight/Knight.glb"

// BenchmarkPose plays forwards at 60 Hz. "all" samples two clips, blends them, and works out the matrices.
func BenchmarkPose(b *testing.B) {
	for _, c := range [][4]string{{"fox", fox, "Walk", "Run"}, {"knight", knight, "Walking_A", "Running_A"}} {
		s := must(anim.NewSkeleton(corpus(b, c[1])))
		walk, run := must(s.NewClip(c[2])), must(s.NewClip(c[3]))
		first, second, turn := s.NewPose(), s.NewPose(), 0
		outs := [...]*anim.Pose{s.NewPose(), s.NewPose()}
		var phase float32
		next := func() float32 {
			if phase += dt / walk.Duration(); phase > 1 {
				phase--
			}
			return phase
		}
		bench := func(name string, do func()) {
			b.Run(c[0]+"/"+name, func(b *testing.B) {
				for b.Loop() {
					do()
				}
			})
		}
		bench("all", func() {
			first.Sample(walk, next()*walk.Duration())
			second.Sample(run, phase*run.Duration())
			first.Blend(second, 0.3, nil)
			first.Matrices()
		})
		bench("sample", func() { first.Sample(walk, next()*walk.Duration()) })
		bench("blend", func() {
			turn++ // so that a blend does not wait for the last, and no pose settles on its target
			outs[turn%len(outs)].Blend([...]*anim.Pose{first, second}[turn/len(outs)%2], 0.3, nil)
		})
		bench("matrices", func() { first.Matrices() })
	}
}

// BenchmarkPlayer takes a step of a graph with a blend space, and then poses it.
func BenchmarkPlayer(b *testing.B) {
	s := must(anim.NewSkeleton(corpus(b, fox)))
	g := &anim.Graph{
		Parameters: []anim.Parameter{{Name: "speed", Default: 0.3}},
		Spaces:     []anim.BlendSpace{{Name: "move", X: "speed", Points: []anim.Point{{Play: "Walk"}, {Play: "Run"}}}},
		Layers:     only(anim.State{Play: "move"}),
	}
	g.Spaces[0].Points[1].At.X = 1
	player, pose := must(anim.NewPlayer(g, s)), s.NewPose()
	var h anim.Playhead
	b.Run("advance", func(b *testing.B) {
		for b.Loop() {
			must(player.Advance(&h, dt))
		}
	})
	b.Run("pose", func(b *testing.B) {
		for b.Loop() {
			player.Pose(pose, &h, 0.5)
		}
	})
}
