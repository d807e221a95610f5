package crowd_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/nav/crowd"
)

const (
	dt     = 1.0 / 60
	radius = 0.3
)

var v3 = math32.Vec3

func floor(x0, z0, x1, z1, y float32) []nav.Triangle {
	return []nav.Triangle{{A: v3(x0, y, z0), B: v3(x0, y, z1), C: v3(x1, y, z1)}, {A: v3(x0, y, z0), B: v3(x1, y, z1), C: v3(x1, y, z0)}}
}

func wall(x0, z0, x1, z1 float32) nav.Volume {
	return nav.Box(v3((x0+x1)/2, 1, (z0+z1)/2), v3((x1-x0)/2, 2, (z1-z0)/2), 0, nav.Blocked)
}

// doorway is a wall along Z, with a gap about the origin.
func doorway(width, thickness float32) []nav.Volume {
	return []nav.Volume{wall(-thickness/2, -21, thickness/2, -width/2), wall(-thickness/2, width/2, thickness/2, 21)}
}

type rig struct {
	testing.TB
	crowd.Crowd
	agents  []crowd.Agent
	dt      float32
	closest float32 // that two agents have been
}

func start(t testing.TB, triangles []nav.Triangle, volumes ...nav.Volume) *rig {
	mesh, err := nav.Bake(context.Background(), triangles, nav.Options{})
	require.NoError(t, err)
	r := &rig{TB: t, Crowd: crowd.Crowd{Mesh: mesh}, dt: dt, closest: math.MaxFloat32}
	r.setVolumes(volumes...)
	return r
}

func hall(t testing.TB, volumes ...nav.Volume) *rig {
	return start(t, floor(-20, -20, 20, 20, 0), volumes...)
}

func (r *rig) setVolumes(volumes ...nav.Volume) {
	var err error
	r.Mesh, err = r.Mesh.WithVolumes(volumes)
	require.NoError(r, err)
}

func (r *rig) add(from, to math32.Vector3) *crowd.Agent {
	r.agents = append(r.agents, crowd.Agent{Position: from, Target: opt.Of(to)})
	return &r.agents[len(r.agents)-1]
}

func (r *rig) step() {
	if err := r.Step(r.agents, r.dt); err != nil {
		r.Fatal(err)
	}
	for i := range r.agents {
		for j := range i {
			r.closest = min(r.closest, r.agents[i].Position.Distance(r.agents[j].Position))
		}
	}
}

func (r *rig) count(statuses ...crowd.Status) (n int) {
	for i := range r.agents {
		if slices.Contains(statuses, r.agents[i].Status) {
			n++
		}
	}
	return n
}

// settle steps until all stand still, and returns the seconds that took.
func (r *rig) settle(limit float32) (seconds float32) {
	r.Helper()
	for ; seconds < limit; seconds += r.dt {
		r.step()
		if r.count(crowd.Moving, crowd.Crossing) == 0 && !slices.ContainsFunc(r.agents, func(a crowd.Agent) bool { return a.Velocity != math32.Vector3{} }) {
			return seconds
		}
	}
	for i, a := range r.agents {
		if a.Status == crowd.Moving || a.Velocity != (math32.Vector3{}) {
			r.Logf("agent %d: %v at %.2f, velocity %.2f, %.2f to go", i, a.Status, a.Position, a.Velocity, a.Remaining)
		}
	}
	r.Fatalf("%d still move after %v s", r.count(crowd.Moving, crowd.Crossing), limit)
	return seconds
}

func (r *rig) standsStill() {
	r.Helper()
	before := slices.Clone(r.agents)
	for range 120 {
		r.step()
	}
	for i := range before {
		require.Equal(r, before[i].Position, r.agents[i].Position, "agent %d", i)
	}
}

func seeds(n uint64) uint64 {
	if testing.Short() {
		return 1
	}
	return n
}

// block is the place of the ith of a block of agents, five wide, that begins 5 m to one side.
func block(i int, side float32, random *rand.Rand) math32.Vector3 {
	return v3(side*(5+float32(i/5))+0.2*random.Float32(), 0, float32(i%5-2)+0.2*random.Float32())
}

func TestOneWalksRoundAWallInTheTimeThatItsSpeedGives(t *testing.T) {
	r := hall(t, wall(-0.5, -5, 0.5, 21))
	a := r.add(v3(-5, 0, 0), v3(5, 0, 0))
	seconds := r.settle(10)
	shortest := 2*math.Hypot(4.2, 5.3) + 1.6
	assert.InDelta(t, shortest/crowd.DefaultSpeed+0.4, seconds, 0.4, "with time to start and stop")
	assert.Equal(t, crowd.Arrived, a.Status)
	assert.InDelta(t, 0, math32.Vec2(a.Position.X-5, a.Position.Z).Length(), 0.02)
	r.standsStill()
}

func TestItStopsShortAndKeepsToItsAcceleration(t *testing.T) {
	r := hall(t)
	a := r.add(v3(-5, 0, 0), v3(5, 0, 0))
	a.StopDistance, a.Speed, a.Acceleration = 2, 2, 4
	for range 15 {
		r.step()
	}
	assert.InDelta(t, 1, a.Velocity.Length(), 0.01)
	r.settle(6)
	assert.InDelta(t, 3, a.Position.X, 0.02)
}

func TestTwoThatMeetHeadOnPass(t *testing.T) {
	r := hall(t)
	r.add(v3(-5, 0, 0), v3(5, 0, 0))
	r.add(v3(5, 0, 0), v3(-5, 0, 0))
	assert.Less(t, r.settle(10), float32(10/crowd.DefaultSpeed+0.8))
	assert.Greater(t, r.closest, float32(1.95*radius))
}

func TestARingCrossesThroughItsMiddle(t *testing.T) {
	r := hall(t)
	for i := range 60 {
		p := math32.Vec2(10, 0).Rotate(float32(i) * 2 * math32.Pi / 60)
		r.add(v3(p.X, 0, p.Y), v3(-p.X, 0, -p.Y))
	}
	t.Log(r.settle(30), r.closest)
	assert.Equal(t, 60, r.count(crowd.Arrived))
	assert.Greater(t, r.closest, float32(1.5*radius))
}

func TestFiftyGetThroughADoorway(t *testing.T) {
	for _, width := range []float32{1.2, 2} {
		for seed := range seeds(4) {
			r, random := hall(t, doorway(width, 0.5)...), rand.New(rand.NewPCG(seed, 1))
			for i := range 50 {
				r.add(block(i, -1, random), v3(10, 0, 3))
			}
			t.Log(width, r.settle(60), r.closest)
			var farthest float32
			for _, a := range r.agents {
				farthest = max(farthest, a.Position.Distance(v3(10, 0, 3)))
			}
			assert.Less(t, farthest, float32(15*radius), "fifty discs that cover half of a circle give it ten radii")
			assert.Equal(t, 49, r.count(crowd.Crowded))
			assert.Greater(t, r.closest, float32(1.5*radius))
			r.standsStill()
		}
	}
}

func TestTwoStreamsMeetInADoorway(t *testing.T) {
	for _, c := range []struct{ width, thickness, dt float32 }{{1.2, 0.5, dt}, {2, 0.5, dt}, {1.2, 4, dt}, {3, 8, dt}, {1.2, 0.5, 1.0 / 20}} {
		for seed := range seeds(4) {
			r, random := hall(t, doorway(c.width, c.thickness)...), rand.New(rand.NewPCG(seed, 2))
			r.dt = c.dt
			for i := range 50 {
				side := float32(i%2*2 - 1)
				r.add(block(i/2, side, random), block(i/2, -side, random).Mul(v3(1.5, 0, 1.5)))
			}
			t.Log(c, r.settle(120), r.closest)
			assert.Equal(t, 50, r.count(crowd.Arrived))
			assert.Greater(t, r.closest, float32(1.5*radius))
		}
	}
}

// Some stop in narrow gaps through which others must still pass.
func TestAllComeToRestAmongScatteredWalls(t *testing.T) {
	for seed := range seeds(10) {
		random := rand.New(rand.NewPCG(seed, 9))
		var walls []nav.Volume
		for range 25 + 3*seed {
			walls = append(walls, nav.Box(v3(24*random.Float32()-12, 1, 24*random.Float32()-12), v3(0.3+2.5*random.Float32(), 2, 0.2), 6*random.Float32(), nav.Blocked))
		}
		r := start(t, floor(-12, -12, 12, 12, 0), walls...)
		for q := nav.NewQuery(r.Mesh); len(r.agents) < 50; {
			from, _ := q.Random(random.Float32)
			if to, _ := q.Random(random.Float32); q.Reachable(from, to) {
				r.add(from.Position, to.Position).Speed = 2 + 3*random.Float32()
			}
		}
		r.settle(120)
		for i, a := range r.agents {
			target, _ := a.Target.Get()
			assert.Less(t, a.Position.Distance(target), float32(3), "seed %d, agent %d", seed, i)
		}
	}
}

func TestOneThatStandsInADoorwayMakesRoom(t *testing.T) {
	r := hall(t, doorway(1.2, 2)...)
	r.agents = append(r.agents, crowd.Agent{})
	a := r.add(v3(-5, 0, 0), v3(5, 0, 0))
	r.settle(15)
	assert.Equal(t, crowd.Arrived, a.Status)
}

func TestAManualAgentIsAvoidedAndNotMoved(t *testing.T) {
	r := hall(t)
	for _, from := range []math32.Vector3{{X: 5}, {X: -5}, {Z: 5}, {Z: -5}} { // along the seams of tiles, and over their corner
		r.agents = []crowd.Agent{{Control: crowd.Manual, Radius: 1}}
		r.add(from, from.Neg())
		r.settle(4.5)
		assert.Zero(t, r.agents[0].Position)
	}
	assert.Greater(t, r.closest, float32(1.28))
}

func TestThoseOnAnotherFloorAreIgnored(t *testing.T) {
	r := start(t, append(floor(-9, -9, 9, 9, 0), floor(-9, -9, 9, 9, 3)...))
	r.add(v3(-5, 0, 0), v3(5, 0, 0))
	r.add(v3(5, 3, 0), v3(-5, 3, 0))
	for range 200 {
		r.step()
		require.InDelta(t, 0, r.agents[0].Position.Z, 0.03)
	}
}

func TestADoorThatShutsAndOpens(t *testing.T) {
	r := hall(t, doorway(2, 0.5)...)
	a := r.add(v3(-8, 0, 0), v3(5, 0, 0))
	r.step()
	r.setVolumes(append(doorway(2, 0.5), wall(-0.25, -1, 0.25, 1))...)
	r.settle(5)
	assert.Equal(t, crowd.Unreachable, a.Status)
	assert.True(t, a.Partial())
	assert.InDelta(t, -0.25-radius, a.Position.X, 0.2)

	r.setVolumes(doorway(2, 0.5)...)
	r.settle(5)
	assert.Equal(t, crowd.Arrived, a.Status)
}

func TestAPursuerFollowsSmoothlyRoundAWall(t *testing.T) {
	r := hall(t, wall(-2, -2, 2, 2))
	a := r.add(v3(6, 0, -3), v3(4, 0, 0))
	a.StopDistance = 1
	for i := range 1200 {
		p := math32.Vec2(4, 0).Rotate(float32(i) * dt / 2)
		a.Target = opt.Of(v3(p.X, 0, p.Y))
		if r.step(); i > 240 {
			require.InDelta(t, 1.9, a.Velocity.Length(), 0.3, "step %d", i)
			require.Less(t, a.Position.Distance(v3(p.X, 0, p.Y)), float32(1.5))
		}
	}
}

func TestSearchesKeepToTheBudget(t *testing.T) {
	r := hall(t)
	r.Searches = 3
	for i := range 12 {
		r.add(v3(-9, 0, float32(3*i-18)), v3(9, 0, float32(3*i-18)))
	}
	for step := 1; step <= 4; step++ {
		r.step()
		under := 0
		for _, a := range r.agents {
			if a.Velocity.X > 0 {
				under++
			}
		}
		assert.Equal(t, 3*step, under)
	}
}

func TestAPathLongerThanAnAgentHolds(t *testing.T) {
	var volumes []nav.Volume
	for i := range 18 {
		x, z := float32(2*i-18), float32(i%2*4-2)
		volumes = append(volumes, wall(x, z-20, x+0.2, z+20))
	}
	r := hall(t, volumes...)
	a := r.add(v3(-19, 0, 0), v3(19, 0, 0))
	r.step()
	assert.InEpsilon(t, 18*37, a.Remaining, 0.1)
	assert.Less(t, r.settle(300), float32(1.15*18*37/crowd.DefaultSpeed))
	assert.Equal(t, crowd.Arrived, a.Status)
}

func TestAFilterKeepsAnAgentOut(t *testing.T) {
	r := hall(t, nav.Box(v3(0, 0, 0), v3(2, 1, 4), 0, 3))
	r.Filters = []nav.Filter{{Exclude: 1 << 3}, {Cost: [nav.MaxAreas]float32{3: 10}}}
	r.add(v3(-6, 0, 1), v3(6, 0, 1))
	r.add(v3(-6, 0, -1), v3(6, 0, -1)).Filter = 1
	for range 400 {
		r.step()
		for _, a := range r.agents {
			require.False(t, math32.Abs(a.Position.X) < 1.7 && math32.Abs(a.Position.Z) < 3.7, "at %v", a.Position)
		}
	}
	assert.Equal(t, 2, r.count(crowd.Arrived))
}

func chasm(t *testing.T) *rig {
	r := start(t, append(floor(-15, -8, -1, 8, 0), floor(1, -8, 15, 8, 2)...))
	var err error
	r.Mesh, err = r.Mesh.WithLinks([]nav.Link{{From: v3(-1.6, 0, 0), To: v3(1.6, 2, 0), Kind: nav.Ladder, ID: 7}})
	require.NoError(t, err)
	return r
}

func TestTwentyCrossALink(t *testing.T) {
	r, random := chasm(t), rand.New(rand.NewPCG(1, 3))
	for i := range 20 {
		r.add(block(i, -1, random), v3(9, 2, 0))
	}
	t.Log(r.settle(40), r.closest)
	for _, a := range r.agents {
		assert.Less(t, a.Position.Distance(v3(9, 2, 0)), float32(3))
	}
}

func TestAManualLinkWaitsForTheGame(t *testing.T) {
	r := chasm(t)
	a := r.add(v3(-5, 0, 0), v3(5, 2, 0))
	a.ManualLinks = true
	for range 300 {
		r.step()
	}
	link, crossing := a.Traversal()
	require.True(t, crossing)
	assert.Equal(t, crowd.Traversal{From: a.Position, To: link.To, Kind: nav.Ladder, ID: 7, Progress: 1}, link)
	assert.InDelta(t, 0, link.To.Distance(v3(1.6, 2, 0)), 0.15)

	fell := *a
	a.Position = link.To
	a.FinishLink()
	r.settle(3)
	assert.Equal(t, crowd.Arrived, a.Status)

	*a = fell
	a.Position.X = -4
	a.FinishLink()
	for range 100 {
		r.step()
	}
	assert.Equal(t, crowd.Crossing, a.Status, "it tries again")
}

func TestACopyGoesOnTheSameInAnotherCrowdAndAllocatesNothing(t *testing.T) {
	r, random := hall(t, doorway(2, 0.5)...), rand.New(rand.NewPCG(1, 4))
	for i := range 50 {
		r.add(block(i, -1, random), v3(10, 0, 0))
	}
	first := slices.Clone(r.agents)
	mesh, err := nav.Decode(r.Mesh.Encode())
	require.NoError(t, err)
	for range 400 {
		twins, other := slices.Clone(r.agents), crowd.Crowd{Mesh: mesh}
		r.step()
		require.NoError(t, other.Step(twins, dt))
		require.True(t, slices.Equal(twins, r.agents))
	}
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		copy(r.agents, first)
		for range 400 {
			r.step()
		}
	}))
}

func TestThoseThatStartInOnePlacePart(t *testing.T) {
	r := hall(t)
	r.agents = make([]crowd.Agent, 12)
	r.settle(10)
	r.closest = 9
	r.step()
	assert.Greater(t, r.closest, float32(1.9*radius))
}

func TestBadValuesAreNamed(t *testing.T) {
	r := hall(t)
	r.add(v3(0, 0, 0), v3(5, 0, 0))
	for want, bad := range map[string]crowd.Agent{
		"agent 1: Speed must be":    {Speed: -1},
		"agent 1: Position must be": {Position: v3(math32.NaN(), 0, 0)},
		"agent 1: Target must be":   {Target: opt.Of(v3(0, math32.Inf(1), 0))},
		"agent 1: its Filter is 2":  {Filter: 2},
	} {
		agents := []crowd.Agent{r.agents[0], bad}
		assert.ErrorContains(t, r.Step(agents, dt), want)
		assert.Equal(t, []crowd.Status{crowd.Moving, crowd.OffMesh}, []crowd.Status{agents[0].Status, agents[1].Status})
	}
	assert.ErrorContains(t, r.Step(r.agents, 0), "time step is 0")
	assert.ErrorContains(t, new(crowd.Crowd).Step(r.agents, dt), "no Mesh")

	r.agents[0].Position.Y = 50
	r.step()
	assert.Equal(t, crowd.OffMesh, r.agents[0].Status)
}
