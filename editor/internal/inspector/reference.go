package inspector

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/editor/internal/property"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// picking is a reference that waits for the user to select its target.
type picking struct {
	widget   imgui.ID
	field    property.Field
	scene    *scene.Scene
	selected []ecs.Entity
	edits    uint64
}

// followPicking takes a new selection as the target, and puts the old one back.
func (p *Panel) followPicking() {
	pick := p.picking
	switch {
	case pick == nil:
	case pick.scene != p.doc.Scene() || pick.edits != p.doc.Edits() || imgui.IsKeyPressedBool(imgui.KeyEscape):
		p.picking = nil
	case !slices.Equal(pick.selected, p.doc.Selection()):
		target := p.doc.Primary()
		p.picking = nil
		p.doc.Select(pick.selected...)
		if target != ecs.None {
			p.doc.Report(property.Set(pick.field, target)())
		}
	}
}

func (p *Panel) entityName(e ecs.Entity) string { return cmp.Or(p.doc.Label(e), "None") }

func (p *Panel) drawEntity(f property.Field, width float32) {
	s, target, id := p.doc.Scene(), property.Get[ecs.Entity](f), imgui.IDStr("pick")
	text, color, waiting := p.entityName(target), gui.Link, p.picking != nil && p.picking.widget == id
	switch {
	case waiting:
		text, color = "Click an entity…", gui.Accent
	case f.Mixed():
		text = gui.Dash
	case !s.World().Alive(target):
		color = gui.Dim
	}
	if slot(gui.IconEntity, color, text, width-imgui.FrameHeight()-gap) {
		p.chooser.open(func(search string) []option { return p.findEntities(f, search) })
	}
	if dropped := gui.DropEntities(); len(dropped) > 0 {
		p.do(property.Set(f, s.ByID(dropped[len(dropped)-1])))
	}
	p.drawChooser(width)
	imgui.SameLineV(0, gap)
	if smallButton("pick", sight, "Pick it in the hierarchy or the viewport") {
		if p.picking = nil; !waiting {
			p.picking = &picking{id, f, s, p.doc.Selection(), p.doc.Edits()}
		}
	}
}

func (p *Panel) findEntities(f property.Field, search string) (found []option) {
	if search == "" {
		found = append(found, option{label: "None", change: property.Set(f, ecs.None)})
	}
	for e := range p.doc.All() {
		if label := p.doc.Label(e); matches(label, search) {
			if parent := p.doc.Scene().World().Parent(e); parent != ecs.None {
				label += "  (in " + p.doc.Label(parent) + ")"
			}
			if found = append(found, option{label: label, change: property.Set(f, e)}); len(found) == mostOptions {
				break
			}
		}
	}
	return found
}

var modelType, materialType = reflect.TypeFor[library.Model](), reflect.TypeFor[library.Material]()

func (p *Panel) drawAsset(f property.Field, width float32) {
	assets := p.doc.Scene().Assets()
	text, full := f.AssetName(assets)
	color, isMaterial := gui.Foreground, f.AssetType() == materialType
	offersNew := isMaterial && text == ""
	switch {
	case f.Mixed():
		text, full = gui.Dash, ""
	case text == "":
		text, color = "None", gui.Dim
	case isMaterial && !slices.Contains(p.materials, property.Get[library.Material](f)):
		p.materials = append(p.materials, property.Get[library.Material](f))
	}
	if err := f.AssetError(assets); err != nil && !f.Mixed() {
		color, full = gui.Error, full+"\n"+err.Error()
	}
	if offersNew {
		width -= imgui.FrameHeight() + gap
	}
	if slot(gui.AssetLook(f.AssetType()).Icon, color, text, width) {
		p.chooser.open(matching(p.assetOptions(f)))
	}
	if path, dropped := gui.DropAsset(func(path string) bool { return f.Suits(assets, path) }); dropped {
		p.do(f.SetAsset(p.doc, path))
	} else {
		gui.Tooltip(full)
	}
	p.drawChooser(width)
	if offersNew {
		imgui.SameLineV(0, gap)
		if smallButton("new", plus, "Make a new material, in a file beside the scene") {
			p.do(p.newMaterial(f, 0))
		}
	}
}

func (p *Panel) assetOptions(f property.Field) []option {
	options := []option{{label: "None", change: f.SetAsset(p.doc, "")}}
	switch f.AssetType() {
	case modelType:
		for _, h := range []library.Model{library.Box, library.Sphere, library.Capsule, library.Cylinder, library.Plane} {
			name, _ := property.Describe(p.doc.Scene().Assets(), h)
			options = append(options, option{label: name, change: property.Set(f, h)})
		}
	case materialType:
		options = append(options, option{label: "New material", change: p.newMaterial(f, 0)})
		if h := property.Get[library.Material](f); h != 0 {
			options = append(options, option{label: copyMaterial, change: p.newMaterial(f, h)})
		}
	}
	for _, name := range f.Candidates(p.doc.Scene().Assets(), p.doc.Folder()) {
		options = append(options, option{label: name, change: f.SetAsset(p.doc, filepath.Join(p.doc.Folder(), name))})
	}
	return options
}
