//go:build amd64 || arm64

package wide

import "github.com/ingot3d/ingot/math32"

//go:noescape
func lowestSIMD(points []Vec, plane *Plane, heights *[MaxRanked]float32) uint32

//go:noescape
func separationSIMD(planes []Planes, frame *[4]math32.Vector3, points []math32.Vector3) uint32

//go:noescape
func walkSIMD(nodes *Node, walk *Walk)

//go:noescape
func crossSIMD(node *Node, slabs *Slabs, enter *Floats) uint32

//go:noescape
func cheapestSIMD(node *Node, box *math32.Box3) uint32
