package shell

import (
	"path/filepath"
	"reflect"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/editor/internal/files"
	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/engine/scene"
)

var (
	folderLook = gui.Look{Icon: gui.IconFolder, Color: imgui.Vec4{X: 0.82, Y: 0.69, Z: 0.44, W: 1}}
	prefabLook = gui.AssetLook(reflect.TypeFor[scene.Prefab]())
	modelLook  = gui.ComponentLook(scene.IconModel)
)

func lookOfFile(e files.Entry) gui.Look {
	switch e.Kind {
	case files.Folder:
		return folderLook
	case files.Scene:
		return gui.Look{Icon: gui.IconScene, Color: gui.Accent}
	case files.Prefab:
		return prefabLook
	}
	look := gui.AssetLook(e.Asset.HandleType())
	if look.Icon == gui.IconMaterial && !strings.EqualFold(filepath.Ext(e.Name), ".material") {
		look.Icon = gui.IconFile // a bare shader
	}
	return look
}

func lookOfEntity(d *document.Document, e ecs.Entity) gui.Look {
	if d.Scene().Tools().PrefabOf(e) != "" {
		return prefabLook
	}
	return gui.ComponentLook(d.Icon(e))
}

var kindLooks = [document.Kinds]gui.Look{
	document.Empty:      gui.ComponentLook(scene.NoIcon),
	document.Box:        modelLook,
	document.Sphere:     {Icon: gui.IconSphere, Color: modelLook.Color},
	document.Capsule:    {Icon: gui.IconCapsule, Color: modelLook.Color},
	document.Cylinder:   {Icon: gui.IconCylinder, Color: modelLook.Color},
	document.Plane:      {Icon: gui.IconPlane, Color: modelLook.Color},
	document.Sun:        gui.ComponentLook(scene.IconSun),
	document.PointLight: gui.ComponentLook(scene.IconBulb),
	document.SpotLight:  gui.ComponentLook(scene.IconSpot),
	document.Camera:     gui.ComponentLook(scene.IconCamera),
}
