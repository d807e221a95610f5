// Package asset loads models and images as plain data, with no GPU and no cgo.
//
//	package main
//
//	import (
//		"fmt"
//		"log"
//		"os"
//
//		"github.com/ingot3d/ingot/asset"
//	)
//
//	func main() {
//		model, err := asset.Load(os.DirFS("models"), "ship.glb", asset.Options{})
//		if err != nil {
//			log.Fatal(err)
//		}
//		for primitive, world := range model.Primitives() {
//			fmt.Println(primitive.Mesh.Name, primitive.Mesh.TriangleCount(), world.Translation())
//		}
//	}
//
// [Load] reads glTF 2.0 and OBJ, and [LoadImage] reads PNG, JPEG, WebP and Radiance HDR,
// from any [io/fs.FS]. [Start] and [StartImage] do the same in the background.
// [Animation.Sample] plays a clip into a [Pose]. [NewBox], [NewSphere],
// [NewCapsule], [NewCylinder] and [NewPlane] make meshes without a file.
// [Mesh.GenerateLODs] and [Mesh.AddLOD] give a mesh levels of detail.
//
// Space is right-handed with Y up, in metres, as in glTF. A model changes only
// when it is asked to, so any number of goroutines may read one.
package asset
