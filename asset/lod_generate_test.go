package asset_test

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
)

type triangle [3]math32.Vector3

func trianglesOf(m *asset.Mesh, indices []uint32) (all []triangle) {
	for c := range slices.Chunk(indices, 3) {
		all = append(all, triangle{m.Positions[c[0]], m.Positions[c[1]], m.Positions[c[2]]})
	}
	return all
}

func (t *triangle) normal() math32.Vector3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// distance is that to the plane if p is within all three edges, and otherwise to the nearest edge.
func (t *triangle) distance(p math32.Vector3) float32 {
	normal, within, least := t.normal(), true, float32(math.MaxFloat32)
	for i, a := range t {
		edge := t[(i+1)%3].Sub(a)
		within = within && edge.Cross(p.Sub(a)).Dot(normal) > 0
		along := math32.Clamp(p.Sub(a).Dot(edge)/max(edge.Dot(edge), 1e-30), 0, 1)
		least = min(least, a.AddScaled(edge, along).Sub(p).Length())
	}
	if within {
		return min(least, math32.Abs(p.Sub(t[0]).Dot(normal.Normalize())))
	}
	return least
}

// hausdorff tries the corners of each surface, and random points of its edges and faces, against every triangle of the other.
func hausdorff(a, b []triangle) (farthest float32) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, pair := range [][2][]triangle{{a, b}, {b, a}} {
		from, to, last := pair[0], pair[1], 0
		for _, t := range from {
			for k := range 6 + 1500/len(from) {
				p := t[k%3]
				if k >= 3 {
					p = p.Lerp(t[(k+1)%3], random.Float32()).Lerp(t[(k+2)%3], float32(k%2)*random.Float32())
				}
				least := float32(math.MaxFloat32)
				for n := 0; n < len(to) && least > farthest; n++ {
					if least = min(least, to[last].distance(p)); least > farthest {
						last = (last + 1) % len(to)
					}
				}
				farthest = max(farthest, least)
			}
		}
	}
	return farthest
}

// openEdges returns the edges, by position, that have no opposite.
func openEdges(all []triangle) map[[2]math32.Vector3]bool {
	round := func(p math32.Vector3) math32.Vector3 { return p.Add(vec3(64, 64, 64)) }
	counts, open := map[[2]math32.Vector3]int{}, map[[2]math32.Vector3]bool{}
	for _, t := range all {
		for i := range t {
			a, b := round(t[i]), round(t[(i+1)%3])
			counts[[2]math32.Vector3{a, b}]++
			counts[[2]math32.Vector3{b, a}]--
		}
	}
	for edge, count := range counts {
		if count > 0 {
			open[edge] = true
		}
	}
	return open
}

func withLODs(t testing.TB, m *asset.Mesh, opts asset.LODOptions) *asset.Mesh {
	t.Helper()
	require.NoError(t, m.GenerateLODs(opts))
	require.NoError(t, m.Validate())
	require.NotEmpty(t, m.LODs)
	return m
}

func coarsest(m *asset.Mesh) []uint32 { return m.LODs[len(m.LODs)-1].Indices }

// soup gives each triangle its own vertices, and its own normal.
func soup(all []triangle) *asset.Mesh {
	m := &asset.Mesh{}
	for _, t := range all {
		for _, p := range t {
			m.Indices, m.Positions = append(m.Indices, uint32(len(m.Indices))), append(m.Positions, p)
			m.Normals = append(m.Normals, t.normal().Normalize())
		}
	}
	return m
}

func ball(segments int) *asset.Mesh { return asset.NewSphere(asset.SphereOptions{Segments: segments}) }
func grid(segments int) *asset.Mesh { return asset.NewPlane(asset.PlaneOptions{Segments: segments}) }

func hills(segments int) *asset.Mesh {
	m := grid(segments)
	m.Normals, m.Tangents = nil, nil
	for i, p := range m.Positions {
		m.Positions[i].Y = 0.05 * math32.Sin(9*p.X) * math32.Cos(7*p.Z)
	}
	return m
}

func assertHonest(t *testing.T, m *asset.Mesh) {
	t.Helper()
	full := trianglesOf(m, m.Indices)
	for i, level := range m.LODs {
		assert.LessOrEqual(t, hausdorff(full, trianglesOf(m, level.Indices)), level.Error, "level %d", i)
	}
}

func TestLevelsOfABallAreClosedAndFaceOutwards(t *testing.T) {
	smooth := ball(40)
	for name, m := range map[string]*asset.Mesh{"smooth": smooth, "flat soup": soup(trianglesOf(smooth, smooth.Indices))} {
		t.Run(name, func(t *testing.T) {
			before := *m
			withLODs(t, m, asset.LODOptions{})
			assert.Equal(t, before.Indices, m.Indices)
			assert.Equal(t, before.Positions, m.Positions[:len(before.Positions)])
			assert.Equal(t, before.Bounds(), m.Bounds())
			assert.LessOrEqual(t, len(coarsest(m)), 3*24)
			assertHonest(t, m)
			for _, level := range m.LODs {
				all := trianglesOf(m, level.Indices)
				assert.Empty(t, openEdges(all))
				for i, tri := range all {
					normal := tri.normal().Normalize()
					require.Positive(t, normal.Dot(tri[0]))
					for _, v := range level.Indices[3*i:][:3] {
						if m != smooth {
							require.Greater(t, m.Normals[v].Dot(normal), float32(0.99), "it is still flat shaded")
						}
					}
				}
				// N equal triangles on a sphere of radius r dip by 8πr / (3√3 N), and none can do better.
				assert.Less(t, float64(level.Error), 5*8*math.Pi*0.5/(3*math.Sqrt(3)*float64(len(all))))
			}
		})
	}
}

func TestATextureDoesNotSmearAcrossItsSeam(t *testing.T) {
	m := withLODs(t, ball(48), asset.LODOptions{MinTriangles: 100})
	for _, level := range m.LODs {
		for c := range slices.Chunk(level.Indices, 3) {
			u := []float32{m.UVs[c[0]].X, m.UVs[c[1]].X, m.UVs[c[2]].X}
			if nearPole := math32.Abs(m.Positions[c[0]].Y+m.Positions[c[1]].Y+m.Positions[c[2]].Y) > 1.2; !nearPole {
				require.Less(t, slices.Max(u)-slices.Min(u), float32(0.3))
			}
		}
	}
}

func TestAFlatSheetKeepsItsOutlineWithNoOverlap(t *testing.T) {
	m := grid(24)
	var ring []uint32 // with a square hole, a third as wide
	for i, tri := range trianglesOf(m, m.Indices) {
		if tri[0].Add(tri[1]).Add(tri[2]).Abs().MaxComponent() > 0.5 {
			ring = append(ring, m.Indices[3*i:][:3]...)
		}
	}
	m.Indices = ring
	simple, distance, err := m.Simplify(asset.SimplifyOptions{MaxError: 0.001})
	require.NoError(t, err)
	assert.Equal(t, 8, simple.TriangleCount())
	assert.Len(t, simple.Positions, 8)
	assert.Less(t, distance, float32(1e-4))
	var area float32
	for _, tri := range trianglesOf(simple, simple.Indices) {
		assert.Positive(t, tri.normal().Y)
		area += tri.normal().Length() / 2
	}
	assert.InDelta(t, 1-1.0/9, area, 1e-5)
}

func TestLockedBordersKeepEveryEdge(t *testing.T) {
	m := withLODs(t, hills(24), asset.LODOptions{LockBorders: true})
	assertHonest(t, m)
	assert.Less(t, len(coarsest(m)), len(m.Indices)/4)
	for _, level := range m.LODs {
		assert.Equal(t, openEdges(trianglesOf(m, m.Indices)), openEdges(trianglesOf(m, level.Indices)))
	}
}

// Each case changes one vertex of a flat sheet, which would otherwise come down to two triangles.
func TestAttributesCountInTheError(t *testing.T) {
	const middle = 4*9 + 4
	for name, change := range map[string]func(m *asset.Mesh){
		"nothing": func(*asset.Mesh) {},
		"normal":  func(m *asset.Mesh) { m.Normals[middle] = vec3(0.6, 0.8, 0) },
		"uv":      func(m *asset.Mesh) { m.UVs[middle].X += 0.05 },
		"uv2": func(m *asset.Mesh) {
			m.UVs2 = slices.Clone(m.UVs)
			m.UVs2[middle].X += 0.05
		},
		"colour": func(m *asset.Mesh) {
			m.Colors = make([]math32.Color4, 81)
			m.Colors[middle].R = 1
		},
		"skin": func(m *asset.Mesh) {
			m.Joints, m.Weights = make([][4]uint16, 81), slices.Repeat([]math32.Vector4{{X: 1}}, 81)
			m.Joints[middle][0], m.Joints[0][0] = 1, 1
		},
		"morph": func(m *asset.Mesh) {
			m.Targets = []asset.MorphTarget{{Positions: make([]math32.Vector3, 81)}}
			m.Targets[0].Positions[middle].Y = 0.1
		},
	} {
		m := grid(8)
		change(m)
		simple, _, err := m.Simplify(asset.SimplifyOptions{MaxError: 0.005})
		require.NoError(t, err)
		require.NoError(t, simple.Validate())
		assert.Less(t, simple.TriangleCount(), 50, name)
		assert.Equal(t, name != "nothing", slices.Contains(simple.Positions, m.Positions[middle]), name)
	}
}

func TestAThinSpikeIsNotCutShort(t *testing.T) {
	m := hills(30)
	m.Positions[15*31+15].Y = 1
	withLODs(t, m, asset.LODOptions{MinTriangles: 40})
	assertHonest(t, m)
	assert.Contains(t, coarsest(m), uint32(15*31+15))
	assert.Less(t, m.LODs[len(m.LODs)-1].Error, float32(0.1))
}

func TestLoosePiecesGoWhenTheyAreSmall(t *testing.T) {
	var all []triangle
	box := asset.NewBox(asset.BoxOptions{})
	for i := range 101 {
		for _, tri := range trianglesOf(box, box.Indices) {
			for c := range tri {
				if i < 100 { // a rivet on the lid
					tri[c] = tri[c].Scale(0.01).Add(vec3(float32(i%10)*0.1-0.45, 0.505, float32(i/10)*0.1-0.45))
				}
			}
			all = append(all, tri)
		}
	}
	m := withLODs(t, soup(all), asset.LODOptions{})
	assertHonest(t, m)
	assert.LessOrEqual(t, len(coarsest(m)), 3*24)
	assert.Less(t, m.LODs[len(m.LODs)-1].Error, float32(0.03))
}

func TestSimplifyMeetsItsLimits(t *testing.T) {
	m := hills(30)
	full := trianglesOf(m, m.Indices)
	simple, distance, err := m.Simplify(asset.SimplifyOptions{Triangles: 200})
	require.NoError(t, err)
	assert.InDelta(t, 199, simple.TriangleCount(), 1)
	assert.LessOrEqual(t, hausdorff(full, trianglesOf(simple, simple.Indices)), distance)

	simple, distance, err = m.Simplify(asset.SimplifyOptions{Triangles: 2, MaxError: 0.01})
	require.NoError(t, err)
	assert.Less(t, simple.TriangleCount(), 400)
	assert.LessOrEqual(t, distance, float32(0.01))
	assert.LessOrEqual(t, hausdorff(full, trianglesOf(simple, simple.Indices)), distance)

	simple, distance, err = m.Simplify(asset.SimplifyOptions{Triangles: 1800})
	require.NoError(t, err)
	assert.Equal(t, full, trianglesOf(simple, simple.Indices))
	assert.Zero(t, distance)
	assert.Equal(t, hills(30), m)

	for _, opts := range []asset.SimplifyOptions{{}, {Triangles: -1}, {MaxError: -1}, {MaxError: float32(math.NaN())}} {
		_, _, err = m.Simplify(opts)
		assert.ErrorContains(t, err, "set one or both above 0")
	}
	assert.ErrorContains(t, m.GenerateLODs(asset.LODOptions{MinTriangles: -1}), "MinTriangles is -1")
	assert.ErrorContains(t, (&asset.Mesh{Topology: asset.Lines}).GenerateLODs(asset.LODOptions{}), "only triangles")
	assert.ErrorContains(t, (&asset.Mesh{Indices: []uint32{0, 1, 2}}).GenerateLODs(asset.LODOptions{}), "past the 0 vertices")
}

// Random indices on a few places make every kind of degenerate and non-manifold triangle.
func TestNonsenseIsSafeToSimplify(t *testing.T) {
	for seed := range uint64(120) {
		random, m := rand.New(rand.NewPCG(seed, 0)), &asset.Mesh{}
		scale := []float32{1, 1, 1, 1, 0, 1e-36, 1e-20, 1e20, 8e37}[seed%9]
		odd := func() float32 {
			return []float32{0, 1, 0.5, -1, 1e30, float32(math.NaN()), float32(math.Inf(1))}[random.IntN(4+3*int(seed%2))]
		}
		for range 3 + random.IntN(60) {
			m.Positions = append(m.Positions, vec3(float32(random.IntN(4)), float32(random.IntN(4)), float32(random.IntN(1+int(seed%4)))).Scale(scale))
			m.Normals, m.UVs = append(m.Normals, vec3(odd(), odd(), odd())), append(m.UVs, math32.Vec2(odd(), odd()))
			m.Colors = append(m.Colors, math32.Color4{R: odd()})
			if seed%5 == 0 {
				m.Joints, m.Weights = append(m.Joints, [4]uint16{uint16(random.Uint32())}), append(m.Weights, math32.Vector4{X: odd()})
			}
		}
		for range 3 * (1 + random.IntN(80)) {
			m.Indices = append(m.Indices, uint32(random.IntN(len(m.Positions))))
		}
		simple, _, err := m.Simplify(asset.SimplifyOptions{Triangles: 1})
		require.NoError(t, err)
		require.NoError(t, simple.Validate(), seed)
		require.NotEmpty(t, simple.Indices, seed)
		require.NoError(t, m.GenerateLODs(asset.LODOptions{MinTriangles: 1}))
		require.NoError(t, m.Validate(), seed)
	}
}

func TestLevelsAreRepeatableAndReplaceTheOld(t *testing.T) {
	smooth := ball(16)
	flat := func() *asset.Mesh { return soup(trianglesOf(smooth, smooth.Indices)) }
	twice := withLODs(t, withLODs(t, flat(), asset.LODOptions{MinTriangles: 60}), asset.LODOptions{})
	assert.Equal(t, withLODs(t, flat(), asset.LODOptions{}), twice)
}

func TestTangentsKeepTheLevelsOfAMirroredTexture(t *testing.T) {
	m := grid(8)
	m.Tangents = nil
	for i, p := range m.Positions {
		m.UVs[i].X = math32.Abs(p.X)
	}
	require.NoError(t, withLODs(t, m, asset.LODOptions{}).GenerateTangents(0))
	require.NoError(t, m.Validate())
	for i, tri := range trianglesOf(m, coarsest(m)) {
		for _, v := range coarsest(m)[3*i:][:3] {
			assert.Equal(t, math32.Copysign(1, tri[0].X+tri[1].X+tri[2].X), m.Tangents[v].W)
		}
	}
}

func TestMaterialsOfOneNodeStayJoined(t *testing.T) {
	whole := hills(32)
	var halves [2][]triangle
	for _, tri := range trianglesOf(whole, whole.Indices) {
		if tri[0].X+tri[1].X+tri[2].X < 0.5 {
			halves[0] = append(halves[0], tri)
		} else {
			halves[1] = append(halves[1], tri)
		}
	}
	left, right := soup(halves[0]), soup(halves[1])
	model := asset.NewModel(asset.Primitive{Mesh: left}, asset.Primitive{Mesh: right})
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, model.GenerateLODs(stopped, asset.LODOptions{}), context.Canceled)
	assert.Equal(t, soup(halves[0]), left)

	require.NoError(t, model.GenerateLODs(t.Context(), asset.LODOptions{}))
	other, checked := openEdges(halves[1]), 0
	for _, level := range left.LODs {
		if level.Error < 0.01*left.Bounds().Size().Length() {
			open := openEdges(trianglesOf(left, level.Indices))
			for edge := range openEdges(halves[0]) {
				if other[[2]math32.Vector3{edge[1], edge[0]}] {
					checked++
					assert.True(t, open[edge])
				}
			}
		}
	}
	assert.Greater(t, checked, 32)
	assert.LessOrEqual(t, len(coarsest(left)), 3*24)
}

func TestCorpusGetsHonestLevels(t *testing.T) {
	fsys := os.DirFS(need.Shared(t, "corpus"))
	for _, name := range []string{"gltf/Fox.glb", "kit/dungeon/wall_pillar.gltf.glb", "kit/dungeon/chest.glb", "obj/barrel/barrel_large_decorated.obj"} {
		t.Run(name, func(t *testing.T) {
			plain, err := asset.Load(fsys, name, asset.Options{})
			require.NoError(t, err)
			model, err := asset.Load(fsys, name, asset.Options{GenerateLODs: true, Workers: 4})
			require.NoError(t, err)
			requireSound(t, model)
			assert.Equal(t, plain.Points(), model.Points())
			assert.Equal(t, plain.TriangleCount(), model.TriangleCount())
			for i, m := range model.Meshes {
				assert.LessOrEqual(t, len(coarsest(m)), 3*24)
				assertHonest(t, m)
				assert.Equal(t, withLODs(t, plain.Meshes[i], asset.LODOptions{}), m)
			}
		})
	}
}

func TestWorkerCountDoesNotChangeTheLevels(t *testing.T) {
	fsys := os.DirFS(need.Shared(t, "corpus/levels"))
	one, err := asset.Load(fsys, "dungeon.obj", asset.Options{GenerateLODs: true, Workers: 1})
	require.NoError(t, err)
	many, err := asset.Load(fsys, "dungeon.obj", asset.Options{GenerateLODs: true, Workers: 8})
	require.NoError(t, err)
	assert.NotEmpty(t, one.Meshes[0].LODs)
	assert.True(t, assert.ObjectsAreEqual(one, many))
}

func TestMeshesThatShareGeometryShareLevels(t *testing.T) {
	first := ball(16)
	second := new(*first)
	second.Name = "second"
	model := asset.NewModel(asset.Primitive{Mesh: first}, asset.Primitive{Mesh: second})
	require.NoError(t, model.GenerateLODs(t.Context(), asset.LODOptions{}))
	assert.Same(t, &first.LODs[0].Indices[0], &second.LODs[0].Indices[0])
	assert.Equal(t, []string{"sphere", "second"}, []string{first.Name, second.Name})
}

func TestAuthoredAndUnseenMeshesGetNoGeneratedLevels(t *testing.T) {
	model := asset.NewModel(asset.Primitive{Mesh: grid(8)})
	model.Nodes[0].Name = "water_LOD0"
	require.NoError(t, model.GenerateLODs(t.Context(), asset.LODOptions{}))
	assert.Empty(t, model.Meshes[0].LODs)
	model.Nodes[0].Name, model.Scenes[0].Roots = "unseen", nil
	require.NoError(t, model.GenerateLODs(t.Context(), asset.LODOptions{}))
	assert.Empty(t, model.Meshes[0].LODs)
}

func BenchmarkGenerateLODs(b *testing.B) {
	for _, segments := range []int{64, 256, 1024} {
		m := ball(segments)
		b.Run(strconv.Itoa(m.TriangleCount()), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				withLODs(b, new(*m), asset.LODOptions{})
			}
			b.ReportMetric(float64(b.N*m.TriangleCount())/b.Elapsed().Seconds(), "triangles/s")
		})
	}
}
