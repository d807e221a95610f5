//go:build !amd64 && !arm64

package wide

import "github.com/ingot3d/ingot/math32"

const useSIMD = false

// These are never called: they let the branches on useSIMD compile.

func lowestSIMD([]Vec, *Plane, *[MaxRanked]float32) uint32                 { return 0 }
func separationSIMD([]Planes, *[4]math32.Vector3, []math32.Vector3) uint32 { return 0 }
func walkSIMD(*Node, *Walk)                                                {}

func crossSIMD(*Node, *Slabs, *Floats) uint32 { return 0 }

func cheapestSIMD(*Node, *math32.Box3) uint32 { return 0 }
