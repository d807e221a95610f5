package render_test

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

var (
	crowdSize   = flag.Int("crowd", 100_000, "meshes in BenchmarkCrowd")
	crowdFrames = flag.Int("crowd-frames", 20, "frames in each of BenchmarkCrowd's timings")
)

// crowd is a wall of touching balls of about 500 triangles, 16 m by 9 m.
type crowd struct {
	*rig
	triangles int
}

func newCrowd(t testing.TB, count int, o render.Options) crowd {
	data := asset.NewSphere(asset.SphereOptions{Segments: 23})
	c := crowd{newRigWith(t, o), data.TriangleCount()}
	c.frame.Environment.Sun = render.Sun{Direction: math32.Vec3(-1, -1, -2), NoShadow: true}
	ball, columns := c.mesh(data), int(math.Ceil(math.Sqrt(float64(count)*16/9)))
	step := 16 / float32(columns)
	for i := range count {
		x, y := (float32(i%columns)+0.5)*step-8, (float32(i/columns)+0.5)*step-4.5
		c.scene.Add(render.InstanceOptions{Mesh: ball, Transform: placed(x, y, 0, step)})
	}
	return c
}

// view has a share of the wall in the picture, at one scale: the rest is off to the side.
func (c crowd) view(share float32) render.Frame {
	f := c.frame
	f.Camera = render.Camera{Position: math32.Vec3(16*(1-share), 0, 9.02), FieldOfView: 2 * math32.Atan(0.5)}
	return f
}

// lit has everything in view, with lights of which a thousand reach each point four times over.
func (c crowd) lit(lights int) render.Frame {
	f, random := c.view(1), rand.New(rand.NewPCG(7, 8))
	const height = 0.15
	reach := math32.Sqrt(4.2*16*9/(1000*math.Pi) + height*height)
	for range lights {
		f.Lights = append(f.Lights, render.Light{Position: math32.Vec3(16*random.Float32()-8, 9*random.Float32()-4.5, height), Range: reach})
	}
	return f
}

// perFrame returns the time of a frame by the clock, with the GPU's work waited for.
func (c crowd) perFrame(f render.Frame, bare bool) time.Duration {
	f.NoCulling = bare
	require.NoError(c.t, c.Render(f))
	require.NoError(c.t, c.Finish())
	start := time.Now()
	for range *crowdFrames {
		if bare {
			require.NoError(c.t, c.DrawBare(c.scene, false))
		} else {
			require.NoError(c.t, c.Render(f))
		}
	}
	require.NoError(c.t, c.Finish())
	return time.Since(start) / time.Duration(*crowdFrames)
}

// BenchmarkCrowd times whole frames at 1080p beside a bare instanced draw of the same meshes
// and shader. Each iteration times every case in turn, and the best of each is reported.
func BenchmarkCrowd(b *testing.B) {
	c := newCrowd(b, *crowdSize, render.Options{Width: 1920, Height: 1080})
	if name := c.DeviceName(); *crowdSize > 2000 && strings.Contains(name, "llvmpipe") {
		b.Skipf("%s would take minutes a frame; use a GPU, or -crowd 1000 -crowd-frames 1", name)
	}
	cases := []struct {
		name  string
		frame render.Frame
		bare  bool
	}{
		{"bare", c.view(1), true}, {"all", c.view(1), false}, {"bare-tenth", c.view(0.1), true}, {"tenth", c.view(0.1), false},
		{"10-lights", c.lit(10), false}, {"1000-lights", c.lit(1000), false},
	}
	best := map[string]float64{}
	for b.Loop() {
		for _, k := range cases {
			if ms := 1000 * c.perFrame(k.frame, k.bare).Seconds(); best[k.name] == 0 || ms < best[k.name] {
				best[k.name] = ms
			}
		}
	}
	b.Logf("%s: %d meshes of %d triangles", c.DeviceName(), *crowdSize, c.triangles)
	for name, ms := range best {
		b.ReportMetric(ms, name+"-ms")
	}
	b.ReportMetric(best["all"]/best["bare"], "all/bare")
	b.ReportMetric(min(best["bare"], best["bare-tenth"])/best["tenth"], "bare/tenth")
	b.ReportMetric(best["1000-lights"]/best["10-lights"], "1000/10-lights")
}

func TestTheCrowdsBareDrawShowsWhatAFrameDoes(t *testing.T) {
	c := newCrowd(t, 144, render.Options{Width: 160, Height: 90, Validate: true})
	assert.InDelta(t, 500, c.triangles, 40)
	c.frame = c.view(1)
	c.frame.NoCulling = true
	whole := c.draw()
	assert.InEpsilon(t, math.Pi/4*160*90, whole.lit(), 0.25)

	require.NoError(t, c.DrawBare(c.scene, true))
	bare, err := c.ReadImage()
	require.NoError(t, err)
	assert.True(t, bytes.Equal(whole.Pix, bare.Pix))

	c.frame = c.view(0.1)
	assert.InEpsilon(t, whole.lit()/10, c.draw().lit(), 0.3)
}
