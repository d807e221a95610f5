package wide

import (
	"math"
	"math/bits"
)

// Beyond reports whether an entry of the stack is entered after a time.
func (t *Trace) Beyond(entry int, limit float32) bool {
	return t.Keys[entry]&^(Width-1) > int32(math.Float32bits(limit+0)) // which is never -0
}

// descend is [Trace.Descend], with only the test of each node in assembly.
func (t *Trace) descend(nodes []Node) {
	var enter Floats
	for t.Depth > 0 && t.Leaves == 0 {
		if t.Depth--; t.Beyond(t.Depth, t.Limit) {
			continue
		}
		t.Node = t.Stack[t.Depth]
		n, bottom := &nodes[t.Node], t.Depth
		for met := t.Cross(n, &enter); met != 0; met &= met - 1 {
			lane := bits.TrailingZeros32(met) % Width
			i, key := t.Depth, int32(math.Float32bits(enter[lane]))&(math.MaxInt32-Width+1)|int32(lane)
			for ; i > bottom && t.Keys[i-1] < key; i-- {
				t.Stack[i], t.Keys[i] = t.Stack[i-1], t.Keys[i-1]
			}
			t.Stack[i], t.Keys[i] = n.Child[lane], key
			t.Depth++
		}
		if n.Height == 0 {
			t.Leaves = t.Depth - bottom
		}
	}
}
