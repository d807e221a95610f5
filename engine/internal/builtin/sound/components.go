package sound

import (
	"math"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
)

func components() []plugin.Component {
	inf := math.Inf(1)
	return []plugin.Component{
		plugin.ComponentOf[scene.SoundListener]("ingot.SoundListener"),
		plugin.ComponentOf("ingot.SoundSource", scene.TypeOptions[scene.SoundSource]{Icon: scene.IconSound, Fields: scene.Fields{
			"Bus":         {Tooltip: "Empty means the master"},
			"Volume":      {Max: inf, Placeholder: 1},
			"Pitch":       {Max: inf, Placeholder: 1, Tooltip: "2 is an octave up"},
			"Pan":         {Min: -1, Max: 1, Tooltip: "From left to right, unless it is spatial"},
			"MinDistance": {Max: inf, Unit: "m", ZeroLabel: "Automatic", Tooltip: "Within it, the sound is at full volume"},
			"MaxDistance": {Max: inf, Unit: "m", ZeroLabel: "No limit", Tooltip: "Beyond it, the sound is silent"},
			"Rolloff":     {Max: inf, Placeholder: 1, Tooltip: "1 halves the volume as the distance doubles"},
		}}),
	}
}
