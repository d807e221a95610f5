// Shadergen compiles one-file GLSL shaders for embedding, with no renderer's
// includes or variants. See the shadergen package for its flags.
//
//	//go:generate go run github.com/ingot3d/ingot/material/cmd/shadergen water.glsl
package main

import (
	"os"

	"github.com/ingot3d/ingot/material/shadergen"
)

func main() { os.Exit(shadergen.Run(nil, os.Args[1:], os.Stderr)) }
