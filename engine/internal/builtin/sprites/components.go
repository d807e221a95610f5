package sprites

import (
	"math"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func components() []plugin.Component {
	inf := math.Inf(1)
	pivot := scene.Field{Placeholder: math32.Vec2(0.5, 0.5), Tooltip: "The point that is at the entity, as a share of the size from the top left"}
	tint := scene.Field{Placeholder: math32.RGBA(1, 1, 1, 1)}
	order := scene.Field{Tooltip: "Within the layer; higher is on top"}
	return []plugin.Component{
		plugin.ComponentOf("ingot.Camera2D", scene.TypeOptions[scene.Camera2D]{Icon: scene.IconCamera, Fields: scene.Fields{
			"Zoom":          {Max: inf, Placeholder: 1},
			"PixelsPerUnit": {Max: inf, Placeholder: 1, Tooltip: "Physics wants metres, so give it 16 or more"},
			"View":          {Tooltip: "The least of the world that is in view at a zoom of 1"},
			"Priority":      {Tooltip: "Of the 2D cameras with one viewport and target, the highest is in use"},
			"Viewport":      {Fields: scene.Fields{"Min": {Max: 1}, "Max": {Max: 1}}, Placeholder: math32.Rect(0, 0, 1, 1), Tooltip: "Shares of the picture or the target, from its top left"},
			"Target":        {Tooltip: "A .target file to draw to, in place of the picture"},
			"Order":         {Tooltip: "Higher is on top"},
			"Mask":          {Placeholder: ^render.Mask(0), Tooltip: "The groups of layers that it sees"},
		}}),
		plugin.ComponentOf("ingot.Light2D", scene.TypeOptions[scene.Light2D]{Icon: scene.IconBulb, Fields: scene.Fields{
			"Color":      {Placeholder: math32.RGB(1, 1, 1)},
			"Intensity":  {Max: inf, Placeholder: 1},
			"Range":      {Max: inf, ZeroLabel: "Automatic"},
			"Height":     {Max: inf, ZeroLabel: "Automatic", Tooltip: "A low light brings out normal maps more"},
			"InnerAngle": {Max: math.Pi, Unit: scene.Radians},
			"OuterAngle": {Max: math.Pi, Unit: scene.Radians, ZeroLabel: "All round", Tooltip: "From the cone's axis, which is the entity's X"},
			"Radius":     {Max: inf, ZeroLabel: "Automatic", Tooltip: "Of the source: a larger one has softer shadows"},
		}}),
		plugin.ComponentOf("ingot.Lighting2D", scene.TypeOptions[scene.Lighting2D]{Icon: scene.IconSun, Fields: scene.Fields{
			"Ambient": {Placeholder: math32.RGB(1, 1, 1).Scale(scene.DefaultAmbient2D)},
			"Rim":     {Max: inf, Tooltip: "How far light goes into an outline's solid"},
		}}),
		plugin.ComponentOf("ingot.ShadowCaster2D", scene.TypeOptions[scene.ShadowCaster2D]{Fields: scene.Fields{
			"Off": {Tooltip: "Neither it nor the outlines beneath it cast shadows"},
			"Rim": {Max: inf, Tooltip: "How far light goes into it"},
		}}),
		plugin.ComponentOf("ingot.Sprite", scene.TypeOptions[scene.Sprite]{Icon: scene.IconImage, Fields: scene.Fields{
			"Order": order, "Pivot": pivot, "Tint": tint,
		}}),
		plugin.ComponentOf("ingot.SpriteLayer", scene.TypeOptions[scene.SpriteLayer]{Fields: scene.Fields{
			"Mask":          {Placeholder: 1, Tooltip: "The groups that it is in, for a 2D camera's mask"},
			"BlendSRGB":     {Tooltip: "Tints and blends as paint programs do, and not in linear light"},
			"Lit":           {Tooltip: "2D lights fall on it"},
			"PostProcess":   {Tooltip: "The full-screen pass, bloom and tone mapping see it, and all beneath it"},
			"Parallax":      {Placeholder: math32.Vec2(1, 1)},
			"PixelsPerUnit": {Max: inf, ZeroLabel: "Automatic"},
		}}),
		plugin.ComponentOf("ingot.Text", scene.TypeOptions[scene.Text]{Icon: scene.IconText, Fields: scene.Fields{
			"Text": {Multiline: true}, "Order": order, "Pivot": pivot, "Tint": tint,
			"Size":        {Max: inf, ZeroLabel: "Automatic"},
			"Width":       {Max: inf, ZeroLabel: "No limit", Tooltip: "Where lines wrap"},
			"LineSpacing": {Max: inf, Placeholder: 1},
			"Markup":      {Tooltip: "Reads tags such as [b] and [color=#fc0] in the text"},
			"Reveal":      {Max: inf, Tooltip: "How many characters are shown"},
			"TabWidth":    {Max: inf, ZeroLabel: "Automatic"},
		}}),
	}
}
