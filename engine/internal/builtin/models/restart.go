package models

// restart drops the GPU's copy of the scene, for the next frame to make again.
// A render scene that ran out of memory takes no more changes, so this is the way on.
func (m *mirror) restart() {
	for e := range m.allModels.All() {
		m.remove(e)
		m.stale = append(m.stale, e)
	}
	m.gpu.Close()
	m.gpu = m.cache.renderer.NewScene()
}

// addStale makes the instances of the entities in stale again.
func (m *mirror) addStale() {
	for _, e := range m.stale {
		if model := m.models.Read(e); model != nil {
			m.add(e, model)
		}
	}
	m.stale = m.stale[:0]
}
