package shelltest

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Text is a run of characters on the screen.
type Text struct {
	Text string
	At   math32.Vector2 // its middle, in pixels of the window
}

type glyph struct {
	char           rune
	offset         math32.Vector2 // of its quad from the pen
	advance, space float32
}

// glyphs returns what each corner of the atlas stands for.
func glyphs() map[math32.Vector2]glyph {
	known := map[math32.Vector2]glyph{}
	fonts := imgui.CurrentIO().Fonts().CData.Fonts
	for _, font := range unsafe.Slice(fonts.Data, fonts.Size) {
		if font.LastBaked == nil {
			continue
		}
		baked := &imgui.FontBaked{CData: font.LastBaked}
		all := unsafe.Slice(font.LastBaked.Glyphs.Data, font.LastBaked.Glyphs.Size)
		var space float32
		if baked.IsGlyphLoaded(' ') {
			space = baked.CharAdvance(' ')
		}
		for i := range all {
			if g := (&imgui.FontGlyph{CData: &all[i]}); g.Visible() != 0 {
				known[math32.Vec2(g.U0(), g.V0())] = glyph{rune(g.Codepoint()), math32.Vec2(g.X0(), g.Y0()), g.AdvanceX(), space}
			}
		}
	}
	return known
}

// Texts reads the last frame back from its triangles, from the bottom window to the top.
// A test therefore finds things as a user does, by what they say and where they are drawn.
func (e *Editor) Texts() (texts []Text) {
	const halfLine, slack = 7, 0.3
	known, scale, data := glyphs(), e.Engine.Window().Scale(), imgui.CurrentDrawData().CData
	for _, list := range unsafe.Slice(data.CmdLists.Data, data.CmdLists.Size) {
		vertices := unsafe.Slice((*render.OverlayVertex)(unsafe.Pointer(list.VtxBuffer.Data)), list.VtxBuffer.Size)
		var start, pen math32.Vector2
		for _, v := range vertices {
			g, ok := known[v.UV]
			if !ok {
				continue
			}
			at, added := v.Position.Sub(g.offset), string(g.char)
			switch {
			case at.Distance(pen.Add(math32.Vec2(g.space, 0))) < slack && g.space > 0:
				added = " " + added
			case at.Distance(pen) >= slack:
				texts, start = append(texts, Text{}), at
			}
			pen = at.Add(math32.Vec2(g.advance, 0))
			last := &texts[len(texts)-1]
			last.Text, last.At = last.Text+added, math32.Vec2((start.X+pen.X)/2, start.Y+halfLine).Scale(scale)
		}
	}
	return texts
}
