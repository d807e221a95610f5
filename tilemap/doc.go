// Package tilemap is a 2D level as plain data: layers of tiles, images and objects, where each is drawn, and the
// outlines of what is solid. Packages tiled and ldtk read it from those editors' files. It needs no GPU and no cgo.
//
//	m, err := tiled.Load(os.DirFS("levels"), "cave.tmx")
//	if err != nil {
//		log.Fatal(err)
//	}
//	ground := m.Layer("ground")
//	if tile := m.Tile(ground.At(image.Pt(3, 7))); tile != nil {
//		fmt.Println(tile.Class, tile.Source)
//	}
//
// Lengths are in pixels of the map's picture, with Y down, and angles in radians clockwise, as in the editors.
// Any number of goroutines may read a map that none changes.
package tilemap
