package scene

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

// Text draws words at its entity, placed and ordered as a [Sprite] is, and above the
// entity's own. It is sharp at any zoom and scale, and is not picked.
type Text struct {
	Text      string
	Font      library.Font   // zero, or one that was released, is the Go font
	Fallbacks []library.Font // for the characters that Font lacks

	// Markup reads tags in Text, as [text.Markup] describes. Without it, Text is shown as it is.
	Markup bool
	Names  []TextName // for the tags that take one
	Spans  []TextSpan // shown after Text

	Bold, Italic, BoldItalic library.Font // of Font's family, for spans; without them its glyphs are thickened and slanted

	// Reveal shows only so many graphemes, each where it is when all are. Unset is all; see [Text.Graphemes].
	Reveal opt.Value[int]

	Layer int     // the ID of a [SpriteLayer], which need not exist
	Order float32 // within the layer; higher is on top

	Size  float32                   // of an em, in the layer's units; 0 means 16 pixels, or a BMFont font's own, at the layer's PixelsPerUnit
	Pivot opt.Value[math32.Vector2] // the point that is at the entity, as a share of the text's box from the top left; unset is the middle

	Tint   opt.Value[math32.Color4] // unset means white
	Hidden bool
	Clip   opt.Value[math32.Box2] // in the layer's space; unset is no limit

	// These are those of [text.Style].
	Width       float32 // where lines wrap; 0 means nowhere
	Align       text.Align
	Direction   text.Direction
	LineSpacing float32
	TabWidth    float32
	Language    string
	Features    string
}
