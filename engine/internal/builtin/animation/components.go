package animation

import (
	"math"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
)

func components() []plugin.Component {
	seconds := scene.Field{Max: math.Inf(1), Unit: "s"}
	return []plugin.Component{
		plugin.ComponentOf("ingot.Animator", scene.TypeOptions[scene.Animator]{Fields: scene.Fields{
			"From": {Tooltip: "The clip that a cross-fade is leaving"}, "Fade": seconds, "FadeLeft": seconds,
		}}),
		plugin.ComponentOf("ingot.Attachment", scene.TypeOptions[scene.Attachment]{Fields: scene.Fields{
			"Node": {Tooltip: "A node or bone of the parent's model"},
		}}),
		plugin.ComponentOf("ingot.Nodes", scene.TypeOptions[scene.Nodes]{}),
		plugin.ComponentOf("ingot.SpriteAnimator", scene.TypeOptions[scene.SpriteAnimator]{Fields: scene.Fields{
			"Time": {Unit: "s"}, "Speed": {Placeholder: 1},
			"Sheet": {Tooltip: "JSON from Aseprite or TexturePacker, which is played if Clip has no size"},
			"Tag":   {Tooltip: "An animation of the sheet, or the name of one frame"},
		}}),
	}
}
