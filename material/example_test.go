package material_test

import (
	_ "embed"
	"fmt"
	"log"
	"os"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
)

//go:embed testdata/water.v1.shader
var waterShader []byte

func Example() {
	shader, err := material.ParseShader(waterShader) // written by go generate from water.glsl
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range shader.Bindings(shader.MaterialSet()) {
		fmt.Printf("binding %d: %s, a %s\n", b.Binding, b.Name, b.Kind)
	}
	for _, in := range shader.Program("").Inputs {
		fmt.Printf("location %d: %s %s\n", in.Location, in.Type, in.Name)
	}

	water := material.NewValues(shader)
	fmt.Println(material.Set(water, "ripples[1].center", math32.Vec2(3, 4)))
	fmt.Println(material.Set(water, "sped", 5))
	fmt.Println(len(water.Bytes(0, 0)), "bytes to upload")
	// Output:
	// binding 0: Water, a uniform buffer
	// binding 1: bumps, a combined image sampler
	// location 0: vec3 position
	// location 1: vec2 uv
	// <nil>
	// water.glsl: no parameter "sped" in set 0; did you mean "speed"?
	// 64 bytes to upload
}

func ExampleFind() {
	shader, err := material.ParseShader(waterShader)
	if err != nil {
		log.Fatal(err)
	}
	speed, err := material.Find[float32](material.NewValues(shader), "speed")
	if err != nil {
		log.Fatal(err)
	}
	for range 3 { // each frame
		speed.Set(speed.Get() * 2)
	}
	fmt.Println(speed.Get())
	// Output: 16
}

func ExampleCompile() {
	shader, err := material.Compile(os.DirFS("testdata"), "water.glsl", material.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range shader.Parameters() {
		fmt.Println(p.Type, p.Path, p.Hint.Default)
	}
}
