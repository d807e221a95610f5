package host

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Kind is what a shader is for, which follows from the files that it includes.
type Kind uint8

// The kinds.
const (
	Surface Kind = iota
	Sprites
	Post
	Compute
)

// SpriteAdvice ends an error about a shader that is, or should be, for layers.
const SpriteAdvice = "a layer's shader includes ingot/sprite_fragment.glsl"

// KindOf returns what a shader is for.
func KindOf(s *material.Shader) Kind {
	_, post := s.Binding(inputs[PostSource].name)
	switch {
	case Variant(s, Color).Stages[0].Stage == shaderreflect.Compute:
		return Compute
	case slices.ContainsFunc(declaredInputs(s), forSprites):
		return Sprites
	case post:
		return Post
	}
	return Surface
}

// Variant returns the program of that name, or else the shader's first.
func Variant(s *material.Shader, name string) *material.Program {
	return cmp.Or(s.Program(name), s.Programs()[0])
}

func declaredInputs(s *material.Shader) (all []material.Binding) {
	for set := range s.MaterialSet() {
		all = append(all, s.Bindings(set)...)
	}
	return all
}

func forSprites(b material.Binding) bool {
	return strings.HasPrefix(strings.ToLower(b.Name), "ingotsprite")
}
