package wide

// Descend goes on with a trace that has no Leaves, until it has some or its Depth is 0.
func (t *Trace) Descend(nodes []Node) {
	if useSIMD {
		descendSIMD(&nodes[0], t)
	} else {
		t.descend(nodes)
	}
}

//go:noescape
func descendSIMD(nodes *Node, trace *Trace)
