package library

import (
	"context"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Batch reads the files of many assets, of any kinds, on other goroutines. Add, Read and Progress may be
// called from any goroutine, the first two from one at a time; Install and Drop belong to the library's.
type Batch struct {
	library *Library
	kinds   []*Kind
	known   map[key]id // those that were loaded when it began, or have been added
	items   []*batchItem

	total, done atomic.Int64
}

type batchItem struct {
	kind   *Kind
	source Source
	result *watched // nil until it is read, and once it is installed
}

// NewBatch returns an empty batch.
func (h Host) NewBatch() *Batch {
	return &Batch{library: h.library, kinds: slices.Clone(h.library.kinds), known: maps.Clone(h.library.loaded)}
}

// Add asks for what [Library.Load] would read. It passes over an asset that is loaded, or has no file or kind.
func (b *Batch) Add(handleType reflect.Type, source Source) {
	i := slices.IndexFunc(b.kinds, func(k *Kind) bool { return k.handleType == handleType })
	if i < 0 || source.Path == "" {
		return
	}
	k := b.kinds[i]
	if source.Part != "" && k.loadPart != nil {
		b.Add(reflect.TypeFor[Model](), Source{Path: source.Path})
		return
	}
	if _, known := b.known[key{k, source}]; !known {
		b.known[key{k, source}], b.items = 0, append(b.items, &batchItem{kind: k, source: source})
		b.total.Add(1)
	}
}

// Read returns when every file is read, or ctx is cancelled and those that were begun are. It leaves a processor for the frames.
func (b *Batch) Read(ctx context.Context) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(max(runtime.GOMAXPROCS(0)-1, 1), len(b.items)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(b.items)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				item := b.items[i]
				if f, err := b.library.locate(item.source.Path); err == nil {
					f.source.Part = item.source.Part
					item.result = new(b.library.read(item.kind, f.respelled()))
				}
				b.done.Add(1)
			}
		})
	}
	workers.Wait()
}

// Progress returns the share of the files added so far that have been read.
func (b *Batch) Progress() float32 { return float32(b.done.Load()) / float32(max(b.total.Load(), 1)) }

// Install puts in the library what has been read, and returns one load of each to release. It leaves out an
// asset that failed, whose error the next load of it gives.
func (b *Batch) Install() (loads []Handle) {
	for _, item := range b.items {
		if item.result == nil {
			continue
		}
		i, err := b.library.load(item.kind, item.source.Path, item.source.Part, func(*Kind, file) watched {
			result := *item.result
			item.result = nil
			return result
		})
		if err == nil {
			loads = append(loads, item.kind.handle(i))
		}
	}
	b.Drop() // those that were loaded meanwhile
	return loads
}

// Drop discards what has been read and not installed.
func (b *Batch) Drop() {
	for _, item := range b.items {
		if item.result != nil {
			item.result.drop()
		}
	}
	b.items = nil
}
