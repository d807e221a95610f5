//go:build !amd64

package wide

// Descend goes on with a trace that has no Leaves, until it has some or its Depth is 0.
func (t *Trace) Descend(nodes []Node) { t.descend(nodes) }
