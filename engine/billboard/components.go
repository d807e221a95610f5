package billboard

import (
	"math"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Billboard draws a flat picture at its entity, scaled by the entity's X and Y. It shows from both sides.
type Billboard struct {
	Texture library.Texture // zero is solid white; one that was released draws nothing
	Source  math32.Box2     // pixels of the texture; zero is all of it

	// Size is in metres, and a negative side flips the picture. All zero means the shape of
	// Source at a height of 1 m, or with ScreenSize, of a tenth of the view.
	Size math32.Vector2
	Tint opt.Value[math32.Color4] // multiplies the texture; unset means white
	// Cutout draws it solid where its alpha is at least a half, and not at all elsewhere. It then writes depth
	// and needs no sorting, and casts a shadow if it is Lit and in metres. Otherwise it is blended.
	Cutout bool

	Facing Facing
	// ScreenSize makes Size and Offset shares of the view's height, whatever the distance.
	ScreenSize bool
	Pivot      opt.Value[math32.Vector2] // the point that is at the entity, as a share of the size from the top left; unset is the middle
	Offset     math32.Vector2            // moves it right and up in its own plane, in the units of Size
	// DepthOffset has it hidden and sorted as if it were that many metres nearer. It looks no larger.
	DepthOffset float32

	Lit    bool // it takes light and shadow as a matt surface does; otherwise it shows its own colour, in the fog
	Hidden bool
	Mask   render.Mask // the groups that it is in, for cameras to choose from; 0 means the first
}

// Text draws words at its entity, as a blended [Billboard] would be drawn. It is sharp at any distance and angle.
type Text struct {
	Text      string
	Font      library.Font   // zero, or one that was released, is the Go font
	Fallbacks []library.Font // for the characters that Font lacks

	Size       float32                  // of an em, in metres; 0 means 0.25 m, or with ScreenSize, 0.03 of the view
	Tint       opt.Value[math32.Color4] // unset means white
	Background math32.Color4            // of a panel that reaches a quarter of an em past the text's box; zero is none

	// These are those of [text.Style].
	Width       float32 // where lines wrap, in the units of Size; 0 means nowhere
	Align       text.Align
	Direction   text.Direction
	LineSpacing float32
	Language    string
	Features    string

	// These are those of [Billboard].
	Facing      Facing
	ScreenSize  bool
	Pivot       opt.Value[math32.Vector2]
	Offset      math32.Vector2
	DepthOffset float32
	Lit         bool
	Hidden      bool
	Mask        render.Mask
}

func components() []plugin.Component {
	inf := math.Inf(1)
	fields := func(own scene.Fields) scene.Fields {
		own["Tint"] = scene.Field{Placeholder: white}
		own["Facing"] = scene.Field{Tooltip: "Upright turns only about the world's Y; fixed lies in the entity's XY plane"}
		own["ScreenSize"] = scene.Field{Tooltip: "Sizes are shares of the view's height, in place of metres"}
		own["Pivot"] = scene.Field{Placeholder: middle, Tooltip: "The point that is at the entity, as a share of the size from the top left"}
		own["Offset"] = scene.Field{Tooltip: "Right and up, in its own plane"}
		own["DepthOffset"] = scene.Field{Unit: "m", Tooltip: "It is hidden and sorted as if it were this much nearer"}
		own["Lit"] = scene.Field{Tooltip: "It takes light and shadow"}
		return own
	}
	return []plugin.Component{
		plugin.ComponentOf("ingot.Billboard", scene.TypeOptions[Billboard]{Icon: scene.IconImage, Fields: fields(scene.Fields{
			"Source": {Tooltip: "Pixels of the texture; zero is all of it"},
			"Size":   {Tooltip: "In metres; zero is the picture's shape, 1 m high"},
			"Cutout": {Tooltip: "Solid where alpha is at least a half, in place of blended"},
		})}),
		plugin.ComponentOf("ingot.Text3D", scene.TypeOptions[Text]{Icon: scene.IconText, Fields: fields(scene.Fields{
			"Text":        {Multiline: true},
			"Size":        {Max: inf, ZeroLabel: "Automatic", Tooltip: "Of an em, in metres"},
			"Background":  {Tooltip: "A panel behind the text; give it some alpha to see it"},
			"Width":       {Max: inf, ZeroLabel: "No limit", Tooltip: "Where lines wrap"},
			"LineSpacing": {Max: inf, Placeholder: 1},
		})}),
	}
}

var (
	white  = math32.RGBA(1, 1, 1, 1)
	middle = math32.Vec2(0.5, 0.5)
)
