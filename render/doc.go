// Package render draws 3D scenes and 2D layers with Vulkan, to a window or offscreen, with no cgo.
//
//	package main
//
//	import (
//		"image/png"
//		"log"
//		"os"
//
//		"github.com/ingot3d/ingot/asset"
//		"github.com/ingot3d/ingot/math32"
//		"github.com/ingot3d/ingot/render"
//	)
//
//	func main() {
//		r := must(render.New(render.Options{}))
//		defer r.Close()
//		scene := r.NewScene()
//		scene.Add(render.InstanceOptions{Mesh: must(r.NewMesh(asset.NewSphere(asset.SphereOptions{})))})
//		camera := render.Camera{Position: math32.Vec3(0, 1, 2)}.LookAt(math32.Vector3{})
//		if err := r.Render(render.Frame{Scene: scene, Camera: camera}); err != nil {
//			log.Fatal(err)
//		}
//		if err := png.Encode(os.Stdout, must(r.ReadImage())); err != nil {
//			log.Fatal(err)
//		}
//	}
//
//	func must[T any](v T, err error) T {
//		if err != nil {
//			log.Fatal(err)
//		}
//		return v
//	}
//
// [Renderer.NewModel] and [Scene.AddModel] show a loaded model.
//
// A [Scene] stays on the GPU. Each frame uploads what changed, culls in a compute
// pass, and makes one multi-draw for each material in view. A steady frame
// allocates nothing. A [View] is one more camera, and a [Draw] a call of your own.
//
// Meshes, textures, materials and scenes can be made, changed and closed at any
// time between calls of [Renderer.Render]; their memory is kept until the GPU has
// finished with it. A material is the built-in [PBR] or one GLSL file of your own:
// see [CompileShader]. [Renderer.NewCompute] runs a compute shader, which can share
// a [Buffer] with materials and with Go.
//
// A [Layer] is a list of sprites and shapes, drawn in one call over the scene or
// alone. It is plain memory: it can be filled, and searched with [PickSprite], with no
// renderer.
//
// Space is right-handed with Y up, in metres and radians, and colours are linear.
package render
