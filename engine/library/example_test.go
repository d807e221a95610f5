package library_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/ingot3d/ingot/engine"
)

// Two loads of a path share one asset, which the second Release frees.
func Example() {
	files := fstest.MapFS{"sail.obj": {Data: []byte("v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n")}}
	e, err := engine.New(engine.Options{Files: files})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()

	assets := e.Assets()
	sail, err := assets.LoadModel("sail.obj")
	if err != nil {
		fmt.Println(err)
		return
	}
	again, _ := assets.LoadModel("sail.obj")
	fmt.Println("shared:", sail == again)

	assets.Release(again)
	fmt.Println("triangles:", assets.Model(sail).TriangleCount())
	assets.Release(sail)
	fmt.Println("freed:", assets.Model(sail) == nil)
	// Output:
	// shared: true
	// triangles: 1
	// freed: true
}
