package render_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func TestLinesLastOneFrameAndAreHiddenByWhatIsNearer(t *testing.T) {
	g := newRig(t)
	g.patch(blue, placed(0, 0, 0.1, 0.5))
	const y = -1.0 / side // the middle of a row of pixels
	g.frame.Lines.Add(math32.Vec3(-1, y, 0), math32.Vec3(1, y, 0), red)
	g.frame.Lines.Add(math32.Vec3(float32(math.NaN()), 0, 0), math32.Vector3{}, green)
	p := g.draw()
	p.shows(-0.8, y, red)
	p.shows(0, y, blue)
	p.shows(-0.8, 0.1, black)
	assert.Equal(t, 1, g.scene.Len())

	g.frame.Lines = nil
	g.draw().shows(-0.8, y, black)
	assert.Equal(t, 1, g.scene.Len())
}

func TestPassTimesNameThePartsOfAFrame(t *testing.T) {
	g := newRig(t)
	g.fill(g.flat)
	g.draw()
	times, sum := map[string]time.Duration{}, time.Duration(0)
	for name, spent := range g.PassTimes() {
		times[name], sum = spent, sum+spent
	}
	assert.Contains(t, times, "cull")
	assert.Positive(t, times["scene"])
	assert.Equal(t, g.Stats().GPUTime, sum)
}

func TestALineFadesBetweenItsEnds(t *testing.T) {
	g := newRig(t)
	g.patch(blue, placed(0, 0, -0.1, 3))
	const y = -1.0 / side
	g.frame.Lines = render.Lines{{From: math32.Vec3(-1, y, 0), To: math32.Vec3(1, y, 0), Color: red, FadeTo: 1}}
	const through = 16.5 / side
	g.draw().pixelIs(16, side/2, math32.RGB(1-through, 0, through))
}
