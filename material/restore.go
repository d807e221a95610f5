package material

import "bytes"

// Restore gives v the shader, values, references and state of saved, which came from
// v's [Values.Clone]. Each [Param] of v stays valid, and [Values.Changes] grows
// only if the two may differ.
func (v *Values) Restore(saved *Values) {
	if v.layout != saved.layout {
		v.become(saved.Clone())
		return
	}
	if v.referenceChanges != saved.referenceChanges || v.changes != saved.changes || !bytes.Equal(v.data, saved.data) || v.state != saved.state {
		v.changes++
		v.referenceChanges++
	}
	copy(v.data, saved.data)
	copy(v.written, saved.written)
	copy(v.references, saved.references)
	v.state = saved.state
}
