package dsp

// Ramp is a value that moves to its target in a straight line, over whole blocks.
type Ramp struct {
	value, target float32
	slope         float32 // for each block
	left          int64
}

// Value is exactly the target once that is reached.
func (r *Ramp) Value() float32 { return r.value }

// Highest is the most that the value is, from here to its target.
func (r *Ramp) Highest() float32 {
	if r.target > r.value {
		return r.target
	}
	return r.value
}

// Set jumps to v.
func (r *Ramp) Set(v float32) { *r = Ramp{value: v, target: v} }

// Start sets out for target, to arrive in so many blocks; with none it jumps.
func (r *Ramp) Start(target float32, blocks int64) {
	if blocks == 0 {
		r.Set(target)
		return
	}
	r.target, r.slope, r.left = target, (target-r.value)/float32(blocks), blocks
}

// Follow is Start, but leaves alone a ramp that is already on its way there.
func (r *Ramp) Follow(target float32, blocks int64) {
	if target != r.target || blocks == 0 {
		r.Start(target, blocks)
	}
}

// Advance moves on by a number of blocks.
func (r *Ramp) Advance(blocks int64) {
	if r.left > 0 {
		// Counted back from the target, so that no error builds up over a long fade.
		r.left = max(r.left-blocks, 0)
		r.value = r.target - r.slope*float32(r.left)
	}
}

// Hurry is Start, but does not delay a ramp that would be there sooner.
func (r *Ramp) Hurry(target float32, blocks int64) {
	if target != r.target || blocks < r.left {
		r.Start(target, blocks)
	}
}
