package anim_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
)

// The bones of the figure.
const (
	hips = iota
	shoulder
	elbow
	hand
	head
	foot
)

const dt = 1.0 / 60

var v3 = math32.Vec3

func about(axis math32.Vector3, angle float32) []float32 {
	q := math32.QuatAxisAngle(axis, angle)
	return []float32{q.X, q.Y, q.Z, q.W}
}

// slide is a clip in which bones go evenly from one X to another.
func slide(name string, seconds, from, to float32, bones ...int) *asset.Animation {
	a := &asset.Animation{Name: name, Duration: seconds}
	for _, bone := range bones {
		a.Channels = append(a.Channels, asset.Channel{Node: bone, Times: []float32{0, seconds}, Values: []float32{from, 0, 0, to, 0, 0}})
	}
	return a
}

func figure(clips ...*asset.Animation) *asset.Model {
	return &asset.Model{Animations: clips, Nodes: []asset.Node{
		hips:     {Name: "hips", Position: v3(0, 1, 0), Children: []int{shoulder, head, foot}},
		shoulder: {Name: "shoulder", Position: v3(0.2, 0.5, 0), Children: []int{elbow}},
		elbow:    {Name: "elbow", Position: v3(0.4, 0, 0), Children: []int{hand}},
		hand:     {Name: "hand", Position: v3(0.3, 0, 0)},
		head:     {Name: "head", Position: v3(0, 0.7, 0), Weights: []float32{0.25}},
		foot:     {Name: "foot", Position: v3(0, -1, 0)},
	}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func corpus(t testing.TB, name string) *asset.Model {
	model, err := asset.Load(os.DirFS(need.Shared(t, "corpus")), name, asset.Options{})
	require.NoError(t, err)
	return model
}

func near(t *testing.T, want, got math32.Vector3, within float64) {
	t.Helper()
	assert.InDelta(t, 0, want.Distance(got), within, "want %v, got %v", want, got)
}

// character is one playhead of a graph.
type character struct {
	anim.Playhead
	t      *testing.T
	player *anim.Player
	pose   *anim.Pose
	events []string
	at     math32.Vector3
	facing float32
}

func play(t *testing.T, g anim.Graph, model *asset.Model) *character {
	t.Helper()
	s := must(anim.NewSkeleton(model))
	player, err := anim.NewPlayer(&g, s)
	require.NoError(t, err)
	return &character{t: t, player: player, pose: s.NewPose()}
}

func (c *character) run(steps int) {
	c.t.Helper()
	for range steps {
		step, err := c.player.Advance(&c.Playhead, dt)
		require.NoError(c.t, err)
		for _, e := range step.Events {
			c.events = append(c.events, e.Name)
		}
		c.at = c.at.Add(math32.QuatAxisAngle(v3(0, 1, 0), c.facing).Rotate(step.Move))
		c.facing += step.Turn
	}
}

func (c *character) drawn(bone int, through float32) float32 {
	c.player.Pose(c.pose, &c.Playhead, through)
	return c.pose.Local(bone).Position.X
}

func (c *character) x(bone int) float32 { return c.drawn(bone, 1) }

func (c *character) state() string {
	name, _ := c.State("")
	return name
}

func only(states ...anim.State) []anim.Layer { return []anim.Layer{{States: states}} }
