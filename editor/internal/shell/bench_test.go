package shell_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/editor/internal/shelltest"
	"github.com/ingot3d/ingot/engine/input"
)

// BenchmarkPanels is a whole frame of the editor but for its rendering: every panel, with a
// selection in the inspector and the hierarchy scrolled to the middle of its roots.
func BenchmarkPanels(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			names := make([]string, count)
			for i := range names {
				names[i] = "Crate " + strconv.Itoa(i)
			}
			e := open(b, shelltest.Options{}, names...)
			e.Doc.Select(e.Entity(names[count/2]))
			e.Frames(5)
			e.MoveTo(e.Row(names[count/2-1]))
			frames := func(b *testing.B) {
				for b.Loop() {
					e.Frames(1)
				}
			}
			b.Run("editing", frames)
			e.Keys(input.KeyF5)
			require.True(b, e.Doc.Playing())
			b.Run("playing", frames)
		})
	}
}
