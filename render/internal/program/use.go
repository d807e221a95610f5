package program

import (
	"fmt"

	"github.com/ingot3d/ingot/render/internal/host"
)

// Use is a set of ways in which a material is drawn. Each asks something of its shader.
type Use uint8

// The uses.
const (
	OnSurfaces Use = 1 << iota
	InDraw         // on surfaces that are no instances of a scene
	NoMesh
	OnSprites
	AsPost
)

// suits returns why the parameters, which are up to date, cannot be drawn in those ways.
func (p *parameters) suits(u Use) error {
	const postAdvice = "a full-screen pass includes ingot/post_fragment.glsl"
	program := p.Program
	name, kind, needsMesh := program.Shader.Name(), program.Kind, len(program.Attributes(ColorPass)) > 0
	switch {
	case u&OnSprites != 0 && kind != host.Sprites:
		return fmt.Errorf("%s does not draw sprites; %s", name, host.SpriteAdvice)
	case u&OnSurfaces != 0 && kind == host.Sprites:
		return fmt.Errorf("%s draws sprites, but a mesh has it; give it to a layer", name)
	case u&OnSurfaces != 0 && kind == host.Post:
		return fmt.Errorf("%s is a full-screen pass, but a mesh has it; put it in Frame.Post, or in the engine, Environment.Post", name)
	case u&AsPost != 0 && kind == host.Sprites:
		return fmt.Errorf("%s: it draws sprites; %s", name, postAdvice)
	case u&AsPost != 0 && (needsMesh || program.Reads.Has(host.Visible)):
		return fmt.Errorf("%s: it draws meshes; %s", name, postAdvice)
	case u&NoMesh != 0 && needsMesh:
		return fmt.Errorf("%s reads a mesh's attributes, but the draw has no Mesh; give it one, or make the vertices from gl_VertexIndex", name)
	case u&InDraw != 0 && program.Reads.Has(host.Visible) && program.Shader.HostVersion() < 2:
		return fmt.Errorf("%s was compiled for interface 1, which draws only a scene's instances; compile it again", name)
	case u&InDraw != 0 && p.unsized != nil:
		return p.errNoBuffer(p.unsized)
	}
	return nil
}
