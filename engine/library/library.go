package library

import (
	"cmp"
	"io/fs"
	"log/slog"
	"weak"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/watch"
	"github.com/ingot3d/ingot/material"
)

// Library owns assets and gives out their handles. An engine has one, whose paths
// lead into the engine's Options.Files, or else start from the working directory.
type Library struct {
	files      fs.FS
	slots      []*entry // nil where free; slot 0 is never used
	free       []id
	kinds      []*Kind
	loaded     map[key]id
	adds       map[*Kind]int // how many of each the program has added
	textures   map[textureKey]id
	loading    asset.Options
	imageFiles map[*asset.Image][]string // the paths of the loaded textures that have each
	uses       map[*asset.Image]*imageUse
	edits      map[*asset.Image]uint64 // what edited was just after the latest of each
	edited     uint64
	unedited   map[*asset.Image][]byte // their pixels at the checkpoint; nil if there is none
	freed      uint64
	shaders    *material.Cache
	logger     *slog.Logger

	formerImages map[weak.Pointer[asset.Image]]id // the textures that had them

	hotReload bool
	origins   []*origin
	poller    watch.Poller
	reloaded  uint64
	check     func(Material, *material.Values) error // during a Reload
}

type key struct {
	kind   *Kind
	source Source
}

// entry is one asset. Its kind sets one of model, material, texture and value.
type entry struct {
	id      id
	kind    *Kind
	source  Source
	aliases []Source // other spellings that it was loaded by
	serial  string   // among the assets that the program added, or ""
	users   int      // loads and adds not yet released
	holders int      // other assets that need it, and 1 for a built-in
	holds   []id     // the assets it needs
	missing bool     // it is a placeholder
	whole   Model    // that it is a part of, kept loaded for as long as it has users

	model    *modelEntry
	material *materialEntry
	texture  textureKey
	value    any // a pointer

	version uint64
	err     error // of its files
}

// Options are the fields of the engine's options that have these names.
type Options struct {
	Files       fs.FS
	ShaderCache string
	HotReload   bool
	Logger      *slog.Logger

	GenerateLODs, KeepLODNodes bool
}

// New returns a library with only the built-in models. An engine makes its own.
func New(o Options) *Library {
	l := &Library{files: o.Files, slots: []*entry{nil}, loaded: map[key]id{}, textures: map[textureKey]id{}}
	l.kinds, l.adds = []*Kind{modelKind(), materialKind(), textureKind(), soundKind(), fontKind(), colorTableKind(), sheetKind()}, map[*Kind]int{}
	l.hotReload = o.HotReload
	l.loading = asset.Options{Images: new(asset.ImageCache), GenerateLODs: o.GenerateLODs, KeepLODNodes: o.KeepLODNodes}
	l.imageFiles = map[*asset.Image][]string{}
	l.uses, l.edits = map[*asset.Image]*imageUse{}, map[*asset.Image]uint64{}
	l.shaders, l.logger = &material.Cache{Dir: o.ShaderCache}, cmp.Or(o.Logger, slog.Default())
	for _, builtIn := range []struct { // in the order of the constants
		name string
		mesh *asset.Mesh
	}{
		{"box", asset.NewBox(asset.BoxOptions{})},
		{"sphere", asset.NewSphere(asset.SphereOptions{})},
		{"capsule", asset.NewCapsule(asset.CapsuleOptions{})},
		{"cylinder", asset.NewCylinder(asset.CylinderOptions{})},
		{"plane", asset.NewPlane(asset.PlaneOptions{})},
	} {
		e := l.addModel(asset.NewModel(asset.Primitive{Mesh: builtIn.mesh}), Source{Part: builtIn.name})
		e.holders++
	}
	return l
}

// Source returns where h came from, and whether it is alive.
func (l *Library) Source(h Handle) (Source, bool) {
	if e := l.entry(h); e != nil {
		return e.source, true
	}
	return Source{}, false
}

// Release undoes one load or add of h, and reports whether there was one to
// undo. The asset is freed, with its GPU copy, once nobody has it loaded and no
// model or material that came with it is left.
func (l *Library) Release(h Handle) bool {
	e := l.entry(h)
	if e == nil || e.users == 0 {
		return false
	}
	e.users--
	l.collect(e)
	if whole := e.whole; whole != 0 && e.users == 0 {
		e.whole = 0
		l.Release(whole)
	}
	return true
}

func (l *Library) entry(h Handle) *entry {
	if h == nil {
		return nil
	}
	return l.find(h.id())
}

func (l *Library) find(i id) *entry {
	if slot := i.slot(); slot < len(l.slots) && l.slots[slot] != nil && l.slots[slot].id == i {
		return l.slots[slot]
	}
	return nil
}

// insert gives e a slot. The caller then counts a user or a holder.
func (l *Library) insert(e *entry) *entry {
	if last := len(l.free) - 1; last >= 0 {
		e.id, l.free = l.free[last], l.free[:last]
	} else {
		e.id, l.slots = id(len(l.slots)), append(l.slots, nil)
	}
	l.slots[e.id.slot()] = e
	if e.source != (Source{}) {
		l.loaded[key{e.kind, e.source}] = e.id
	}
	return e
}

func (e *entry) use() id {
	e.users++
	return e.id
}

func (e *entry) hold(needed *entry) id {
	needed.holders++
	e.holds = append(e.holds, needed.id)
	return needed.id
}

func (l *Library) collect(e *entry) {
	if e.users > 0 || e.holders > 0 {
		return
	}
	l.slots[e.id.slot()] = nil
	if next := e.id.next(); next != 0 {
		l.free = append(l.free, next)
	}
	for _, source := range append(e.aliases, e.source, Source{Part: e.serial}) {
		if at := (key{e.kind, source}); l.loaded[at] == e.id {
			delete(l.loaded, at)
		}
	}
	if e.kind.release != nil {
		e.kind.release(l, e)
	}
	l.freed++
	l.letGo(e.holds)
}

func (l *Library) letGo(holds []id) {
	for _, i := range holds {
		held := l.find(i)
		held.holders--
		l.collect(held)
	}
}

// Freed counts the assets freed so far. Whoever keeps something for an asset need look for dead handles only when it changes.
func (l *Library) Freed() uint64 { return l.freed }
