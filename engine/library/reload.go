package library

import "github.com/ingot3d/ingot/material"

// Reload reads each material again whose file, shader or includes have changed.
// An engine with HotReload calls it ten times a second. In the background it compiles
// on other goroutines, and leaves the results for a later call to take. Check, if set,
// can refuse a material's new values, as a renderer may.
//
// The handle, its values' address and each [material.Param] stay valid. What the
// program set is kept while its name and type remain, unless the file changed that
// very value. A material whose files are broken stays as it was: the error is
// logged once, and [Library.MaterialError] has it until they are mended.
func (h Host) Reload(background bool, check func(Material, *material.Values) error) {
	l := h.library
	for _, e := range l.slots {
		if e == nil || e.origin == nil {
			continue
		}
		from := e.origin
		if from.pending == nil && (from.inputs == nil || from.inputs.Changed()) {
			result, f := make(chan reading, 1), from.file
			from.pending = result
			go func() { result <- l.readMaterial(f) }()
		}
		if from.pending == nil || background && len(from.pending) == 0 {
			continue
		}
		r := <-from.pending
		from.pending, from.inputs = nil, r.inputs
		if r.err != nil && r.inputs.Changed() {
			continue // it was caught in mid-save, and will be read again
		}
		if err := l.replace(e, r, check); err != nil {
			from.err = from.file.explain(err)
			l.logger.Error("a material was not reloaded, and stays as it was", "error", from.err)
		} else {
			l.logger.Info("reloaded a material", "file", from.file.typed)
		}
	}
}

func (l *Library) replace(e *entry, r reading, check func(Material, *material.Values) error) error {
	if r.err != nil {
		return r.err
	}
	made := l.fill(e.origin.file, r)
	if check != nil {
		if err := check(Material(e.id), made.values); err != nil {
			l.letGo(made.textures.holds)
			return err
		}
	}
	l.adopt(e, made)
	return nil
}

// MaterialError returns what is wrong with h's files as they were last read, or
// nil. It wraps a [*material.Error] if the fault has a place.
func (l *Library) MaterialError(h Material) error {
	if e := l.find(id(h)); e != nil && e.origin != nil {
		return e.origin.err
	}
	return nil
}
