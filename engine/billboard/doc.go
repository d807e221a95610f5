// Package billboard is a plugin that places pictures and text in the 3D world, where nearer things hide them.
//
//	if err := e.Use(billboard.Plugin()); err != nil {
//		return err
//	}
//	e.Scene().Spawn(scene.At(0, 2, 0), billboard.Text{Text: "Ada"})
//	e.Scene().Spawn(scene.At(3, 1, 0), billboard.Billboard{Texture: bush, Facing: billboard.Upright, Cutout: true})
//
// Both components turn on the GPU, towards each view that draws them. One that stays as it is costs the plugin nothing in a frame.
package billboard
