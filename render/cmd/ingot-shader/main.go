// Command ingot-shader compiles one-file GLSL materials against the renderer's
// ingot/*.glsl, so that a game can embed them and its players need no compiler.
//
//	//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader floor.glsl
//
// writes floor.shader, which render.ParseShader reads. It needs glslc on the path.
// Run it with -h for its flags.
package main

import (
	"os"

	"github.com/ingot3d/ingot/material/shadergen"
	"github.com/ingot3d/ingot/render/internal/host"
)

func main() { os.Exit(shadergen.Run(host.Host, os.Args[1:], os.Stderr)) }
