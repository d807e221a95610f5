package ecs_test

import (
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"weak"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type payload [8]int

// holder has a payload behind every kind of word that can hold a pointer.
type holder struct {
	_       byte
	direct  *payload
	slice   []payload
	boxed   any
	byKey   map[int]*payload
	closure func() *payload
	queue   chan *payload
	nested  [2]struct {
		_ int32
		p *payload
	}
	text string
}

func newHolder(n int) (h holder, refs []weak.Pointer[payload]) {
	fresh := func() *payload {
		p := &payload{n}
		refs = append(refs, weak.Make(p))
		return p
	}
	captured := fresh()
	h = holder{
		direct: fresh(), slice: []payload{{n}}, boxed: fresh(), byKey: map[int]*payload{0: fresh()},
		closure: func() *payload { return captured }, queue: make(chan *payload, 1), text: strconv.Itoa(1000 + n),
	}
	h.queue <- fresh()
	h.nested[1].p = fresh()
	return h, append(refs, weak.Make(&h.slice[0]))
}

func countLive(refs []weak.Pointer[payload]) (n int) {
	runtime.GC()
	for _, ref := range refs {
		if ref.Value() != nil {
			n++
		}
	}
	return n
}

func TestPointersSurviveMovesWhileTheCollectorRuns(t *testing.T) {
	w := ecs.NewWorld()
	holders, tags := ecs.StoreOf[holder](w), ecs.StoreOf[frozen](w)
	var entities []ecs.Entity
	var all []weak.Pointer[payload]
	for n := range 2000 {
		h, refs := newHolder(n)
		entities, all = append(entities, w.Spawn(h)), append(all, refs...)
	}

	var collections atomic.Int32
	var wg sync.WaitGroup
	wg.Go(func() {
		for collections.Add(1) <= 30 {
			runtime.GC()
		}
	})
	for collections.Load() <= 30 {
		for _, e := range entities {
			tags.Add(e, frozen{})
		}
		for e := range w.Entities() {
			tags.Remove(e)
		}
	}
	wg.Wait()

	require.Equal(t, len(all), countLive(all))
	for n, e := range entities {
		h := holders.Read(e)
		require.Equal(t, [3]int{n, n, n}, [3]int{h.direct[0], h.closure()[0], h.nested[1].p[0]})
		require.Equal(t, strconv.Itoa(1000+n), h.text)
	}
}

func TestWhatARemovedComponentPointedToIsCollected(t *testing.T) {
	for name, lose := range map[string]func(*ecs.World, ecs.Entity){
		"removed":   func(w *ecs.World, e ecs.Entity) { ecs.StoreOf[holder](w).Remove(e) },
		"replaced":  func(w *ecs.World, e ecs.Entity) { w.Add(e, holder{}) },
		"destroyed": func(w *ecs.World, e ecs.Entity) { w.Destroy(e) },
		"moved and destroyed": func(w *ecs.World, e ecs.Entity) {
			w.Add(e, frozen{})
			w.Destroy(e)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := ecs.NewWorld()
			var all []weak.Pointer[payload]
			next := func() holder {
				h, refs := newHolder(0)
				all = append(all, refs...)
				return h
			}
			// Values arrive directly, through the nursery and through the queue.
			entities := []ecs.Entity{w.Spawn(next())}
			scope := w.Begin()
			for range 40 {
				entities = append(entities, w.Spawn(next()), w.Spawn())
				w.Add(entities[len(entities)-1], next())
			}
			require.Equal(t, len(all), countLive(all))
			scope.End()
			require.Equal(t, len(all), countLive(all))

			for _, e := range entities {
				lose(w, e)
			}
			assert.Zero(t, countLive(all))
			runtime.KeepAlive(w)
		})
	}
}
