package math32

import (
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHotMethodsInline(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", "./testdata/hot").CombinedOutput()
	require.NoError(t, err, "%s", listing)
	body := regexp.MustCompile(`hot\.Loop STEXT.*\n(\t.*\n)+`).Find(listing)
	require.NotEmpty(t, body)
	for _, call := range regexp.MustCompile(`\tCALL\t.*`).FindAll(body, -1) {
		assert.Contains(t, string(call), "runtime.morestack")
	}
}
