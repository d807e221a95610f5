package shaderreflect_test

import (
	"fmt"
	"log"
	"os"

	"github.com/ingot3d/ingot/shaderreflect"
)

func ExampleParse() {
	code, err := os.ReadFile("testdata/tint.frag.spv")
	if err != nil {
		log.Fatal(err)
	}
	module, err := shaderreflect.Parse(code)
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range module.Resources {
		fmt.Printf("binding %d: %s, a %s\n", r.Binding, r.Name, r.Kind)
		for _, m := range r.Type.Base().Members {
			fmt.Printf("  %s %s: %d bytes at %d\n", m.Type, m.Name, m.Type.Size, m.Offset)
		}
	}
	// Output:
	// binding 1: albedo, a combined image sampler
	// binding 0: params, a uniform buffer
	//   vec3 tint: 12 bytes at 0
	//   float gain: 4 bytes at 12
	//   mat3[2] transforms: 96 bytes at 16
}
