package render_test

import (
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
