package physics

// StaticRevision grows whenever a static body may have been added, removed, placed, reshaped, filtered or disabled, and at each
// Restore. What is derived from the level, such as a navigation mesh, holds while it stays the same. It is not in snapshots.
func (w *World) StaticRevision() uint64 { return w.revision }

func (w *World) revise(body int32) {
	if w.infos[body].motion == Static {
		w.revision++
	}
}
