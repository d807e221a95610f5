package scene

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Model draws a model at its entity. Entities with the same asset and material
// share draw calls, whatever their other fields hold.
type Model struct {
	Asset    library.Model            // zero, or one that was released, draws nothing
	Material library.Material         // for every part; zero, or one that was released, means the asset's own
	Tint     opt.Value[math32.Color4] // multiplies the base colour; unset means white
	Glow     math32.Color             // light given off, added to the material's
	User     math32.Vector4           // what ingotUser() returns in a custom shader
	Hidden   bool
	NoShadow bool        // it casts none
	Mask     render.Mask // the groups that it is in, for a [Camera]'s Mask; 0 means the first
}
