package render_test

import (
	"fmt"
	"image/png"
	"log"
	"os"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return v
}

// A ball with a shader of its own, as a PNG on standard output.
func Example() {
	r := must(render.New(render.Options{}))
	defer r.Close()

	values := material.NewValues(must(render.CompileShader(os.DirFS("testdata"), "stripes.glsl", render.ShaderOptions{})))
	must(material.Find[math32.Color](values, "glow")).Set(math32.RGB(0, 0.3, 1))

	scene := r.NewScene()
	scene.Add(render.InstanceOptions{
		Mesh:     must(r.NewMesh(asset.NewSphere(asset.SphereOptions{}))),
		Material: must(r.NewMaterial(values, render.MaterialOptions{})),
	})
	camera := render.Camera{Position: math32.Vec3(0, 1, 2)}.LookAt(math32.Vector3{})
	if err := r.Render(render.Frame{Scene: scene, Camera: camera}); err != nil {
		log.Panic(err)
	}
	if err := png.Encode(os.Stdout, must(r.ReadImage())); err != nil {
		log.Panic(err)
	}
}

func ExamplePickSprite() {
	layer := render.NewLayer(render.LayerOptions{})
	layer.Add(render.RectSprite(math32.Rect(-8, -5, 16, 1), math32.RGBA(0.2, 0.6, 0.1, 1)))
	layer.Add(render.CircleSprite(math32.Vec2(2, 1), 0.5, math32.RGBA(1, 0.8, 0, 1)))

	camera := render.Camera2D{View: math32.Vec2(0, 10)} // 10 m from bottom to top
	pixel := camera.WorldToScreen(math32.Vec2(2, 1), 1280, 720)
	_, index := render.PickSprite([]*render.Layer{layer}, render.SpritePickOptions{Pixel: pixel, Width: 1280, Height: 720, Camera: camera})
	fmt.Println(pixel.X, pixel.Y, index)
	// Output: 784 288 1
}
