package fmacheck_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/netplay/fmacheck"
)

func TestCheckNamesEachLine(t *testing.T) {
	source, err := os.ReadFile("testdata/game/game.go")
	require.NoError(t, err)
	findings, err := fmacheck.Check(t.Context(), fmacheck.Options{}, "./testdata/game")
	require.NoError(t, err)
	left := findings
	for i, line := range strings.Split(string(source), "\n") {
		if _, want, marked := strings.Cut(line, "// want "); marked {
			require.NotEmpty(t, left, line)
			assert.Equal(t, i+1, left[0].Line, left[0])
			assert.Regexp(t, `game\.go:\d+: .+ `+want, left[0].String())
			left = left[1:]
		}
	}
	assert.Empty(t, left)
	assert.Regexp(t, `/game\.\(\*Ship\)\.OnFixedUpdate$`, findings[0].Function)

	fewer, err := fmacheck.Check(t.Context(), fmacheck.Options{Dir: "testdata/game", Skip: regexp.MustCompile(`\.OnUpdate`)})
	require.NoError(t, err)
	assert.Equal(t, append(findings[:1:1], findings[2:]...), fewer)
}

func TestCheckFailsWhereItCannotCheck(t *testing.T) {
	_, err := fmacheck.Check(t.Context(), fmacheck.Options{}, "./testdata/missing")
	assert.ErrorContains(t, err, "do not build for arm64")
	_, err = fmacheck.Check(t.Context(), fmacheck.Options{}, "./testdata/...")
	assert.ErrorContains(t, err, "nothing was checked")
	_, err = fmacheck.Check(t.Context(), fmacheck.Options{Arch: "mips"})
	assert.ErrorContains(t, err, "give arm64 or amd64")
}
