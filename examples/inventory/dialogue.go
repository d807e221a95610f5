package main

import (
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/examples/inventory/internal/art"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

const lettersPerSecond = 50

// dialogue shows the ferryman's lines in turn, letter by letter.
type dialogue struct {
	panel  *ui.Box
	words  *ui.Label
	markup text.Markup
	fail   func(error)

	lines []string
	line  int
	shown float32 // letters of it
}

func newDialogue(fail func(error)) *dialogue {
	d := &dialogue{words: ui.NewLabel(""), fail: fail, markup: text.Markup{
		Images: map[string]text.Image{"coin": {Pixels: art.Icon("coin")}},
		Colors: map[string]math32.Color4{"gold": art.Color('y'), "place": art.Color('b'), "danger": art.Color('r')},
	}}
	speech := tight(ui.NewColumn(heading("Osric the ferryman"), d.words))
	d.panel = ui.NewPanel(ui.NewRow(
		portrait("ferryman"),
		ui.Styled(ui.NewColumn(speech), ui.Style{Grow: 1, Margin: render.Insets{Left: 3}}),
		ui.Styled(ui.NewButton("Next", d.next), ui.Style{Width: 40, Anchor: ui.Bottom}),
	))
	return d
}

func (d *dialogue) say(lines []string) {
	d.lines = lines
	d.begin(0)
}

func (d *dialogue) begin(line int) {
	spans, err := d.markup.Parse(d.lines[line])
	if err != nil {
		d.fail(err)
	}
	d.line, d.shown = line, 0
	d.words.SetSpans(spans...)
	d.words.SetReveal(0)
}

func (d *dialogue) finished() bool { return int(d.shown) >= d.words.Graphemes() }

// next shows the rest of the line, or if it is all there begins the next.
func (d *dialogue) next() {
	if d.finished() {
		d.begin((d.line + 1) % len(d.lines))
	} else {
		d.shown = float32(d.words.Graphemes())
	}
}

func (d *dialogue) advance(seconds float32) {
	if !d.finished() {
		d.shown += lettersPerSecond * seconds
	}
	d.words.SetReveal(int(d.shown))
}
