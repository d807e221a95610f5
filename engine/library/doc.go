// Package library loads, shares and releases a game's assets, and names them
// by handles that components can hold.
//
//	assets := e.Assets() // e is an *engine.Engine
//	ship, err := assets.LoadModel("models/ship.glb")
//	if err != nil {
//		return err
//	}
//	e.Scene().Spawn(scene.Model{Asset: ship})
//
// Loading a path again gives the same handle and reads nothing. Each load or add
// is matched by one [Library.Release], and the last frees the asset; a game need
// not release what it uses until it ends. A path may use backslashes and, where
// only one file matches, another letter case.
//
// A handle is a slot and that slot's generation, so one that was released misses
// instead of reaching the slot's next asset. Zero is no asset. Handles differ
// from run to run: what lasts is an asset's [Source].
//
// A plugin adds kinds of asset with [NewKind]. With HotReload, an asset follows its files
// and keeps its handle; see [Library.Version].
//
// Everything here is plain memory. The engine makes the GPU's copy of an asset
// when it is first drawn. A library belongs to one goroutine.
package library
