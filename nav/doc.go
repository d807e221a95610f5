// Package nav bakes navigation meshes from triangles, and finds paths on them.
//
//	mesh, err := nav.Bake(ctx, triangles, nav.Options{})
//	if err != nil {
//		return err
//	}
//	path, status := nav.NewQuery(mesh).Path(nil, from, to)
//
// Y is up, lengths are in metres and angles in radians. A [Mesh] never changes: doors, obstacles and links make a new
// one, which shares most of the old. A [Query] holds the scratch memory of one goroutine.
// The same input gives the same bits on every machine, and on any number of workers.
package nav
