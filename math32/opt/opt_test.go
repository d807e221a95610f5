package opt_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32/opt"
)

func Example() {
	var rubber opt.Value[float32]
	ice := opt.Float(0)
	fmt.Println(rubber.Or(0.6), ice.Or(0.6))
	// Output: 0.6 0
}

func TestZeroDiffersFromUnset(t *testing.T) {
	value, set := opt.Value[int]{}.Get()
	assert.Zero(t, value)
	assert.False(t, set)
	value, set = opt.Of(0).Get()
	assert.Zero(t, value)
	assert.True(t, set)
	assert.NotEqual(t, opt.Value[int]{}, opt.Of(0))
}

func TestJSONRoundTrip(t *testing.T) {
	type surface struct {
		Unset, Zero, Set opt.Value[float32]
		Omitted, Kept    opt.Value[bool] `json:",omitzero"`
	}
	want := surface{Zero: opt.Float(0), Set: opt.Float(0.5), Kept: opt.Of(false)}
	text, err := json.Marshal(want)
	require.NoError(t, err)
	assert.JSONEq(t, `{"Unset": null, "Zero": 0, "Set": 0.5, "Kept": false}`, string(text))

	got := surface{Unset: opt.Float(9)}
	require.NoError(t, json.Unmarshal(text, &got))
	assert.Equal(t, want, got)
}

func TestBadJSONChangesNothing(t *testing.T) {
	value := opt.Float(2)
	require.Error(t, json.Unmarshal([]byte(`"two"`), &value))
	assert.Equal(t, opt.Float(2), value)
}

func TestGobRoundTrip(t *testing.T) {
	type surface struct{ Unset, Zero, Set opt.Value[float32] }
	want := surface{Zero: opt.Float(0), Set: opt.Float(1.0 / 3)}
	var wire bytes.Buffer
	require.NoError(t, gob.NewEncoder(&wire).Encode(want))
	var got surface
	require.NoError(t, gob.NewDecoder(&wire).Decode(&got))
	assert.Equal(t, want, got)
	assert.Error(t, gob.NewEncoder(&wire).Encode(opt.Of(math.Inf(1))))
}

func TestPrinting(t *testing.T) {
	assert.Equal(t, "[unset 0 0.5]", fmt.Sprint([]opt.Value[float32]{{}, opt.Float(0), opt.Float(0.5)}))
}
