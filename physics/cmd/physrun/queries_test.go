package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// sequence gives numbers from -1 to 1, in a way that another engine's runner can repeat in one line.
type sequence uint32

func (s *sequence) next() float32 {
	*s = *s*1664525 + 1013904223
	return float32(*s>>8)/(1<<23) - 1
}

// crowd is 10,000 weightless boxes, balls and capsules that do not touch, in no order, and the scene that has them.
func crowd(b *testing.B) (bodies []physics.BodyOptions, scene []byte) {
	box, _ := physics.NewBox(math32.Vec3(1, 0.8, 0.6))
	ball, _ := physics.NewSphere(0.5)
	capsule, _ := physics.NewCapsule(0.3, 1.4)
	text := bytes.NewBufferString("world 1 0.016 0 0 0 1\nbox 0.5 0.4 0.3\nsphere 0.5\ncapsule 0.3 0.4\n")
	random := sequence(7)
	for i := range 10_000 {
		cell := i * 7919 % 10_000
		p := math32.Vec3(float32(cell%100*3-150)+0.7*random.next(), 2*random.next()-1.3, float32(cell/100*3-150)+0.7*random.next())
		q := math32.Quaternion{X: random.next(), Y: random.next(), Z: random.next(), W: random.next()}.Normalize()
		bodies = append(bodies, physics.BodyOptions{Shape: []*physics.Shape{box, ball, capsule}[i%3], Position: p, Rotation: q})
		_, err := fmt.Fprintln(text, "body", i%3, "dynamic", p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, "1000 0.6 0 0 0 0 0 0 0")
		require.NoError(b, err)
	}
	return bodies, text.Bytes()
}

// reportPeers reports those of some keys that each runner in PHYSRUN_PEERS prints for "-queries SCENE".
func reportPeers(b *testing.B, scene string, keys ...string) {
	for _, peer := range filepath.SplitList(os.Getenv("PHYSRUN_PEERS")) {
		out, err := exec.CommandContext(b.Context(), peer, "-queries", scene).Output()
		require.NoError(b, err)
		var figures map[string]float64
		require.NoError(b, json.Unmarshal(out, &figures))
		for _, key := range keys {
			b.ReportMetric(figures[key], filepath.Base(peer)+"-"+key)
		}
	}
}

// BenchmarkAddBodies makes a world and adds the crowd to it. The ray makes it build its tree.
func BenchmarkAddBodies(b *testing.B) {
	bodies, scene := crowd(b)
	for b.Loop() {
		world, _ := physics.NewWorld(physics.Options{})
		for i := range bodies {
			if _, err := world.AddBody(bodies[i]); err != nil {
				b.Fatal(err)
			}
		}
		if _, hit := world.CastRay(math32.Ray{Origin: bodies[0].Position.Add(math32.Vec3(0, 9, 0)), Direction: math32.Vec3(0, -1, 0)}, 9, physics.QueryFilter{}); !hit {
			b.Fatal("the ray missed the first body")
		}
	}
	reportPeers(b, write(b, scene), "add-ms")
}

// BenchmarkCasts casts nearly level rays for 100 m, and shapes for 30 m, from eye height into the level's
// mesh and into the crowd. Its "m" is the mean distance gone, which shows that engines do the same work.
func BenchmarkCasts(b *testing.B) {
	props := regexp.MustCompile(`(?m)^body \d+ dynamic.*$`)
	b.Run("level", func(b *testing.B) { castInto(b, write(b, props.ReplaceAll(python(b, "moving.py", "level"), nil))) })
	b.Run("crowd", func(b *testing.B) {
		_, scene := crowd(b)
		castInto(b, write(b, scene))
	})
}

func castInto(b *testing.B, path string) {
	scene, err := load(path, 1)
	require.NoError(b, err)
	require.NoError(b, scene.World.Step(scene.Step))
	random, rays := sequence(1), make([]math32.Ray, 100_000)
	for i := range rays {
		rays[i].Origin = math32.Vec3(150*random.next(), -1.3, 150*random.next())
		rays[i].Direction = math32.Vec3(random.next(), 0.1*random.next(), random.next()).Normalize()
	}
	run := func(name string, count int, distance float32, cast func(ray math32.Ray, distance float32) (physics.Hit, bool)) {
		b.Run(name, func(b *testing.B) {
			var way float64
			for i := 0; b.Loop(); i++ {
				hit, ok := cast(rays[i%count], distance)
				if !ok {
					hit.Distance = distance
				}
				way += float64(hit.Distance)
			}
			b.ReportMetric(way/float64(b.N), "m")
			reportPeers(b, path, name+"-ns", name+"-m")
		})
	}
	run("ray", len(rays), 100, func(ray math32.Ray, distance float32) (physics.Hit, bool) {
		return scene.World.CastRay(ray, distance, physics.QueryFilter{})
	})
	ball, _ := physics.NewSphere(0.3)
	capsule, _ := physics.NewCapsule(0.3, 1.6)
	box, _ := physics.NewBox(math32.Vec3(0.6, 0.8, 1))
	for i, shape := range []*physics.Shape{ball, capsule, box} {
		run([]string{"sphere", "capsule", "box"}[i], 20_000, 30, func(ray math32.Ray, distance float32) (physics.Hit, bool) {
			hit, ok, _ := scene.World.CastShape(physics.Probe{Shape: shape, Position: ray.Origin}, ray.Direction, distance, physics.QueryFilter{})
			return hit, ok
		})
	}
}
