package inspector

import (
	"fmt"
	"path"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/editor/internal/property"
	"github.com/ingot3d/ingot/engine/library"
)

const copyMaterial = "Copy to a new file"

func (p *Panel) newMaterial(f property.Field, like library.Material) property.Change {
	return func() error {
		h, err := p.doc.NewMaterial(like, p.doc.Label(p.doc.Primary()))
		if err != nil {
			return err
		}
		return property.Set(f, h)()
	}
}

func (p *Panel) drawMaterial(h library.Material) {
	assets := p.doc.Scene().Assets()
	values := assets.Material(h)
	if values == nil {
		return
	}
	imgui.PushIDStr(fmt.Sprint("material ", h))
	defer imgui.PopID()
	name, full := property.Describe(assets, h)
	open := section(name, gui.AssetLook(materialType))
	gui.Tooltip(full + "\nA change shows on everything that uses this material.")
	if !open {
		return
	}
	p.subject = "Edit material"
	p.drawLabel("Shader", "", false)
	note(path.Base(values.Shader().Name()), imgui.ContentRegionAvail().X)
	if err := assets.MaterialError(h); err != nil {
		gui.TextWrapped(gui.Error, err.Error())
	}
	locked := !p.doc.Playing() && !p.doc.HasMaterialFile(h)
	if locked {
		gui.TextWrapped(gui.Warning, "It has no .material file to keep changes in. To edit it, click its name above and choose “"+copyMaterial+"”.")
	}
	imgui.BeginDisabledV(locked)
	p.drawChildren(property.Material(p.doc, h))
	imgui.EndDisabled()
}
