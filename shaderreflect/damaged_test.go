package shaderreflect_test

import (
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/shaderreflect"
)

func TestLyingModules(t *testing.T) {
	float, integer := []uint32{22, 2, 32}, []uint32{21, 3, 32, 0}
	deep, pointers := [][]uint32{float}, [][]uint32{float}
	for id := uint32(3); id < 300; id++ {
		deep, pointers = append(deep, []uint32{30, id, id - 1}), append(pointers, []uint32{32, id, 5349, id - 1})
	}
	var group [][]uint32
	targets := []uint32{74, 2}
	for range 5000 {
		group, targets = append(group, []uint32{71, 2, 0}), append(targets, 3)
	}
	for want, code := range map[string][]byte{
		"not SPIR-V":               []byte("#version 460\nvoid main(){}"),
		"cut short":                assemble(9)[:22],
		"id bound 4294967295":      assemble(1<<32 - 1),
		"outside the module's":     assemble(2, float),
		"declared twice":           assemble(9, float, float),
		"contains itself":          assemble(9, []uint32{30, 2, 2}),
		"used before":              assemble(9, []uint32{30, 2, 3}, []uint32{30, 3, 2}),
		"nested more than 255":     assemble(400, deep...),
		"takes 4294967296 bytes":   assemble(9, float, integer, []uint32{43, 3, 4, 1 << 30}, []uint32{28, 5, 2, 4}),
		"size 4294967295 is over":  assemble(9, float, integer, []uint32{43, 3, 4, 1<<32 - 1}, []uint32{28, 5, 2, 4}),
		"not an integer constant":  assemble(9, float, []uint32{28, 5, 2, 2}),
		"vector or matrix of 9999": assemble(9, float, []uint32{23, 3, 2, 9999}),
		"never declared":           assemble(9, []uint32{39, 2, 5349}),
		"has no function":          assemble(9, []uint32{15, 0, 5, 'm'}),
		"size -1 is negative":      assemble(9, float, []uint32{21, 3, 32, 1}, []uint32{43, 3, 4, 1<<32 - 1}, []uint32{28, 5, 2, 4}),
		"type 7 is used before":    assemble(9, []uint32{30, 2, 7}),
		"no struct between":        assemble(9, []uint32{39, 2, 5349}, []uint32{29, 3, 2}, []uint32{32, 2, 5349, 3}),
		"type 258 is nested":       assemble(400, pointers...),
		"in a cycle":               assemble(9, []uint32{54, 0, 2, 0, 0}, []uint32{57, 0, 3, 2}, []uint32{56}),
		"called but missing":       assemble(9, []uint32{54, 0, 2, 0, 0}, []uint32{57, 0, 3, 4}, []uint32{56}),
		"inside another":           assemble(9, []uint32{54, 0, 2, 0, 0}),
		"variable 4 is declared":   assemble(9, float, []uint32{32, 3, 1, 2}, []uint32{59, 3, 4, 1}, []uint32{59, 3, 4, 1}),
		"size 2147483648 is over":  assemble(9, []uint32{15, 5, 1, 'm'}, []uint32{16, 1, 17, 1 << 31, 1, 1}),
		"far more often":           assemble(9, append(group, targets)...),
	} {
		_, err := shaderreflect.Parse(code)
		assert.ErrorContains(t, err, want)
	}
}

func TestAFalseBoundCostsNoMemory(t *testing.T) {
	code := assemble(4_000_000, []uint32{22, 3_999_999, 32})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := shaderreflect.Parse(code)
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(64<<10))
}

func TestEveryTruncationIsAnError(t *testing.T) {
	code := compile(t, "vert", "layout(location=0) in vec4 p; uniform U{mat4 m;}; vec4 f(){ return m*p; } void main(){ gl_Position = f(); }")
	for n := range len(code) {
		_, err := shaderreflect.Parse(code[:n])
		require.Error(t, err, "%d of %d bytes", n, len(code))
	}
}

// usable fails if a module that was accepted cannot be walked.
func usable(t *testing.T, m *shaderreflect.Module) {
	for _, r := range append(m.Resources, m.PushConstants...) {
		require.GreaterOrEqual(t, r.Type.Size, 0)
		require.NotEmpty(t, r.Type.String())
		for _, member := range r.Type.Base().Members {
			require.NotEmpty(t, member.Type.Base().Scalar().String())
		}
	}
	for _, e := range m.EntryPoints {
		for _, v := range append(e.Inputs, e.Outputs...) {
			require.NotEmpty(t, v.Type.String(), v.IsBuiltIn())
		}
	}
}

func TestRandomDamageNeverPanics(t *testing.T) {
	clean, random := everyKindModule(t), rand.New(rand.NewPCG(1, 2))
	refused := 0
	for range 20000 {
		code := slices.Clone(clean)
		for range 1 + random.IntN(4) {
			binary.LittleEndian.PutUint32(code[4*random.IntN(len(code)/4):], random.Uint32()>>random.IntN(32))
		}
		if m, err := shaderreflect.Parse(code); err != nil {
			refused++
		} else {
			usable(t, m)
		}
	}
	assert.InDelta(t, 10000, refused, 9000, "the damage should reach both outcomes")
}

func FuzzParse(f *testing.F) {
	f.Add(everyKindModule(f))
	f.Add(compile(f, "comp", computedLengths+"void main(){}"))
	f.Add(compile(f, "comp", linkedList+"void main(){}"))
	f.Fuzz(func(t *testing.T, code []byte) {
		if m, err := shaderreflect.Parse(code); err == nil {
			usable(t, m)
		}
	})
}
