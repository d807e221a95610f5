package dsp

// Ramp is a value that moves to its target in a straight line, over whole blocks.
type Ramp struct {
	value, target float64 // a fade may have a million steps
	left          int64
}

// Value is exactly the target once that is reached.
func (r *Ramp) Value() float32 { return float32(r.value) }

// Set jumps to v.
func (r *Ramp) Set(v float32) { *r = Ramp{value: float64(v), target: float64(v)} }

// Start sets out for target, to arrive in so many blocks; with none it jumps.
func (r *Ramp) Start(target float32, blocks int64) {
	r.target, r.left = float64(target), blocks
	r.Advance(0)
}

// Follow is Start, but leaves alone a ramp that is already on its way there.
func (r *Ramp) Follow(target float32, blocks int64) {
	if float64(target) != r.target || blocks == 0 {
		r.Start(target, blocks)
	}
}

// Advance moves on by a number of blocks.
func (r *Ramp) Advance(blocks int64) {
	if blocks >= r.left {
		r.value, r.left = r.target, 0
		return
	}
	r.value += (r.target - r.value) * float64(blocks) / float64(r.left)
	r.left -= blocks
}

// Hurry is Start, but does not delay a ramp that would be there sooner.
func (r *Ramp) Hurry(target float32, blocks int64) {
	if float64(target) != r.target || blocks < r.left {
		r.Start(target, blocks)
	}
}
