package material_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32/opt"
)

// fixture is testdata/water.glsl in the first stored format. It is never regenerated.
func fixture(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/water.v1.shader")
	require.NoError(t, err)
	return data
}

func TestVersion1LoadsWithNoCompiler(t *testing.T) {
	t.Setenv("PATH", "")
	s, err := material.ParseShader(fixture(t))
	require.NoError(t, err)
	assert.Equal(t, []string{"0.0 Water x1 vertex|fragment", "0.1 bumps x1 vertex|fragment"}, describe(s.Bindings(0)))
	assert.Equal(t, material.State{Blend: material.BlendAlpha, Cull: material.CullNone}, s.Program("").State)
	v := material.NewValues(s)
	assert.Equal(t, []float32{0.1, 0.4, 0.8, 2, 0, 0, 0.25, 0, 0, 0, 0.25, 0}, floats(v.Bytes(0, 0))[:12])
	assert.True(t, get[bool](t, v, "foam"))
	speed, err := s.Parameter("speed")
	require.NoError(t, err)
	assert.Equal(t, opt.Of(0.0), speed.Hint.Min)
}

func TestStoringKeepsEveryVariantAndTheHostsVersion(t *testing.T) {
	s := compile(t, newHost(), "#ifdef SHADOW\n#pragma depth off\n#endif\nuniform U{float a;};\n#pragma stage fragment\nvoid main(){}")
	data, err := s.MarshalBinary()
	require.NoError(t, err)
	loaded, err := material.ParseShader(data)
	require.NoError(t, err)
	assert.Equal(t, s.Programs(), loaded.Programs())
	assert.Equal(t, []any{"a.glsl", s.Digest(), 3, 2}, []any{loaded.Name(), loaded.Digest(), loaded.HostVersion(), loaded.MaterialSet()})
	again, err := loaded.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, data, again)

	for want, change := range map[string]func(*material.Host){
		"": func(h *material.Host) { h.Version++ },
		"compiled for interface version 3, but the renderer has 2": func(h *material.Host) { h.Version-- },
		`does not supply "Instances"`:                              func(h *material.Host) { h.Sets[0].Supplies = h.Sets[0].Supplies[:1] },
		"the renderer supplies one storage buffer":                 func(h *material.Host) { h.Sets[0].Supplies[0].Kind = h.Sets[0].Supplies[1].Kind },
		`does not fill the push constant block "Draw"`:             func(h *material.Host) { h.PushConstants = nil },
		"parameters in set 2, but the renderer has them in set 0":  func(h *material.Host) { h.Sets = nil },
		"mark exactly one": func(h *material.Host) { h.Sets[0].Material = true },
	} {
		host := newHost()
		if change(host); want == "" {
			assert.NoError(t, host.Check(loaded))
		} else {
			assert.ErrorContains(t, host.Check(loaded), want)
		}
	}
}

func TestDamagedStoredShaders(t *testing.T) {
	clean := fixture(t)
	for n := range len(clean) {
		_, err := material.ParseShader(clean[:n])
		require.Error(t, err)
	}
	newer := slices.Clone(clean)
	newer[8] = 200
	_, err := material.ParseShader(newer)
	require.ErrorContains(t, err, "format version 200")

	// With the checksum put right, the damage reaches the header, the SPIR-V and the layouts.
	random, loaded := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		data := slices.Clone(clean)
		end := len(data) - 4
		data[16+random.IntN(end-16)] += byte(1 + random.IntN(8))
		_, err := material.ParseShader(data)
		require.ErrorContains(t, err, "damaged")
		binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
		if s, err := material.ParseShader(data); err == nil {
			v := material.NewValues(s)
			for _, p := range s.Parameters() {
				_ = material.Set(v, p.Path, 1) // may not fit, but must not panic
			}
			loaded++
		}
	}
	assert.Greater(t, loaded, 100)
}

func TestPrecompiledSPIRV(t *testing.T) {
	glslc := func(stage, source string, flags ...string) material.SPIRVModule {
		args := slices.Concat(flags, []string{"-fshader-stage=" + stage, "-o", "-", "-"}) // -x counts only for the files after it
		return material.SPIRVModule{Code: run(t, []byte(source), "glslc", args...)}
	}
	vertex := glslc("vert", `#version 450
		layout(binding=0) uniform U { vec2 shift; bool on; }; layout(location=0) out vec2 v; void main() { v = on ? shift : -shift; }`, "-O")
	fragment := glslc("frag", `cbuffer U : register(b0) { float2 shift; bool on; };
		Texture2D albedo : register(t1); SamplerState smoothly : register(s2);
		float4 main(float2 uv : TEXCOORD0) : SV_Target { return albedo.Sample(smoothly, uv + shift); }`, "-x", "hlsl")
	for word := range slices.Chunk(vertex.Code, 4) {
		slices.Reverse(word)
	}
	build := func(modules ...material.SPIRVModule) (*material.Shader, error) {
		return material.NewShader(material.SPIRVOptions{Programs: []material.SPIRVProgram{{Modules: modules}}})
	}

	s, err := build(fragment, vertex)
	require.NoError(t, err)
	assert.Equal(t, []string{"0.0 U x1 vertex|fragment", "0.1 albedo x1 fragment", "0.2 smoothly x1 fragment"}, describe(s.Bindings(0)))
	assert.EqualValues(t, 0x07230203, s.Program("").Stages[0].Code[0])
	v := material.NewValues(s)
	require.NoError(t, v.SetTexture("smoothly", "linear"))
	require.NoError(t, material.Set(v, "on", true))
	assert.EqualValues(t, 1, v.Bytes(0, 0)[8])

	stripped, err := build(vertex)
	require.NoError(t, err)
	assert.NoError(t, material.Set(material.NewValues(stripped), "set0binding0._m0", [2]float32{1, 2}))

	_, err = build(vertex, vertex)
	assert.ErrorContains(t, err, "not [vertex vertex]")
	_, err = build(material.SPIRVModule{Code: vertex.Code, Entry: "mian"})
	assert.ErrorContains(t, err, `no entry point "mian"; did you mean "main"?`)
	_, err = build(material.SPIRVModule{Code: []byte("void main(){}")})
	assert.ErrorContains(t, err, "not SPIR-V")
}
