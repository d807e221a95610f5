package ui_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
)

func TestAFieldsShortcutsGoByTheLetter(t *testing.T) {
	type labels = map[input.Button]string
	for name, c := range map[string]struct {
		labels     labels
		a, c, x, v input.Button
		idle       input.Button // has the place of one of those on a US keyboard
	}{
		"AZERTY": {labels{input.KeyQ: "A", input.KeyA: "Q"}, input.KeyQ, input.KeyC, input.KeyX, input.KeyV, input.KeyA},
		"Dvorak": {
			labels{input.KeyI: "C", input.KeyB: "X", input.KeyPeriod: "V", input.KeyX: "Q", input.KeyC: "J", input.KeyV: "K"},
			input.KeyA, input.KeyI, input.KeyB, input.KeyPeriod, input.KeyX,
		},
		"BÉPO": {
			labels{input.KeyH: "C", input.KeyC: "X", input.KeyU: "V", input.KeyX: "Y", input.KeyV: "."},
			input.KeyA, input.KeyH, input.KeyC, input.KeyU, input.KeyV,
		},
		"Russian": {
			labels{input.KeyA: "Ф", input.KeyC: "С", input.KeyX: "Ч", input.KeyV: "М"},
			input.KeyA, input.KeyC, input.KeyX, input.KeyV, input.KeyB,
		},
	} {
		g := newRig(t)
		g.Root = ui.New(ui.Options{ButtonLabel: func(b input.Button) string { return cmp.Or(c.labels[b], b.Label()) }})
		f := ui.NewTextField(ui.TextFieldOptions{Value: "one"})
		g.show(f)
		after := func(key input.Button) string {
			g.tap(control, key)
			return marked(f)
		}
		assert.Equal(t, []string{"[one]", "[]", "one[]"}, []string{after(c.a), after(c.x), after(c.v)}, name)
		f.Select(1, 3)
		assert.Equal(t, []string{"o[ne]", "o[ne]", "[one]", "ne[]"}, []string{after(c.idle), after(c.c), after(c.a), after(c.v)}, name)
	}
}

func TestAFieldUndoesAndRedoesByTheLetter(t *testing.T) {
	german := map[input.Button]string{input.KeyY: "Z", input.KeyZ: "Y"}
	const z, y = input.KeyY, input.KeyZ
	g, changed := newRig(t), ""
	g.Root = ui.New(ui.Options{ButtonLabel: func(b input.Button) string { return cmp.Or(german[b], b.Label()) }})
	f := ui.NewTextField(ui.TextFieldOptions{Value: "one", OnChange: func(s string) { changed = s }})
	g.show(f)
	after := func(keys ...input.Button) string {
		g.tap(append([]input.Button{control}, keys...)...)
		assert.Equal(t, f.Value(), changed)
		return marked(f)
	}
	g.write(" two")
	after(input.KeyA)
	after(input.KeyX)
	assert.Equal(t, []string{"[one two]", "one[]", "one[]", "[one two]", "[]"}, []string{after(z), after(z), after(z), after(y), after(shift, z)})
	after(z)
	g.write("x")
	assert.Equal(t, "x[]", after(y), "an edit leaves nothing to redo")
	f.SetValue("set")
	g.tap(control, z)
	assert.Equal(t, "set", f.Value())
}
