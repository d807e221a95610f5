//go:build cgo && linux

package window

import (
	"errors"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/internal/need"
)

// The numbers are X's codes for the places of keys. The layout changes while the game runs.
func TestAFieldsShortcutsFollowTheRealLayout(t *testing.T) {
	g := newDesk(t).play()
	g.do("key 50") // so that the server has switched to xdotool's keyboard, which resets the layout
	field := ui.NewTextField(ui.TextFieldOptions{})
	g.engine.UI().Push(field, ui.ScreenOptions{})
	for _, c := range []struct{ layout, a, c, v string }{
		{"fr", "24", "54", "55"},
		{"us(dvorak)", "38", "31", "60"},
		{"ru", "38", "54", "55"},
	} {
		if out, err := exec.Command("setxkbmap", c.layout).CombinedOutput(); errors.Is(err, exec.ErrNotFound) {
			need.NoError(t, err)
		} else {
			require.NoError(t, err, "%s", out)
		}
		field.SetValue(c.layout)
		g.Do("keydown", "37", "key", c.a, c.c, c.v, c.v, "keyup", "37")
		g.until(c.layout+" pasted twice", func() bool { return field.Value() == c.layout+c.layout })
		assert.Equal(t, c.layout, g.engine.Window().Clipboard())
	}
}
