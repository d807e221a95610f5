// Package text shapes, wraps and measures Unicode text, and draws it into a
// [render.Layer]. It needs no GPU.
//
//	hud := render.NewLayer(render.LayerOptions{Screen: true})
//	text.Draw(hud, "Score 120", text.Style{Size: 24}, text.DrawOptions{Position: math32.Vec2(16, 16)})
//
// A [Layout] keeps shaped text, to be drawn again or asked where its carets are.
// Its space starts at the top left corner of the text, with Y down, and is in
// the units of [Style.Size]. A place in the text is an offset in bytes.
//
// [Layout.SetSpans] mixes colours, fonts, sizes and images, and [Markup] makes spans
// from tags. Nothing else reads tags.
//
// Fonts and the package's functions are safe for concurrent use. A Layout is
// too, while nothing calls its Set or SetSpans.
package text
