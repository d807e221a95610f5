package nav_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
)

func Example() {
	v := math32.Vec3
	mesh, err := nav.Bake(context.Background(), []nav.Triangle{{A: v(-20, 0, -9), B: v(0, 0, 30), C: v(20, 0, -9)}}, nav.Options{})
	if err != nil {
		log.Fatal(err)
	}
	mesh, _ = mesh.WithVolumes([]nav.Volume{nav.Box(v(0, 1, 0), v(1, 1, 3), 0, nav.Blocked)})
	path, status := nav.NewQuery(mesh).Path(nil, v(-5, 0, 1), v(5, 0, 1))
	fmt.Printf("%v, by %.0f\n", status, path[1].Position)
	// Output: complete, by {-1 0 3}
}
