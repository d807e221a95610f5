package shell

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/editor/internal/files"
	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/math32"
)

const (
	tileWidth, tileHeight = 80, 72
	// builtInPrefix begins the path by which a shape or a light is dragged. No file's has a NUL.
	builtInPrefix = "\x00"
)

// assetsPanel shows the files of a folder, or the built-in shapes and lights.
type assetsPanel struct {
	*Shell
	top    string // the project's folder
	folder string // "" for what is built in
	search string
	chosen string // a path

	places []place
	tiles  []tile
	err    error
	age    float32 // seconds since they were listed
}

// place is a line of the tree of folders.
type place struct {
	name, path string
	depth      int
}

type tile struct {
	name, path string
	kind       files.Kind
	look       gui.Look
}

// follow goes to the project of the scene that is open.
func (a *assetsPanel) follow() {
	if !within(a.doc.Folder(), a.top) {
		a.top = ""
	}
	if a.top == "" || a.folder == "" {
		a.list()
		a.enter(a.top)
	}
}

func within(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return folder != "" && err == nil && filepath.IsLocal(relative)
}

func (a *assetsPanel) enter(folder string) {
	a.folder, a.search = folder, ""
	a.list()
}

func (a *assetsPanel) list() {
	if a.top == "" {
		a.top, _ = filepath.Abs(cmp.Or(a.options.Assets, a.doc.Folder()))
	}
	if a.folder != "" && !within(a.folder, a.top) {
		a.top = a.folder
	}
	a.age, a.err, a.tiles = 0, nil, nil
	a.places = []place{{name: "Built in"}}
	if a.listPlaces(a.top, 0); a.folder == "" {
		for kind := range document.Kinds {
			a.tiles = append(a.tiles, tile{name: kind.String(), path: builtInPrefix + kind.String(), look: kindLooks[kind]})
		}
	} else {
		var entries []files.Entry
		entries, a.err = files.List(a.folder, a.engine.Assets().Kinds()...)
		for _, e := range entries {
			a.tiles = append(a.tiles, tile{e.Name, e.Path, e.Kind, lookOfFile(e)})
		}
	}
	search := strings.ToLower(a.search)
	a.tiles = slices.DeleteFunc(a.tiles, func(t tile) bool { return !strings.Contains(strings.ToLower(t.name), search) })
}

// listPlaces opens the tree along the way to the folder that is shown.
func (a *assetsPanel) listPlaces(folder string, depth int) {
	a.places = append(a.places, place{filepath.Base(folder), folder, depth})
	if depth == 0 || within(a.folder, folder) {
		entries, _ := files.List(folder) // its tiles say why not
		for _, e := range entries {
			if e.Kind == files.Folder {
				a.listPlaces(e.Path, depth+1)
			}
		}
	}
}

func (a *assetsPanel) show() {
	if a.age += a.elapsed; a.age > 1 || a.places == nil {
		a.list()
	}
	if imgui.BeginChildStrV("places", imgui.Vec2{X: min(170, imgui.ContentRegionAvail().X/3)}, 0, 0) {
		a.showPlaces()
	}
	imgui.EndChild()
	imgui.SameLine()
	imgui.BeginGroup()
	a.toolbar()
	imgui.PushStyleColorVec4(imgui.ColChildBg, gui.Faded(gui.Backdrop, 0.55))
	if imgui.BeginChildStrV("tiles", imgui.Vec2{}, imgui.ChildFlagsAlwaysUseWindowPadding, 0) {
		a.showTiles()
	}
	imgui.EndChild()
	imgui.PopStyleColor()
	imgui.EndGroup()
}

func (a *assetsPanel) showPlaces() {
	places := a.places
	for i := range visibleRows(len(places), rowHeight) {
		p, mark := places[i], folderLook
		if p.path == "" {
			mark = modelLook
		}
		r := addRow(i, p.path == a.folder)
		r.x += float32(p.depth) * 12
		r.icon(mark.Icon, mark.Color)
		r.text(gui.Foreground, p.name)
		if r.clicked {
			a.enter(p.path)
		}
	}
}

func (a *assetsPanel) toolbar() {
	const searchWidth = 160
	parent := filepath.Dir(a.folder)
	if (gui.Button{ID: "up", Icon: gui.IconUp, Tip: "Go to the parent folder", Off: a.folder == "" || parent == a.folder}).Show() {
		a.enter(parent)
	}
	imgui.SameLine()
	room, x := imgui.ContentRegionAvail().X-searchWidth, imgui.CursorPosX()
	if a.folder == "" {
		gui.TextDim(gui.Fit("Drag one into the scene, or double-click it", room-8))
	} else {
		gui.TextDim(fitEnd(a.folder, room-8))
	}
	imgui.SameLine()
	imgui.SetCursorPosX(x + max(room, 0))
	if searchBox("Filter", &a.search, searchWidth) {
		a.list()
	}
}

func (a *assetsPanel) showTiles() {
	switch {
	case a.err != nil:
		gui.TextWrapped(gui.Error, a.err.Error())
	case len(a.tiles) == 0 && a.search != "":
		gui.TextDim("Nothing here has that name.")
	case len(a.tiles) == 0:
		gui.TextWrapped(gui.Dim, "No assets here. Scenes, prefabs and assets appear as you put them in this folder.")
	}
	tiles, columns := a.tiles, max(1, int(imgui.ContentRegionAvail().X/tileWidth))
	for line := range visibleRows((len(tiles)+columns-1)/columns, tileHeight) {
		for i := line * columns; i < min((line+1)*columns, len(tiles)); i++ {
			if i%columns > 0 {
				imgui.SameLineV(0, 0)
			}
			imgui.PushIDStr(tiles[i].name)
			a.showTile(tiles[i])
			imgui.PopID()
		}
	}
}

func (a *assetsPanel) showTile(t tile) {
	const iconSize = 36
	if imgui.InvisibleButton("tile", imgui.Vec2{X: tileWidth, Y: tileHeight - 2}) {
		a.chosen = t.path
	}
	at, activated := imgui.ItemRectMin(), doubleClicked()
	highlight(t.path == a.chosen)
	if (t.kind == files.Folder || !gui.DragAsset(t.name, t.path)) && a.folder != "" {
		gui.Tooltip(t.name)
		a.tileMenu(t)
	}
	t.look.Draw(imgui.Vec2{X: at.X + (tileWidth-iconSize)/2, Y: at.Y + 9}, iconSize)
	name := t.name
	if t.kind != files.Folder && gui.TextWidth(name) > tileWidth-6 {
		name = strings.TrimSuffix(name, filepath.Ext(name)) // the icon tells the kind
	}
	name = gui.Fit(name, tileWidth-6)
	gui.DrawText(imgui.Vec2{X: at.X + (tileWidth-gui.TextWidth(name))/2, Y: at.Y + iconSize + 15}, tileWidth, gui.Foreground, name)
	if activated {
		a.activate(t)
	}
}

func (a *assetsPanel) activate(t tile) {
	switch {
	case t.kind == files.Folder:
		a.enter(t.path)
	case t.kind == files.Scene:
		a.open(t.path)
	case a.doc.IsMaterial(t.path) && len(a.doc.Selection()) > 0:
		a.report(a.doc.SetMaterial(t.path, a.doc.Selection()...))
	case a.placeable(t.path):
		a.place(t.path, ecs.None, a.viewport.middle())
	}
}

func (a *assetsPanel) tileMenu(t tile) {
	if !imgui.BeginPopupContextItem() {
		return
	}
	a.chosen = t.path
	if (t.kind == files.Scene || t.kind == files.Prefab) && imgui.MenuItemBool("Open") {
		a.open(t.path)
	}
	if a.placeable(t.path) && imgui.MenuItemBool("Add to the scene") {
		a.place(t.path, ecs.None, a.viewport.middle())
	}
	if a.doc.IsMaterial(t.path) && imgui.MenuItemBoolV("Apply to the selection", "", false, len(a.doc.Selection()) > 0) {
		a.report(a.doc.SetMaterial(t.path, a.doc.Selection()...))
	}
	if imgui.MenuItemBool("Copy the path") {
		a.engine.Window().SetClipboard(t.path)
	}
	imgui.EndPopup()
}

// placeable reports whether what is dragged from the panel can be added to a scene.
func (s *Shell) placeable(path string) bool {
	_, isBuiltIn := builtIn(path)
	return isBuiltIn || s.doc.CanAdd(path)
}

func builtIn(path string) (document.Kind, bool) {
	for kind := range document.Kinds {
		if name, ok := strings.CutPrefix(path, builtInPrefix); ok && name == kind.String() {
			return kind, true
		}
	}
	return 0, false
}

// place adds an asset at a point of the ground, or gives a material to the entity there.
func (s *Shell) place(path string, onto ecs.Entity, at math32.Vector3) {
	var err error
	if kind, ok := builtIn(path); ok {
		at.Y += clearance(kind)
		_, err = s.doc.Create(kind, ecs.None, at)
	} else {
		_, err = s.doc.Drop(path, onto, at)
	}
	s.report(err)
}

// placeUnder adds an asset as a child of an entity, or gives a material to that.
func (s *Shell) placeUnder(path string, parent ecs.Entity) {
	at := s.doc.Scene().WorldMatrix(parent).Translation()
	if kind, ok := builtIn(path); ok {
		s.create(kind, parent)
	} else if s.doc.IsMaterial(path) {
		s.place(path, parent, at)
	} else {
		_, err := s.doc.AddAsset(path, parent, at)
		s.report(err)
	}
}
