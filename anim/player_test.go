package anim_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// held is a clip that keeps the hand and the foot at one X.
func held(name string, x float32) *asset.Animation { return slide(name, 1, x, x, hand, foot) }

func TestASpaceKeepsItsClipsInPhase(t *testing.T) {
	c := play(t, anim.Graph{
		Parameters: []anim.Parameter{{Name: "speed", Default: 2.5}},
		Spaces:     []anim.BlendSpace{{Name: "move", X: "speed", Points: []anim.Point{{"walk", math32.Vec2(2, 0)}, {"run", math32.Vec2(4, 0)}}}},
		Layers:     only(anim.State{Play: "move"}),
	}, figure(slide("walk", 2, 0, 1, foot), slide("run", 1, 0, 5, foot)))
	c.run(21) // a fifth of 0.75 × 2 + 0.25 × 1 seconds
	assert.InDelta(t, 0.2*(0.75*1+0.25*5), c.x(foot), 1e-5)
	c.Set("speed", 9)
	c.run(6)
	assert.InDelta(t, 0.3*5, c.x(foot), 1e-5)
}

func TestASpaceOfTwoDimensions(t *testing.T) {
	points := []anim.Point{{"a", math32.Vec2(0, 0)}, {"b", math32.Vec2(1, 0)}, {"c", math32.Vec2(0, 1)}, {"inner", math32.Vec2(1, 1)}}
	c := play(t, anim.Graph{
		Parameters: []anim.Parameter{{Name: "x"}, {Name: "y"}, {Name: "z", Default: 0.5}},
		Spaces: []anim.BlendSpace{
			{Name: "inner", X: "z", Points: []anim.Point{{Play: "a"}, {"d", math32.Vec2(1, 0)}}},
			{Name: "outer", X: "x", Y: "y", Points: points},
		},
		Layers: only(anim.State{Play: "outer"}),
	}, figure(held("a", 1), held("b", 2), held("c", 4), held("d", 15)))
	for at, want := range map[[2]float32]float32{{0, 0}: 1, {1, 0}: 2, {0, 1}: 4, {1, 1}: 8, {0.5, 0.5}: 3.75, {0.25, 0}: 1.25, {7, -7}: 2} {
		c.Set("x", at[0])
		c.Set("y", at[1])
		c.run(1)
		assert.InDelta(t, want, c.x(foot), 1e-5, at)
	}
}

func TestASmoothedParameterEases(t *testing.T) {
	c := play(t, anim.Graph{
		Parameters: []anim.Parameter{{Name: "w", Smooth: 0.5}},
		Layers:     []anim.Layer{{States: []anim.State{{Play: "a"}}, WeightBy: "w"}},
	}, figure(held("a", 1)))
	c.run(1)
	c.Set("w", 1)
	c.run(30)
	assert.InDelta(t, 1-math32.Exp(-1), c.x(foot), 1e-4)
}

func TestFadesNeverJump(t *testing.T) {
	c := play(t, anim.Graph{Layers: only(anim.State{Play: "a"}, anim.State{Play: "b"}, anim.State{Play: "c"}, anim.State{Name: "none"})},
		figure(held("a", 1), held("b", 0.5), held("c", 0.25)))
	random, names := rand.New(rand.NewPCG(7, 8)), []string{"a", "b", "c", "none"}
	for step := range 2000 {
		before := c.x(foot)
		if random.IntN(1+step/100) == 0 {
			c.Play("", names[random.IntN(4)], 0.5)
		}
		c.run(1)
		require.InDelta(t, before, c.drawn(foot, 0), 1e-5, "step %d begins where the last ended", step)
		require.InDelta(t, before, c.x(foot), 1.0/30+1.0/12, "step %d", step)
	}
	c.Play("", "a", 0)
	c.run(1)
	c.Play("", "b", 0.5)
	c.run(15)
	c.Play("", "none", 1)
	c.run(30)
	assert.InDelta(t, 0.75/2, c.x(foot), 1e-4)
	assert.InDelta(t, 0.75*30.5/60, c.drawn(foot, 0.5), 1e-4)
}

func attacker(t *testing.T) *character {
	return play(t, anim.Graph{
		Parameters: []anim.Parameter{{Name: "attack", Trigger: true}, {Name: "stunned"}},
		Layers: []anim.Layer{{Name: "legs", States: []anim.State{{Play: "run"}}}, {
			Mask:   map[string]float32{"shoulder": 1},
			States: []anim.State{{Name: "none"}, {Play: "chop", Once: true}},
			Transitions: []anim.Transition{
				{To: "chop", When: []string{"attack", "!stunned"}},
				{From: "chop", To: "none", When: []string{"stunned>=0.5"}, Fade: 1},
				{From: "chop", To: "none", After: 1, Fade: 0.1},
			},
		}},
		Events: []anim.Event{{"chop", "hit", 0.26}, {"chop", "end", 0.5}, {"chop", "start", 0}},
	}, figure(held("run", 7), slide("chop", 0.5, 0, 1, hand, foot)))
}

func TestAnArmChopsWhileTheLegsRun(t *testing.T) {
	c := attacker(t)
	c.run(5)
	assert.InDelta(t, 7, c.x(hand), 1e-6)
	c.Trigger("attack")
	c.run(15)
	assert.InDelta(t, 0.5, c.x(hand), 1e-5)
	assert.InDelta(t, 7, c.x(foot), 1e-6)
	assert.Equal(t, []string{"start"}, c.events)
	c.run(1)
	assert.Equal(t, []string{"start", "hit"}, c.events)
	c.run(100)
	assert.Equal(t, []string{"start", "hit", "end"}, c.events)
	assert.Equal(t, "none", c.state())
	assert.InDelta(t, 7, c.x(hand), 1e-6)
}

func TestAnInterruptedAttackDoesNotHit(t *testing.T) {
	c := attacker(t)
	c.Trigger("attack")
	c.run(5)
	c.SetBool("stunned", true)
	c.Trigger("attack")
	c.run(60)
	c.SetBool("stunned", false)
	c.run(60)
	assert.Equal(t, []string{"start"}, c.events)
}

func TestEventsOfALoopFireOnceInEachCycleAtAnySpeed(t *testing.T) {
	for _, speed := range []float32{1, 7, 145, -1, -145} {
		c := play(t, anim.Graph{
			Layers: only(anim.State{Play: "a", Speed: opt.Of(speed)}),
			Events: []anim.Event{{"a", "first", 0}, {"a", "middle", 0.5}, {"a", "last", 1}},
		}, figure(held("a", 1)))
		c.run(129)
		cycle := []string{"first", "middle", "last"}
		if speed < 0 {
			slices.Reverse(cycle)
		}
		cycles := math32.Abs(speed) * 129 / 60
		want := append(slices.Repeat(cycle, int(cycles)), cycle[:1+int(2*math32.Mod(cycles, 1))]...)
		assert.Equal(t, want, c.events, speed)
	}
}

func TestOnceBackwardsAndMatchedPhases(t *testing.T) {
	c := play(t, anim.Graph{Layers: []anim.Layer{{
		States:      []anim.State{{Name: "shut", Play: "a", Once: true, Speed: opt.Float(-1)}, {Play: "b"}},
		Transitions: []anim.Transition{{From: "shut", To: "b", After: 0.74, Match: true}},
	}}}, figure(slide("a", 1, 0, 1, foot), slide("b", 2, 0, 10, foot)))
	assert.InDelta(t, 1, c.x(foot), 1e-6)
	c.run(45)
	assert.InDelta(t, 0.25, c.x(foot), 1e-5)
	c.run(12)
	assert.InDelta(t, 3.5, c.x(foot), 1e-4)
}

func TestAnAdditiveLayerAddsTheChange(t *testing.T) {
	turn := func(name string, from, to float32) *asset.Animation {
		a := slide(name, 1, from, to, foot)
		a.Channels = append(a.Channels, asset.Channel{
			Node: head, Property: asset.PropertyRotation, Times: []float32{0, 1}, Values: append(about(v3(0, 0, 1), from), about(v3(0, 0, 1), to)...),
		})
		return a
	}
	for reference, want := range map[string]float32{"": 0.25 + 0.5*0.5, "base": 0.25 + 0.5*1.25} {
		c := play(t, anim.Graph{Layers: []anim.Layer{
			{States: []anim.State{{Play: "base"}}},
			{Name: "nod", States: []anim.State{{Play: "nod"}}, Additive: true, Reference: reference, Weight: opt.Float(0.5)},
		}}, figure(turn("base", 0.25, 0.25), turn("nod", 1, 2)))
		c.run(30)
		assert.InDelta(t, want, c.x(foot), 1e-5)
		_, angle := c.pose.Local(head).Rotation.AxisAngle()
		assert.InDelta(t, want, angle, 1e-4)
	}
}

func TestRootMotionFollowsACircle(t *testing.T) {
	// A quarter of a circle of radius 2, in an armature that is scaled and laid on its back, as from Blender.
	model := figure()
	armature := asset.Node{Rotation: math32.QuatAxisAngle(v3(1, 0, 0), -math32.Pi/2), Scale: v3(0.01, 0.01, 0.01), Children: []int{hips}}
	model.Nodes = append(model.Nodes, armature)
	toArmature, _ := armature.Matrix().Inverse()
	circle := func(angle float32) math32.Vector3 { return v3(2-2*math32.Cos(angle), 0, 2*math32.Sin(angle)) }
	moves, turns := asset.Channel{Node: hips}, asset.Channel{Node: hips, Property: asset.PropertyRotation}
	for key := range 61 {
		angle := float32(key) / 60 * math32.Pi / 2
		at := toArmature.MulPoint(circle(angle).Add(v3(0, 1+0.1*math32.Sin(4*angle), 0)))
		moves.Times, moves.Values = append(moves.Times, float32(key)/60), append(moves.Values, at.X, at.Y, at.Z)
		turns.Times, turns.Values = moves.Times, append(turns.Values, about(v3(0, 0, 1), angle)...)
	}
	model.Animations = []*asset.Animation{{Name: "arc", Duration: 1, Channels: []asset.Channel{moves, turns}}}
	for _, speed := range []float32{1, -1, 1.7} {
		c := play(t, anim.Graph{Layers: only(anim.State{Play: "arc", Speed: opt.Of(speed)}), Root: anim.RootMotion{Bone: "hips", Turn: true}}, model)
		c.run(135)
		angle := speed * 135 / 60 * math32.Pi / 2
		near(t, circle(angle), c.at, 2e-3)
		assert.InDelta(t, angle, c.facing, 1e-4)
		c.x(hips)
		m := c.pose.Matrix(hips)
		near(t, v3(0, 1+0.1*math32.Sin(4*angle), 0), m.Translation(), 1e-3)
		near(t, v3(0.01, 0, 0), m.MulDirection(v3(1, 0, 0)), 1e-6)
	}
}

func TestRootMotionIsBlendedAndMasked(t *testing.T) {
	c := play(t, anim.Graph{
		Layers: []anim.Layer{
			{Name: "a", States: []anim.State{{Play: "walk"}}},
			{Name: "b", States: []anim.State{{Play: "run"}}, Weight: opt.Float(0.25)},
			{Name: "c", States: []anim.State{{Play: "run"}}, Mask: map[string]float32{"head": 1}},
		},
		Root: anim.RootMotion{Bone: "hips"},
	}, figure(slide("walk", 1, 0, 1, hips), slide("run", 0.5, 0, 2.5, hips)))
	c.run(150)
	near(t, v3(2.5*(0.75*1+0.25*5), 0, 0), c.at, 1e-4)
	assert.Zero(t, c.x(hips))
}

func TestWhatTheGraphLacksIsReportedOnce(t *testing.T) {
	for want, ask := range map[string]func(*character){
		`no parameter "atack"; did you mean "attack"?`: func(c *character) { c.Trigger("atack") },
		`parameter "stunned": its value is NaN`:        func(c *character) { c.Set("stunned", math32.NaN()) },
		`no layer "leg"; did you mean "legs"?`:         func(c *character) { c.Play("leg", "run", 0) },
		`layer "legs": no state "jog"`:                 func(c *character) { c.Play("legs", "jog", 0) },
	} {
		c := attacker(t)
		ask(c)
		assert.InDelta(t, 7, c.x(foot), 1e-6)
		_, err := c.player.Advance(&c.Playhead, dt)
		assert.ErrorContains(t, err, want)
		c.run(1)
	}
}

func TestAPlayheadOutlivesAChangeOfGraph(t *testing.T) {
	c := attacker(t)
	c.Trigger("attack")
	c.run(10)
	edited := play(t, anim.Graph{
		Parameters: []anim.Parameter{{Name: "new", Default: 3}, {Name: "stunned"}},
		Layers:     only(anim.State{Name: "new"}, anim.State{Play: "chop"}),
	}, figure(slide("chop", 0.5, 0, 1, hand)))
	edited.CopyFrom(&c.Playhead)
	edited.run(5)
	assert.InDelta(t, 0.5, edited.x(hand), 1e-5)
	assert.InDelta(t, 3, edited.Get("new"), 0)
}

func TestRollingBackGivesTheSameAndAllocatesNothing(t *testing.T) {
	c := attacker(t)
	var saved anim.Playhead
	var differ int
	round := func() {
		for step := range 100 {
			if step == 0 {
				c.Trigger("attack")
			}
			saved.CopyFrom(&c.Playhead)
			first, _ := c.player.Advance(&c.Playhead, dt)
			x := c.drawn(hand, 0.3)
			c.CopyFrom(&saved)
			if again, _ := c.player.Advance(&c.Playhead, dt); len(again.Events) != len(first.Events) || x != c.drawn(hand, 0.3) {
				differ++
			}
			c.pose.Matrices()
		}
	}
	assert.Zero(t, testing.AllocsPerRun(2, round))
	assert.Zero(t, differ)
}
