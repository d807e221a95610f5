package material_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
)

func TestSetShaderKeepsWhatWasSetByNameAndType(t *testing.T) {
	before := declaring(t, `struct L { float a; vec3 b; };
		uniform U { L lamps[2]; mat3 m; float retyped; float gone;
			float untouched; // @default(1)
			float pinned;    // @default(1)
		};
		uniform sampler2D skin;`)
	after := declaring(t, `struct L { vec3 b; int n; float a; };
		uniform sampler2D first; uniform sampler2D skin;
		uniform Renamed { int retyped; layout(row_major) mat3 m; L lamps[3];
			float untouched; // @default(2)
			float pinned;    // @default(2)
		};`)
	m := math32.Matrix3{1, 2, 3, 4, 5, 6, 7, 8, 9}
	v := material.NewValues(before)
	for _, err := range []error{material.Set(v, "m", m), material.Set(v, "retyped", 4), material.Set(v, "pinned", 1), v.SetTexture("skin", "x")} {
		require.NoError(t, err)
	}
	kept, err := material.Find[float32](v, "lamps[1].a")
	require.NoError(t, err)
	gone, err := material.Find[float32](v, "gone")
	require.NoError(t, err)
	kept.Set(7)
	saved, changes := v.Clone(), v.Changes()

	v.SetShader(after)
	assert.Greater(t, v.Changes(), changes)
	assert.Equal(t, m, valueAt[math32.Matrix3](t, v, "m"))
	assert.Zero(t, valueAt[int32](t, v, "retyped"))
	assert.Equal(t, []float32{7, 2, 1}, []float32{kept.Get(), valueAt[float32](t, v, "untouched"), valueAt[float32](t, v, "pinned")})
	skin, _ := v.Texture("skin")
	assert.Equal(t, "x", skin)

	changes = v.Changes()
	gone.Set(3)
	assert.Equal(t, changes, v.Changes())
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			kept.Set(8)
		}
	}))
	assert.Equal(t, float32(8), valueAt[float32](t, v, "lamps[1].a"))

	v.Restore(saved)
	assert.Same(t, before, v.Shader())
	assert.Equal(t, float32(7), kept.Get())
}

func TestRebaseGivesEachValueToWhoeverChangedIt(t *testing.T) {
	s := declaring(t, "uniform U { float mine, theirs, both, dropped; };")
	_, before, err := applied(s, `{"version": 1, "values": {"mine": 1, "theirs": 1, "both": 1, "dropped": 1}}`)
	require.NoError(t, err)
	_, after, err := applied(s, `{"version": 1, "values": {"mine": 1, "theirs": 2, "both": 2}}`)
	require.NoError(t, err)
	v := before.Clone()
	require.NoError(t, material.Set(v, "mine", 3))
	require.NoError(t, material.Set(v, "both", 3))
	v.Rebase(before, after)
	for path, want := range map[string]float32{"mine": 3, "theirs": 2, "both": 2, "dropped": 0} {
		assert.Equal(t, want, valueAt[float32](t, v, path), path)
	}
}
