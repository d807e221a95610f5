package library

import (
	"errors"
	"slices"

	"github.com/ingot3d/ingot/engine/internal/watch"
	"github.com/ingot3d/ingot/material"
)

// origin is the files of an asset that is reloaded when they change.
type origin struct {
	id      id
	file    file
	inputs  *watch.Files // of the latest reading, good or bad; nil if there was none
	pending chan watched
}

// watched is a reading with the files that it opened, which are nil without HotReload.
type watched struct {
	reading
	inputs *watch.Files
}

// watch returns f such that what is opened through it is noted.
func (l *Library) watch(f file) (file, *watch.Files) {
	if !l.hotReload {
		return f, nil
	}
	inputs := watch.New(f.fsys)
	f.fsys = inputs
	return f, inputs
}

// read may run on any goroutine.
func (l *Library) read(k *Kind, f file) watched {
	f, inputs := l.watch(f)
	return watched{k.read(l, f), inputs}
}

func (l *Library) follow(e *entry, f file, inputs *watch.Files) {
	if l.hotReload {
		l.origins = append(l.origins, &origin{id: e.id, file: f, inputs: inputs})
	}
}

// Reloaded counts the reloads so far. Whoever keeps something made from an asset need compare
// its [Library.Version] only when this changes, which is between frames.
func (l *Library) Reloaded() uint64 { return l.reloaded }

// Version is 0 until h is reloaded or stops being a placeholder, and then what [Library.Reloaded] was
// just after the latest time. So h has changed since Reloaded gave n if its version is above n.
func (l *Library) Version(h Handle) uint64 {
	if e := l.entry(h); e != nil {
		return e.version
	}
	return 0
}

func (l *Library) changed(e *entry) {
	l.reloaded++
	e.version = l.reloaded
}

// Reload reads each asset again whose files have changed, if the library has HotReload.
// An engine calls it ten times a second. In the background it looks and reads on other goroutines,
// and leaves the results for a later call to take. Check, if set, can refuse a material's
// new values, as a renderer may.
//
// Handles stay valid, and so do the address of a material's values and each [material.Param]. What the
// program set in a material is kept while its name and type remain, unless the file changed that
// very value. An asset whose files are broken stays as it was: the error is
// logged once, and [Library.LoadError] has it until they are mended.
func (h Host) Reload(background bool, check func(Material, *material.Values) error) {
	l := h.library
	l.check = check
	for _, o := range l.origins {
		e := l.find(o.id)
		if e != nil && o.pending == nil && o.due(background) {
			result, k, f := make(chan watched, 1), e.kind, o.file
			f.hasGoodCopy, o.pending = !e.missing, result
			go func() { result <- l.read(k, f.respelled()) }()
			if background {
				continue // so that a file which is still being written shows as changed again
			}
		}
		if o.pending != nil && (!background || len(o.pending) > 0) {
			l.take(o)
		}
	}
	l.check = nil
	l.origins = slices.DeleteFunc(l.origins, func(o *origin) bool { return o.pending == nil && l.find(o.id) == nil })
	if background && len(l.origins) > 0 {
		l.poller.Poll(l.watched)
	}
}

// Reload reads an asset's file again now, with or without HotReload, as after the program has written it.
// After an error the asset is as it was. Call it between frames.
func (l *Library) Reload(h Handle) error {
	e := l.entry(h)
	if e == nil || e.source.Path == "" || e.source.Part != "" {
		return errors.New("reload: the asset was released, or is not a whole file")
	}
	f, err := l.locate(e.source.Path)
	if err != nil {
		return err
	}
	f.hasGoodCopy = !e.missing
	o := &origin{id: e.id, file: f, pending: make(chan watched, 1)}
	o.pending <- l.read(e.kind, f.respelled())
	l.take(o)
	return e.err
}

func (o *origin) due(background bool) bool {
	return o.inputs == nil || o.inputs.Stale() || !background && o.inputs.Changed()
}

func (l *Library) watched(yield func(*watch.Files) bool) {
	for _, o := range l.origins {
		if o.inputs != nil && !yield(o.inputs) {
			return
		}
	}
}

// take waits for o's reading, and installs it if it is good.
func (l *Library) take(o *origin) {
	r, e, first := <-o.pending, l.find(o.id), o.inputs == nil
	o.pending, o.inputs = nil, r.inputs
	if e == nil || r.inputs != nil && r.inputs.Changed() { // freed meanwhile; or caught in mid-save, and it will be read again
		r.drop()
		return
	}
	err := r.err
	if err == nil {
		e.err = nil
		err = r.install(e)
	}
	if err != nil {
		r.drop()
		e.err = o.file.explain(err)
		// Whoever made a placeholder has warned of it, and may have made it for another kind of file.
		if !e.missing || !first && e.kind.Matches(o.file.name) {
			l.logger.Error("a "+e.kind.name+" was not reloaded, and stays as it was", "error", e.err)
		}
		return
	}
	// A part of a file is found through the whole.
	if at := (key{e.kind, e.source}); e.missing && l.loaded[at] == 0 && (e.source.Part == "" || e.kind.loadPart == nil) {
		l.loaded[at] = e.id
	}
	e.missing = false
	l.changed(e)
	l.logger.Info("reloaded a "+e.kind.name, "file", o.file.typed)
}

func (r reading) drop() {
	if r.discard != nil {
		r.discard()
	}
}

// LoadError returns what is wrong with h's files as they were last read, or nil.
func (l *Library) LoadError(h Handle) error {
	if e := l.entry(h); e != nil {
		return e.err
	}
	return nil
}

// MaterialError is [Library.LoadError]. It wraps a [*material.Error] if the fault has a place.
func (l *Library) MaterialError(h Material) error { return l.LoadError(h) }
