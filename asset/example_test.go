package asset_test

import (
	"fmt"
	"log"
	"os"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func ExampleLoad() {
	model, err := asset.Load(os.DirFS("testdata"), "sails.gltf", asset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for primitive, world := range model.Primitives() {
		fmt.Println(primitive.Mesh.Name, primitive.Mesh.TriangleCount(), world.Translation())
	}
	fmt.Println("size", model.Bounds().Size())
	// Output:
	// sail 1 {0 1 0}
	// sail 1 {2 1 0}
	// size {3 2 0}
}

func ExampleNewModel() {
	crate := asset.NewModel(asset.Primitive{
		Mesh:     asset.NewBox(asset.BoxOptions{Size: math32.Vec3(2, 1, 1)}),
		Material: &asset.Material{BaseColor: opt.Of(math32.Hex(0xb5651d).Alpha(1))},
	})
	fmt.Println(crate.TriangleCount(), crate.Bounds().Max)
	// Output: 12 {1 0.5 0.5}
}
