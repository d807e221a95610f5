package ui_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/text"
)

const control, shift = input.KeyLeftControl, input.KeyRightShift

// marked returns the text with its selection in brackets.
func marked(f *ui.TextField) string {
	s := f.Value()
	start, end := f.Selection()
	return s[:start] + "[" + s[start:end] + "]" + s[end:]
}

func TestEditingKeys(t *testing.T) {
	g := newRig(t)
	var changed, submitted string
	f := ui.NewTextField(ui.TextFieldOptions{OnChange: func(s string) { changed = s }, OnSubmit: func(s string) { submitted = s }})
	g.show(f)
	g.write("one two e\u0301\U0001f1ec\U0001f1e7")
	for _, s := range []struct {
		keys []input.Button
		want string
	}{
		{[]input.Button{input.KeyBackspace}, "one two e\u0301[]"},
		{[]input.Button{input.KeyLeft}, "one two []e\u0301"},
		{[]input.Button{input.KeyDelete}, "one two []"},
		{[]input.Button{control, input.KeyLeft}, "one []two "},
		{[]input.Button{control, shift, input.KeyRight}, "one [two] "},
		{[]input.Button{control, input.KeyX}, "one [] "},
		{[]input.Button{input.KeyHome}, "[]one  "},
		{[]input.Button{input.KeyBackspace}, "[]one  "},
		{[]input.Button{control, input.KeyV}, "two[]one  "},
		{[]input.Button{shift, input.KeyEnd}, "two[one  ]"},
		{[]input.Button{input.KeyLeft}, "two[]one  "},
		{[]input.Button{control, input.KeyRightAlt, input.KeyA}, "two[]one  "},
		{[]input.Button{control, input.KeyBackspace}, "[]one  "},
		{[]input.Button{control, input.KeyA}, "[one  ]"},
	} {
		g.tap(s.keys...)
		assert.Equal(t, s.want, marked(f), s.keys)
	}
	g.queue.Press(input.KeySpace)
	g.write(" abcd")
	g.release(input.KeySpace)
	for range 3 {
		g.press(input.KeyBackspace)
	}
	g.tap(input.KeyW)
	g.tap(input.KeyEnter)
	assert.Equal(t, []string{" a", " a"}, []string{changed, submitted})
	assert.Empty(t, g.world)
}

func TestPasteIsCleanedAndCut(t *testing.T) {
	g, clipboard := newRig(t), "\ufeffa\r\nb\t\x00\xffe\u0301fgh\n"
	g.Root = ui.New(ui.Options{Clipboard: func() string { return clipboard }, SetClipboard: func(s string) { clipboard = s }})
	f := ui.NewTextField(ui.TextFieldOptions{Value: "<>", MaxLength: 7})
	g.show(f)
	f.Select(1, 1)
	g.tap(control, input.KeyV)
	g.write("x")
	assert.Equal(t, "<a b e\u0301[]>", marked(f))
	f.Select(-3, 7)
	g.tap(control, input.KeyC)
	assert.Equal(t, "<a b ", clipboard)

	f = ui.NewTextField(ui.TextFieldOptions{Value: strings.Repeat("é", 1<<20)})
	assert.Equal(t, strings.Repeat("é", 1024), f.Value())
}

func TestMouseSelects(t *testing.T) {
	g := newRig(t)
	f := ui.NewTextField(ui.TextFieldOptions{Value: "one two three"})
	g.show(f)
	after := func(s string) math32.Vector2 {
		return math32.Vec2(f.Rect().Min.X+9+text.Measure(s, text.Style{Size: 18}).X, f.Rect().Center().Y)
	}
	g.moveTo(after("on"))
	g.press(input.MouseLeft)
	g.moveTo(after("one two t"))
	g.release(input.MouseLeft)
	assert.Equal(t, "on[e two t]hree", marked(f))
	for _, want := range []string{"one t[]wo three", "one [two] three", "[one two three]"} {
		g.clickAt(after("one t"))
		assert.Equal(t, want, marked(f))
	}

	f.SetValue(strings.Repeat("x", 200))
	g.clickAt(math32.Vec2(f.Rect().Max.X-9, f.Rect().Center().Y))
	start, _ := f.Selection()
	assert.Equal(t, 200, start, "the end has scrolled into view")
}

func TestFieldOnAToolbarLetsGoOfTheKeyboard(t *testing.T) {
	g := newRig(t)
	f := ui.NewTextField(ui.TextFieldOptions{Placeholder: "Say"})
	g.Push(f, ui.ScreenOptions{Kind: ui.Toolbar})
	for _, leave := range []func(){
		func() { g.tap(input.KeyEnter) }, func() { g.tap(input.KeyEscape) }, func() { g.clickAt(math32.Vec2(5, 5)) },
	} {
		f.SetValue("")
		g.write("no")
		g.click("Say")
		g.write("yes")
		leave()
		g.write("no")
		assert.Equal(t, "yes", f.Value())
	}
	f.Focus()
	g.show(ui.Styled(g.button("menu"), ui.Style{Anchor: ui.Top}))
	g.focusIs("menu")
	g.click("Say")
	assert.True(t, f.Focused(), "a toolbar under a menu can still be typed in")
}

func TestKeyThatOpensAFieldDoesNotTypeInIt(t *testing.T) {
	g := newRig(t)
	f := ui.NewTextField(ui.TextFieldOptions{})
	g.show(ui.NewButton("Rename", func() { g.show(f) }))
	for range 3 {
		g.queue.Press(input.KeySpace)
		g.write(" ")
	}
	g.release(input.KeySpace)
	g.write("a")
	assert.Equal(t, "a", f.Value())
}
