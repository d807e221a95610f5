package material_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
)

func TestARuntimeArrayTakesALength(t *testing.T) {
	s := declaring(t, "layout(std430) buffer B { uint count; vec2 pts[]; }; uniform U { float gain; };")
	v := material.NewValues(s)
	gain, err := material.Find[float32](v, "gain")
	require.NoError(t, err)
	gain.Set(5)
	require.NoError(t, material.Set(v, "count", 9))
	assert.ErrorContains(t, material.Set(v, "pts[0]", math32.Vec2(1, 2)), "SetLength")
	assert.ErrorContains(t, v.SetLength("count", 1), "fixed")
	assert.ErrorContains(t, v.SetLength("pts", -1), "cannot have")
	assert.ErrorContains(t, v.SetLength("pts", 1<<30), "256 MiB")

	require.NoError(t, v.SetLength("pts", 100))
	require.NoError(t, material.Set(v, "pts[3]", math32.Vec2(1, 2)))
	require.NoError(t, v.SetLength("B.pts", 4))
	assert.Len(t, v.Bytes(0, 0), 8+4*8)

	var f material.File
	require.NoError(t, f.Capture(v, nil))
	_, saved, err := applied(s, string(f.Marshal()))
	require.NoError(t, err)
	_, typed, err := applied(s, `{"version": 1, "values": {"count": 9, "gain": 5, "pts": [null, null, null, [1, 2]]}}`)
	require.NoError(t, err)
	v.SetShader(declaring(t, "uniform U { float gain; }; layout(std140) buffer B { vec4 more; uint count; vec2 pts[]; };"))
	for _, got := range []*material.Values{saved, typed, v} {
		assert.Equal(t, 4, got.Length("pts"))
		assert.Equal(t, math32.Vec2(1, 2), valueAt[math32.Vector2](t, got, "pts[3]"))
		assert.Equal(t, uint32(9), valueAt[uint32](t, got, "count"))
		assert.Equal(t, float32(5), valueAt[float32](t, got, "gain"))
	}
}
