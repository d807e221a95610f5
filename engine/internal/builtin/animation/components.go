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
		plugin.ComponentOf("ingot.SpriteAnimator", scene.TypeOptions[scene.SpriteAnimator]{Fields: scene.Fields{
			"Time": {Unit: "s"}, "Speed": {Placeholder: 1},
		}}),
	}
}
