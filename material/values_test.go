package material_test

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
)

func floats(data []byte) []float32 {
	list := make([]float32, len(data)/4)
	for i := range list {
		list[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return list
}

func get[T material.Value](t *testing.T, v *material.Values, path string) T {
	t.Helper()
	x, err := material.Get[T](v, path)
	require.NoError(t, err)
	return x
}

func TestStd140FromGoValues(t *testing.T) {
	s := declaring(t, "uniform M{vec3 p,q,r; float s; float w[3];};")
	want := []float32{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 10, 11, 0, 0, 0, 12, 0, 0, 0, 13, 0, 0, 0}

	v := material.NewValues(s)
	require.NoError(t, material.Set(v, "p", math32.Vec3(1, 2, 3)))
	require.NoError(t, material.Set(v, "q", math32.Color{R: 4, G: 5, B: 6}))
	require.NoError(t, material.Set(v, "M.r", [3]float32{7, 8, 9}))
	require.NoError(t, material.Set(v, "s", 10))
	require.NoError(t, material.Set(v, "w", [3]float32{11, 0, 13}))
	require.NoError(t, material.Set(v, "w[1]", 12.0))
	assert.Equal(t, want, floats(v.Bytes(0, 0)))

	type block struct {
		Note    string `glsl:"-"`
		W       [3]float32
		P, Q, R math32.Vector3
		Scale   float32 `glsl:"s"`
	}
	whole, err := material.Find[block](v, "M")
	require.NoError(t, err)
	fresh := material.NewValues(s)
	into, err := material.Find[block](fresh, "M")
	require.NoError(t, err)
	into.Set(whole.Get())
	assert.Equal(t, want, floats(fresh.Bytes(0, 0)))
}

func TestMatricesFollowTheBlocksLayout(t *testing.T) {
	v := material.NewValues(declaring(t, `uniform U{mat3 columns; layout(row_major) mat2x3 rows;};
		layout(std430) buffer B{mat2 tight; float rest[];};`))
	require.NoError(t, material.Set(v, "columns", math32.Matrix3{1, 2, 3, 4, 5, 6, 7, 8, 9}))
	require.NoError(t, material.Set(v, "rows", [6]float32{1, 2, 3, 4, 5, 6}))
	require.NoError(t, material.Set(v, "tight", [4]float32{1, 2, 3, 4}))
	assert.Equal(t, []float32{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 1, 4, 0, 0, 2, 5, 0, 0, 3, 6, 0, 0}, floats(v.Bytes(0, 0)))
	assert.Equal(t, []float32{1, 2, 3, 4}, floats(v.Bytes(1, 0)))
	assert.Equal(t, [6]float32{1, 2, 3, 4, 5, 6}, get[[6]float32](t, v, "rows"))
}

const lit = `// Annotations such as @default(3) go beside a member. Ask me@example.com.
struct Light {
	vec3 color; // @default(vec3(1.0f, .5, 0)) @color
	bool on;    /* @default(true) */
};
uniform Params {
	// How bright. @default(2)
	// @range(0, 8) @brief ignored
	float gain;
	int low, high; // @default(-3)
	uint seed; uint mask; // @default(0xffu)
	Light lights[3];
	mat3 turn;    // @default(1)
	vec2 taps[2]; // @default(1, 2)
#ifdef OFF
	float gone;   // @default(nonsense)
#endif
	bvec2 flips;
} params;
uniform Other { float gain; double exact; };
uniform Layer { float depth; /* @default(4) */ } layers[2];
uniform sampler2D albedo;
uniform sampler2D bumps[2]; // @default(normal)`

func TestDefaultsAndHints(t *testing.T) {
	s := declaring(t, lit)
	v := material.NewValues(s)
	assert.EqualValues(t, 2, get[float32](t, v, "params.gain"))
	assert.Zero(t, get[float32](t, v, "Other.gain"))
	assert.Equal(t, []int32{-3, -3}, []int32{get[int32](t, v, "low"), get[int32](t, v, "high")})
	assert.Equal(t, []uint32{0, 255}, []uint32{get[uint32](t, v, "seed"), get[uint32](t, v, "mask")})
	assert.Equal(t, math32.Color{R: 1, G: 0.5}, get[math32.Color](t, v, "lights[2].color"))
	assert.True(t, get[bool](t, v, "lights[1].on"))
	assert.Equal(t, math32.Matrix3{1, 0, 0, 0, 1, 0, 0, 0, 1}, get[math32.Matrix3](t, v, "turn"))
	assert.Equal(t, math32.Vec2(1, 2), get[math32.Vector2](t, v, "taps[1]"))
	assert.Equal(t, []float32{4, 0, 0, 0}, floats(v.Bytes(2, 1)))

	hints := map[string]material.Hint{}
	for _, p := range s.Parameters() {
		hints[p.Path] = p.Hint
	}
	assert.Len(t, hints, 14)
	assert.EqualValues(t, 8, hints["Params.gain"].Max.Or(0))
	assert.Equal(t, []string{"white", "normal"}, []string{hints["albedo"].Texture, hints["bumps"].Texture})
	assert.True(t, hints["flips"].Bool)
	color, err := s.Parameter("lights[0].color")
	require.NoError(t, err)
	assert.True(t, color.Hint.Color)
}

func TestMistakesAreNamedAndChangeNothing(t *testing.T) {
	v := material.NewValues(declaring(t, lit))
	for want, err := range map[string]error{
		`a.glsl: no parameter "ligths" in set 0; did you mean "lights"?`:               material.Set(v, "ligths[0].on", true),
		`in "lights[1].colour", lights[1] has no member "colour"; did you mean "color`: material.Set(v, "lights[1].colour", 1),
		`lights has the elements 0 to 2`:                                               material.Set(v, "lights[3].on", true),
		`lights is followed by neither`:                                                material.Set(v, "lights[1", true),
		`seed is uint, not an array`:                                                   material.Set(v, "seed[0]", 1),
		`"gain" is in both Params and Other; write "Params.gain"`:                      material.Set(v, "gain", 1),
		`is vec3, which a Go math32.Vector4 does not fit; use math32.Vector3 or`:       material.Set(v, "lights[0].color", math32.Vector4{}),
		`"low" is int, which a Go float32 does not fit; use int32`:                     material.Set(v, "low", float32(1)),
		`"low" is int, which cannot take the float64 1.5`:                              material.Set(v, "low", 1.5),
		`"seed" is uint, which cannot take the int -1`:                                 material.Set(v, "seed", -1),
		`"seed" is uint, which a Go bool does not fit`:                                 material.Set(v, "seed", true),
		`"flips" is bvec2, which a Go [2]uint32 does not fit; use [2]bool`:             material.Set(v, "flips", [2]uint32{}),
		`"albedo" is sampler2D; use SetTexture`:                                        material.Set(v, "albedo", 1),
		`"seed" is uint, a member of the block Params; use Set`:                        v.SetTexture("seed", 1),
		`name one element, such as "bumps[0]"`:                                         v.SetTexture("bumps", 1),
		`"Other" is a block, not a texture`:                                            v.SetTexture("Other", 1),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.EqualValues(t, 1, v.Changes())
}

func TestChangesAndClones(t *testing.T) {
	v := material.NewValues(declaring(t, lit))
	texture := new(int)
	for range 2 {
		require.NoError(t, material.Set(v, "exact", 0.1))
		require.NoError(t, material.Set(v, "flips", [2]bool{false, true}))
		require.NoError(t, v.SetTexture("bumps[1]", texture))
		assert.Equal(t, []uint64{4, 2}, []uint64{v.Changes(), v.ReferenceChanges()})
	}
	assert.Same(t, texture, v.Reference(4, 1))
	assert.Nil(t, v.Reference(4, 0))
	assert.Nil(t, v.Reference(4, 2))
	assert.Empty(t, v.Bytes(9, 0))

	clone := v.Clone()
	require.NoError(t, material.Set(clone, "exact", 7))
	require.NoError(t, clone.SetTexture("bumps[1]", nil))
	require.NoError(t, clone.SetBuffer("Other", []byte{1}))
	require.NoError(t, clone.SetBuffer("Other", []byte{2}), "a reference need not be comparable")
	kept, err := v.Texture("bumps[1]")
	require.NoError(t, err)
	assert.Same(t, texture, kept)
	assert.Equal(t, []float64{0.1, 7}, []float64{get[float64](t, v, "exact"), get[float64](t, clone, "exact")})
	assert.Equal(t, [2]bool{false, true}, get[[2]bool](t, clone, "flips"))
}

func TestRestoreUndoesWritesAndCountsAsAChange(t *testing.T) {
	v := material.NewValues(declaring(t, lit))
	saved := v.Clone()
	v.Restore(saved)
	assert.EqualValues(t, 1, v.Changes())

	require.NoError(t, material.Set(v, "exact", 7))
	require.NoError(t, v.SetTexture("bumps[1]", new(int)))
	changes, references := v.Changes(), v.ReferenceChanges()
	v.Restore(saved)
	assert.Equal(t, get[float64](t, saved, "exact"), get[float64](t, v, "exact"))
	assert.Nil(t, v.Reference(4, 1))
	assert.Greater(t, v.Changes(), changes)
	assert.Greater(t, v.ReferenceChanges(), references)
}

func TestHandlesAllocateNothing(t *testing.T) {
	type light struct {
		Color math32.Color
		On    bool
	}
	v := material.NewValues(declaring(t, lit))
	turn, err := material.Find[math32.Matrix3](v, "turn")
	require.NoError(t, err)
	lights, err := material.Find[[3]light](v, "lights")
	require.NoError(t, err)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			turn.Set(math32.Matrix3{turn.Get()[0] + 1})
			lights.Set([3]light{2: {On: true}})
		}
	}))
	assert.EqualValues(t, 31, turn.Get()[0])
	assert.Equal(t, []bool{false, true}, []bool{get[bool](t, v, "lights[1].on"), get[bool](t, v, "lights[2].on")})
}

func TestAHostFillsAndMirrorsItsOwnSets(t *testing.T) {
	s := compile(t, newHost(), "#pragma stage fragment\nvoid main(){}")
	frame := material.NewSetValues(s, 0)
	require.NoError(t, material.Set(frame, "frame.time", 3))
	assert.EqualValues(t, 3, floats(frame.Bytes(0, 0))[19])
	assert.Empty(t, material.NewSetValues(s, 7).Bindings())

	type instance struct {
		Rows [12]float32
		Tint math32.Color
		ID   uint32
	}
	assert.NoError(t, material.CheckMirror[instance](s, "Instances.items"))
	assert.NoError(t, material.CheckMirror[struct{ First uint32 }](s, "Draw"))
	for want, err := range map[string]error{
		"items.id is at offset 60 in the shader and 48 in Go": material.CheckMirror[struct {
			Rows [3]math32.Vector4
			ID   uint32
			Tint math32.Color
		}](s, "items"),
		"it has 68 bytes, and the shader 64": material.CheckMirror[struct {
			Rows  [3]math32.Vector4
			Tint  math32.Color
			ID, _ uint32
		}](s, "items"),
		"no field for items.tint":                 material.CheckMirror[struct{ Rows [12]float32 }](s, "items"),
		`no member for the field Frist of`:        material.CheckMirror[struct{ Frist uint32 }](s, "Draw"),
		`"Draw.first" is uint, which a Go int32 `: material.CheckMirror[struct{ First int32 }](s, "Draw"),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkSetByHandle(b *testing.B) {
	color, err := material.Find[math32.Color](material.NewValues(declaring(b, lit)), "lights[2].color")
	require.NoError(b, err)
	b.ReportAllocs()
	for x := float32(0); b.Loop(); x = 1 - x {
		color.Set(math32.Color{R: x})
	}
}
