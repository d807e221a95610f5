package scene_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var (
	asPolygon = scene.Collider{Shape: scene.ShapePolygon}
	asChain   = scene.Collider{Shape: scene.ShapeChain}
)

func closed(xy ...float32) (p scene.Path) {
	for ; len(xy) > 0; xy = xy[2:] {
		p.Points = append(p.Points, vec2(xy[0], xy[1]))
	}
	return p
}

func open(xy ...float32) scene.Path { return scene.Path{Points: closed(xy...).Points, Open: true} }

func outlineOf(paths ...scene.Path) scene.Outline { return scene.Outline{Paths: paths} }

func (r rig) disc(x, y float32) ecs.Entity {
	return r.Spawn(scene.At(x, y, 0), scene.Sprite{Radius: 1}, scene.Collider{}, scene.Body{})
}

func TestAnOutlineIsSolidOnItsLeftThroughMirrorsFilesAndSnapshots(t *testing.T) {
	cup := outlineOf(closed(0, -1, 6, -1, 6, 3, 5, 3, 5, 1, 1, 1, 1, 3, 0, 3))
	for _, collider := range []scene.Collider{asPolygon, asChain} {
		for _, c := range []struct{ scale, want math32.Vector3 }{
			{vec(1, 1, 1), vec(3, 1.5, 0)}, {vec(-1, 2, 0), vec(-3, 2.5, 0)}, {vec(1, -1, 1), vec(3, 1.5, 0)}, {vec(-1, -2, -1), vec(-3, 2.5, 0)},
		} {
			first := newRig(t)
			copied, _ := first.copied(first.Spawn(scene.Transform{Scale: c.scale}, cup, collider))
			for _, r := range []rig{first.joined(), copied, first} {
				ball := r.disc(c.want.X, 4)
				r.steps(60)
				near(t, c.want, r.at(ball), 0.02)
			}
		}
	}
}

func TestAChainStopsNothingFromBehind(t *testing.T) {
	r := newRig(t)
	r.Spawn(outlineOf(open(-5, 0, 5, 0)), asChain)
	ball := r.disc(0, 1)
	r.steps(60)
	assert.InDelta(t, -4, r.at(ball).Y, 0.1)
}

func TestAPolygonWeighsItsAreaAndBalancesOnItsCentroid(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct {
		shape  scene.Outline
		area   float32
		center math32.Vector3
	}{
		{outlineOf(closed(0, 0, 0, 3, 3, 0)), 4.5, vec(1, 1, 0)},
		{outlineOf(closed(0, 0, 3, 0, 3, 1, 1, 1, 1, 3, 0, 3)), 5, vec(1.1, 1.1, 0)},
		{outlineOf(closed(0, 0, 4, 0, 4, 4, 0, 4), closed(1, 1, 1, 2, 2, 2, 2, 1)), 15, vec(30.5/15, 30.5/15, 0)},
		{outlineOf(closed(0, 0, 2, 2, 2, 0, 0, 2)), 2, vec(1, 1, 0)},
	} {
		state, _ := r.Physics().BodyState(r.BodyOf(r.Spawn(c.shape, asPolygon, scene.Body{})))
		assert.InEpsilon(t, 1000*c.area, state.Mass, 1e-4)
		near(t, c.center, state.CenterOfMass, 1e-3)
		assert.Equal(t, physics.LockPlane, state.Locks)
	}
}

func TestAPolygonIsWhatItsPathsWindRound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := range 30 {
		var path scene.Path
		for range 3 + n {
			path.Points = append(path.Points, vec2(float32(random.IntN(9)), 8*random.Float32()))
		}
		r := newRig(t)
		r.Spawn(outlineOf(path), asPolygon)
		for range 100 {
			at, turned, clear := vec2(8*random.Float32(), 8*random.Float32()), 0.0, true
			for i, p := range path.Points {
				a, b := p.Sub(at), path.Points[(i+1)%len(path.Points)].Sub(at)
				turned += math.Atan2(float64(a.X*b.Y-a.Y*b.X), float64(a.Dot(b)))
				clear = clear && math32.Abs(a.X*b.Y-a.Y*b.X) > 0.01*a.Distance(b)
			}
			hits, err := r.Physics().OverlapSphere(nil, vec(at.X, at.Y, 0), 0, physics.QueryFilter{})
			require.NoError(t, err)
			require.True(t, !clear || math.Abs(turned) > 1 == (len(hits) > 0), "%v in %v", at, path.Points)
		}
	}
}

func TestWritingAnOutlineRebuildsItAloneWakesWhatIsOnItAndRollsBack(t *testing.T) {
	r := newRig(t)
	left, right := r.Spawn(outlineOf(open(0, 0, -4, 0)), asChain), r.Spawn(outlineOf(open(4, 0, 0, 0)), asChain)
	a, b := r.disc(-2, 0.5), r.disc(2, 0.5)
	r.untilAsleep()
	shapeOf := func(e ecs.Entity) *physics.Shape {
		state, _ := r.Physics().BodyState(r.BodyOf(e))
		return state.Shape
	}
	var before scene.Snapshot
	require.NoError(t, r.Snapshot(&before))
	var hashes [2]uint64
	for i := range hashes {
		require.NoError(t, r.Restore(&before))
		kept := shapeOf(right)
		points := scene.Edit[scene.Outline](r.Scene, left).Paths[0].Points
		require.Zero(t, points[0].Y)
		points[0].Y, points[1].Y = -1, -1
		r.steps(1)
		assert.Equal(t, 1, r.Physics().Stats().Awake)
		r.steps(60)
		assert.Same(t, kept, shapeOf(right))
		near(t, vec(-2, -0.5, 0), r.at(a), 0.02)
		hashes[i] = r.Physics().Hash()
	}
	assert.Equal(t, hashes[0], hashes[1])

	scene.Edit[scene.Outline](r.Scene, right).Paths = nil
	r.steps(60)
	assert.Less(t, r.at(b).Y, float32(-4))
}

func TestWritingAPartsOutlineReshapesItsBody(t *testing.T) {
	r := newYard(t)
	body := r.Spawn(scene.Body{})
	part := r.under(body, outlineOf(closed(0, 0, 2, 0, 1, 1)), asPolygon)
	r.untilAsleep()
	*scene.Edit[scene.Outline](r.Scene, part) = outlineOf(closed(0, 1, 2, 1, 1, 2))
	r.steps(60)
	near(t, vec(0, -1, 0), r.at(body), 0.02)
}

func TestABadOutlineIsReportedByEntity(t *testing.T) {
	for want, components := range map[string][]any{
		"has no Outline":                       {asChain},
		"path 1 of its Outline has 2 points":   {asChain, outlineOf(open(0, 0, 1, 0), closed(0, 0, 1, 0))},
		"point 1 of path 0 of its Outline":     {asPolygon, outlineOf(closed(0, 0, float32(math.NaN()), 0, 1, 1))},
		"path 0 of its Outline is Open":        {asPolygon, outlineOf(open(0, 0, 1, 0, 1, 1))},
		"has no area":                          {asPolygon, outlineOf(closed(0, 0, 1, 1, 2, 2))},
		"a chain cannot be dynamic":            {asChain, outlineOf(open(0, 0, 1, 0)), scene.Body{}},
		"4097 points, and the limit is 4096; ": {asPolygon, outlineOf(scene.Path{Points: make([]math32.Vector2, 4097)})},
	} {
		r := newRig(t)
		e := r.Spawn(components...)
		err := r.Sync()
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, r.Describe(e))
	}
}
