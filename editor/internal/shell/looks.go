package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/editor/internal/files"
	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/engine/scene"
)

// look is how a kind of file or entity is marked in a list.
type look struct {
	icon  gui.Icon
	color imgui.Vec4
}

var (
	violet = imgui.Vec4{X: 0.75, Y: 0.62, Z: 1, W: 1}
	sand   = imgui.Vec4{X: 0.82, Y: 0.69, Z: 0.44, W: 1}
	silver = imgui.Vec4{X: 0.68, Y: 0.74, Z: 0.84, W: 1}

	lightLook  = look{gui.IconLight, gui.Warning}
	cameraLook = look{gui.IconCamera, violet}
	entityLook = look{gui.IconEntity, gui.Dim}
)

var looks = [...]look{
	files.Other:    {gui.IconFile, gui.Dim},
	files.Folder:   {gui.IconFolder, sand},
	files.Scene:    {gui.IconScene, gui.Accent},
	files.Prefab:   {gui.IconPrefab, gui.Link},
	files.Model:    {gui.IconModel, silver},
	files.Material: {gui.IconMaterial, gui.Good},
	files.Shader:   {gui.IconFile, gui.Good},
	files.Image:    {gui.IconImage, violet},
	files.Sound:    {gui.IconSound, gui.Error},
	files.Font:     {gui.IconFile, silver},
}

func has[T any](s *scene.Scene, e ecs.Entity) bool {
	_, ok := scene.Get[T](s, e)
	return ok
}

func lookOfEntity(s *scene.Scene, e ecs.Entity) look {
	switch {
	case s.Tools().PrefabOf(e) != "":
		return looks[files.Prefab]
	case has[scene.Camera](s, e) || has[scene.Camera2D](s, e):
		return cameraLook
	case has[scene.Sun](s, e) || has[scene.PointLight](s, e) || has[scene.SpotLight](s, e):
		return lightLook
	case has[scene.Joint](s, e):
		return look{gui.IconJoint, gui.Good}
	case has[scene.Body](s, e) || has[scene.Character](s, e):
		return look{gui.IconModel, gui.Good}
	case has[scene.Model](s, e):
		return looks[files.Model]
	case has[scene.Sprite](s, e) || has[scene.Environment](s, e):
		return looks[files.Image]
	case has[scene.SoundSource](s, e):
		return looks[files.Sound]
	}
	return entityLook
}

func lookOfKind(kind document.Kind) look {
	switch kind {
	case document.Empty:
		return entityLook
	case document.Camera:
		return cameraLook
	case document.Sun:
		return lightLook
	case document.PointLight:
		return look{gui.IconBulb, gui.Warning}
	case document.SpotLight:
		return look{gui.IconSpot, gui.Warning}
	case document.Sphere:
		return look{gui.IconSphere, silver}
	case document.Capsule:
		return look{gui.IconCapsule, silver}
	case document.Cylinder:
		return look{gui.IconCylinder, silver}
	case document.Plane:
		return look{gui.IconPlane, silver}
	}
	return looks[files.Model]
}
