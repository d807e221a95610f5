package scene

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32/opt"
)

// SoundSource plays a sound for as long as its entity has it and is enabled. Any field can change
// while it plays. It waits while its scene is paused or is not the one that runs.
type SoundSource struct {
	Sound library.Sound // another starts from its beginning
	// Playing starts the sound from its beginning, or stops it. The engine clears
	// it in the fixed step that reaches the sound's end, or once the mixer has cut it short.
	Playing bool
	Loop    bool
	Bus     string // the name of one of the engine's buses, such as "music"; "" is the master

	Volume opt.Value[float32] // linear; unset means 1
	Pitch  float32            // speed; 2 is an octave up, and 0 means 1
	Pan    float32            // -1 (left) to 1 (right), unless it is Spatial

	// Spatial has it heard from where its entity is. The rest are those of audio.Source.
	Spatial     bool
	MinDistance float32            // within which it is at full volume; 0 means 1, or in a 2D scene, half the width in view
	MaxDistance float32            // beyond which it is silent; 0 means no limit
	Rolloff     opt.Value[float32] // unset means 1, which halves the volume as the distance doubles
}

// SoundListener has spatial sounds heard from its entity, facing -Z, and not from the
// camera in use. In a 2D scene only its X and Y count, and left is the picture's left.
type SoundListener struct {
	Priority int // the listener with the highest is the one in use; among equals, that of the lowest index
}
