package engine

import (
	"fmt"
	"strconv"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// clock decides how many fixed steps a frame has. The simulation is kept level
// with the frame or less than a step ahead of it, never behind, so a frame that
// ends on a step shows exactly the simulated poses.
type clock struct {
	*scene.Clock
	rate float64 // steps a second
}

// tolerance, in steps, keeps rounding from making frames as long as a step
// take none and then two.
const tolerance = 1e-6

func (c clock) advance(seconds float64) { c.Lead -= float64(seconds * c.rate) }

// due reports whether a step is, and if so counts on its being taken.
func (c clock) due() bool {
	if c.Lead >= -tolerance {
		if c.Lead <= tolerance {
			c.Lead = 0
		}
		return false
	}
	c.Lead++
	return true
}

// toEndOfNextStep returns the seconds of a frame that takes one step and shows its result.
func (c clock) toEndOfNextStep() float64 { return (c.Lead + 1) / c.rate }

func (c clock) stepTime() float64  { return float64(c.Steps) / c.rate }
func (c clock) frameTime() float64 { return (float64(c.Steps) - c.Lead) / c.rate }

// showFrame has bodies drawn as far through the last step as the frame falls.
func (c clock) showFrame() { c.Blend = float32(min(1-c.Lead, 1)) }

// attachRate has a snapshot's bytes refused by an engine whose steps are of another length.
func (c clock) attachRate(w *ecs.World) error {
	rate := strconv.Itoa(int(c.rate))
	return ecs.Attach(w, "ingot.rate", ecs.Attachment[struct{}]{
		Save: func(*struct{}) {}, Restore: func(*struct{}) {},
		Append: func(data []byte, _ *struct{}) ([]byte, error) { return append(data, rate...), nil },
		Decode: func(data []byte, _ *struct{}) error {
			if string(data) != rate {
				return fmt.Errorf("it was taken at a StepRate of %.8q, and this engine's is %s", data, rate)
			}
			return nil
		},
	})
}
