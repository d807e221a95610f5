package library

// Watch returns what tells whether a file, which need not exist, has changed since this call. It is for files that
// are not assets, such as prefabs, and is nil unless the library has HotReload.
func (h Host) Watch(path string) (changed func() bool) {
	f, err := h.library.locate(path)
	if err != nil {
		return nil
	}
	f, inputs := h.library.watch(f.respelled())
	if inputs == nil {
		return nil
	}
	_, _ = inputs.Stat(f.name) // a missing file is watched too
	return inputs.Changed
}
