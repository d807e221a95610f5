package engine

// clock decides how many fixed steps a frame has. The simulation is kept level
// with the frame or less than a step ahead of it, never behind, so a frame that
// ends on a step shows exactly the simulated poses.
type clock struct {
	rate  float64 // steps a second
	steps uint64
	lead  float64 // of the simulation over the frame, in steps
}

// tolerance, in steps, keeps rounding from making frames as long as a step
// take none and then two.
const tolerance = 1e-6

func (c *clock) advance(seconds float64) { c.lead -= seconds * c.rate }

// step reports whether a step is due, and if so counts it as taken.
func (c *clock) step() bool {
	if c.lead >= -tolerance {
		if c.lead <= tolerance {
			c.lead = 0
		}
		return false
	}
	c.lead++
	c.steps++
	return true
}

// toEndOfNextStep returns the seconds of a frame that takes one step and shows its result.
func (c *clock) toEndOfNextStep() float64 { return (c.lead + 1) / c.rate }

func (c *clock) stepTime() float64  { return float64(c.steps) / c.rate }
func (c *clock) frameTime() float64 { return (float64(c.steps) - c.lead) / c.rate }

// blend returns how far through the last step the frame falls.
func (c *clock) blend() float32 { return float32(min(1-c.lead, 1)) }
