package render

// Pipelines counts those that the renderer holds.
func (r *Renderer) Pipelines() (n int) {
	for _, p := range r.programs {
		n += len(p.pipelines)
	}
	return n
}
