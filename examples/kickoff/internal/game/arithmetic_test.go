package game

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/netplay/fmacheck"
)

func TestTheStepsGiveTheSameBitsOnArm64(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the game for another processor")
	}
	// These make only what is seen and heard.
	findings, err := fmacheck.Check(t.Context(), fmacheck.Options{Skip: regexp.MustCompile(`\.(makeSounds|mow|seatCrowd)\b`)}, ".")
	require.NoError(t, err)
	for _, f := range findings {
		assert.Fail(t, f.String(), "in %s", f.Function)
	}
}
