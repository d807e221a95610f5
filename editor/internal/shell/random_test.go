package shell_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/editor/internal/shell"
	"github.com/ingot3d/ingot/editor/internal/shelltest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

func TestRandomClicksAndKeysNeverPanic(t *testing.T) {
	chords := [][]input.Button{
		{input.KeyEscape}, {input.KeyEscape}, {input.KeyEnter}, {input.KeyDelete}, {input.KeyF2}, {input.KeyF5}, {input.KeyF6}, {input.KeyF7},
		{input.KeyK}, {input.KeyF}, {input.KeyE}, {input.KeyDown}, {input.KeyLeft}, {input.MouseRight}, {input.MouseLeft},
		{ctrl, input.KeyZ}, {ctrl, input.KeyY}, {ctrl, input.KeyD}, {ctrl, input.KeyX}, {ctrl, input.KeyV}, {ctrl, input.KeyF}, {ctrl, input.KeyS},
	}
	for seed := range uint64(3) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			// So deep that going up from it by chance does not leave the test's own folder.
			folder := filepath.Join(t.TempDir(), strings.Repeat("d/", 60))
			require.NoError(t, os.MkdirAll(folder, 0o777))
			e, r := shelltest.New(t, shelltest.Options{Shell: shell.Options{Assets: folder}}), rand.New(rand.NewPCG(seed, 1))
			somewhere := func() math32.Vector2 {
				if texts := e.Texts(); len(texts) > 0 && r.IntN(4) > 0 {
					return texts[len(texts)-1-r.IntN(1+r.IntN(len(texts)))].At // most often in the topmost window
				}
				return math32.Vec2(1280*r.Float32(), 800*r.Float32())
			}
			for step := 0; step < 300 && !e.Engine.Done(); step++ {
				switch r.IntN(8) {
				case 0, 1:
					e.Keys(chords[r.IntN(len(chords))]...)
				case 2:
					e.Drag(somewhere(), somewhere())
				case 3:
					e.Engine.Input().Type([]string{"%n", "7", "##", "a"}[r.IntN(4)])
					e.Scroll(somewhere(), r.IntN(5)-2)
				default:
					e.ClickAt(somewhere())
				}
				for _, entry := range e.TakeErrors() {
					require.NotContains(t, entry.Text, "panic", "step %d\n%s", step, entry.Detail)
				}
			}
		})
	}
}
