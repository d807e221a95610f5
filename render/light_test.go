package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestALightFallsOffWithTheSquareOfDistance(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	g.fill(nil)
	for _, d := range []float32{1, 2, 4, 30} {
		g.frame.Lights = []render.Light{{Position: math32.Vec3(0, 0, d), Intensity: opt.Of[float32](2), Range: math32.Inf(1)}}
		g.draw().shows(0, 0, reflected(1, 0, 1, 0).Scale(2/(d*d)))
	}
}

func TestASpotFadesBetweenItsAngles(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	g.fill(nil)
	for off, share := range map[float64]float64{0.1: 1, 0.4: math.Pow((math.Cos(0.4)-math.Cos(0.6))/(math.Cos(0.2)-math.Cos(0.6)), 2), 0.65: 0} {
		g.frame.Lights = []render.Light{{Position: math32.Vec3(math32.NaN(), 0, 0)}, {
			Position: math32.Vec3(1.0/side, -1.0/side, 3), Range: 100, InnerAngle: 0.2, OuterAngle: 0.6,
			Direction: math32.Vec3(float32(math.Sin(off)), 0, -float32(math.Cos(off))),
		}}
		g.draw().shows(0, 0, reflected(1, 0, 1, 0).Scale(float32(share*10/9)))
	}
}

// The floor runs from behind the eye into the distance, so that it crosses every kind of cluster.
func TestClustersLoseNoneOfThousandsOfLights(t *testing.T) {
	g := newRig(t)
	floor := placed(0, 0, 0, 100)
	floor.Rotation = math32.QuatAxisAngle(math32.Vec3(1, 0, 0), -math.Pi/2)
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: floor})
	g.frame.Camera = render.Camera{Position: math32.Vec3(0, 1, 0), FieldOfView: 1.2}.LookAt(math32.Vec3(0.5, 0, -1.1))
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		at := math32.Vec3(16*random.Float32()-6, 0.3+random.Float32(), 3-14*random.Float32())
		g.frame.Lights = append(g.frame.Lights, render.Light{Position: at, Intensity: opt.Of[float32](0.01), Range: 0.5 + 1.5*random.Float32()})
	}
	p := g.draw()
	for y := 0; y < side; y += 2 {
		for x := 0; x < side; x += 2 {
			ray := g.frame.Camera.Ray(math32.Vec2(float32(x)+0.5, float32(y)+0.5), side, side)
			at, toEye := ray.At(-ray.Origin.Y/ray.Direction.Y), ray.Direction.Neg()
			sum := 0.0
			for _, l := range g.frame.Lights {
				d, toLight := float64(l.Position.Sub(at).Length()), l.Position.Sub(at).Normalize()
				// At roughness 1, D is 1/pi and V is 0.5/(nl+nv).
				fresnel := 0.04 + 0.96*math.Pow(1-float64(toEye.Dot(toEye.Add(toLight).Normalize())), 5)
				brdf := (1 - fresnel + fresnel*0.5/float64(toLight.Y+toEye.Y)) / math.Pi
				sum += 0.01 * max(1-math.Pow(d/float64(l.Range), 4), 0) / (d * d) * brdf * float64(toLight.Y)
			}
			p.pixelIs(x, y, gray(sum))
		}
	}
	assert.Greater(t, p.lit(), side*side/2)
}
