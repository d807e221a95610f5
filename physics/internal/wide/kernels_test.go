//go:build amd64 || arm64

package wide

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// scramble fills v with floats of both signs, some zeros, and indices that are
// different in every lane and on each side.
func scramble(rng *rand.Rand, v reflect.Value, path string, index int) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				scramble(rng, v.Field(i), path+"."+field.Name, index)
			}
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			if v.Kind() == reflect.Slice {
				index = i
			} else if v.Type() == reflect.TypeFor[Ints]() {
				index = i + 1
			}
			scramble(rng, v.Index(i), path, index)
		}
	case reflect.Float32:
		v.SetFloat(float64(rng.IntN(8))*(rng.Float64()-0.3)/4 + 0) // never -0
	case reflect.Int32:
		switch {
		case strings.HasSuffix(path, "Count"):
			index = 1 + rng.IntN(MaxPoints)
		case strings.HasSuffix(path, "BodyB") || strings.Contains(path, ".B."):
			index = index%Width + 1 + Width
		case strings.HasSuffix(path, "BodyA"):
			index = index%Width + 1
		}
		v.SetInt(int64(index))
	default:
	}
}

// differences lists the fields in which two values differ.
func differences(a, b reflect.Value, path string) (paths []string) {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if field := a.Type().Field(i); field.IsExported() {
				paths = append(paths, differences(a.Field(i), b.Field(i), path+"."+field.Name)...)
			}
		}
	case reflect.Array, reflect.Slice:
		for i := range a.Len() {
			paths = append(paths, differences(a.Index(i), b.Index(i), path)...)
		}
	default:
		// Go skips the lanes that do not spin, and assembly only whole blocks.
		unread := slices.ContainsFunc([]string{".Frame.", ".Uneven", ".Slip."}, func(field string) bool { return strings.Contains(path, field) })
		if !unread && fmt.Sprint(a) != fmt.Sprint(b) {
			paths = append(paths, path)
		}
	}
	return slices.Compact(paths)
}

func compare[B any](t *testing.T, kernels ...func([]B, *Env)) {
	t.Helper()
	type memory struct {
		Blocks []B
		Env    Env
	}
	for n, kernel := range kernels {
		for seed := range uint64(5) {
			var results [2]memory
			for i := range results {
				const records = 2*Width + 1
				m := &results[i]
				*m = memory{make([]B, 1), Env{
					Bodies: make([]Body, records), States: make([]State, records),
					Manifolds: make([]Manifold, records), Joints: make([]Joint, records), JointExtras: make([]JointExtra, records),
				}}
				scramble(rand.New(rand.NewPCG(seed, 0)), reflect.ValueOf(m).Elem(), "", 0)
				useSIMD = i == 1
				kernel(m.Blocks, &m.Env)
			}
			if paths := differences(reflect.ValueOf(results[0]), reflect.ValueOf(results[1]), ""); paths != nil {
				t.Errorf("kernel %d of %T, seed %d, differs in %v", n, results[0].Blocks, seed, paths)
				break
			}
		}
	}
}

// compareFilled runs a kernel that takes more care to feed than scramble has, and compares what result makes of each lane.
func compareFilled[B, E any](t *testing.T, ready func(*B, *E), result func(b *B, lane int) string, kernels ...func([]B, *E)) {
	t.Helper()
	for seed := range uint64(200) {
		var blocks [2][1]B
		for i := range blocks {
			var env E
			rng := rand.New(rand.NewPCG(seed, 0))
			scramble(rng, reflect.ValueOf(&blocks[i]).Elem(), "", 0)
			scramble(rng, reflect.ValueOf(&env).Elem(), "", 0)
			ready(&blocks[i][0], &env)
			useSIMD = i == 1
			for _, kernel := range kernels {
				kernel(blocks[i][:], &env)
			}
		}
		for lane := range Width {
			if plain, assembled := result(&blocks[0][0], lane), result(&blocks[1][0], lane); plain != assembled {
				t.Fatalf("%T, seed %d, lane %d: Go gives %s and assembly %s", blocks[0][0], seed, lane, plain, assembled)
			}
		}
	}
}

func (c *Clipped) describe(lane int) string {
	text := fmt.Sprint(c.Kept[lane])
	for i := range MaxClipped {
		if int(c.Kept[lane])>>i&1 != 0 {
			text += fmt.Sprint(c.Origin.At(lane), c.U.At(lane), c.V.At(lane), c.W.At(lane), c.X[i][lane], c.Y[i][lane], c.Gap[i][lane])
		}
	}
	return text
}

func TestAssemblyFindsTheContactsOfGo(t *testing.T) {
	if !useSIMD {
		t.Skip("this processor has no AVX2")
	}
	tolerances := Tolerances{Margin: 0.2, Slop: 0.05, FaceBias: 0.005, Aligned: 0.9}
	compareFilled(t, func(_ *BoxBlock, env *Tolerances) { *env = tolerances }, func(b *BoxBlock, lane int) string {
		if b.Points.Kept[lane] == 0 {
			return fmt.Sprint(b.Gap[lane])
		}
		return fmt.Sprint(b.Normal.At(lane), b.Feature[lane], b.Points.describe(lane))
	}, CollideBoxes)
	compareFilled(t, func(b *TriangleBlock, env *Probe) { env.Tolerances, b.Sharp = tolerances, Ints{1, 0, 7} }, func(b *TriangleBlock, lane int) string {
		text := fmt.Sprint(b.Gap[lane], b.Normal.At(lane), b.Near.Set, b.Settled.Set, b.Firm.Set)
		if b.Near.Set>>lane&1 != 0 {
			text += fmt.Sprint(b.Facing.At(lane), b.Points.describe(lane))
		}
		return text
	}, SiftTriangles, ClipTriangles)
	compareFilled(t, func(_ *EdgeBlock, env *Ridges) {
		env.Edges = make([]Edge, Width+1)
		scramble(rand.New(rand.NewPCG(1, 0)), reflect.ValueOf(env.Edges), "", 0)
	}, func(b *EdgeBlock, lane int) string { return fmt.Sprint(b.Best[lane], b.Ridge[lane]) }, CrossEdges)
	compareFilled(t, func(b *PartBlock, _ *PartFrame) { b.Near, b.Used = [Width]Bits{}, Floats{1, 1, 1, 1, 1} }, func(b *PartBlock, _ int) string {
		return fmt.Sprint(b.Near, b.Gap, b.AInB, b.BInA)
	}, PlaceParts, func(blocks []PartBlock, _ *PartFrame) { SiftParts(blocks, &blocks[0]) })
}

func TestAssemblyGivesTheBitsOfGo(t *testing.T) {
	if !useSIMD {
		t.Skip("this processor has no AVX2")
	}
	compare(t, BeginBodies, Accelerate, Advance, EndBodies)
	compare(t, SpendSlack)
	compare(t, SurveyManifolds)
	compare(t, PreparePoints, WarmPoints, SolvePoints, RelaxPoints, StorePoints)
	compare(t, PrepareFaces, WarmFaces, SolveFaces, RelaxFaces, StoreFaces)
	compare(t, PrepareRollers, WarmRollers, RelaxRollers, RelaxBelts, StoreRollers)
	compare(t, PreparePivots, WarmPivots, SolvePivots, TurnPivots, MendPivots, RelaxPivots, StorePivots)
	compare(t, TurnJoints, MendJoints)
	compare(t, PrepareHinges, WarmHinges, SolveHinges, RelaxHinges, StoreHinges)
	compare(t, PrepareBalls, WarmBalls, SolveBalls, RelaxBalls, StoreBalls)
	compare(t, PrepareRails, WarmRails, SolveRails, RelaxRails, StoreRails)
	compare(t, PrepareTargets, WarmTargets, SolveTargets, TurnTargets, MendTargets, RelaxTargets, StoreTargets)
	compare(t, PrepareSixAxes, WarmSixAxes, SolveSixAxes, TurnSixAxes, MendSixAxes, RelaxSixAxes, StoreSixAxes)
}
