package shadergen_test

import (
	"io/fs"
	"os"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/material/shadergen"
)

// The main of a renderer's own command, which compiles each shader for two passes.
func ExampleRun() {
	host := &material.Host{
		Version:  1,
		Includes: []fs.FS{os.DirFS("include")},
		Variants: []material.Variant{{Name: "color"}, {Name: "shadow", Defines: map[string]string{"SHADOW": "1"}}},
	}
	os.Exit(shadergen.Run(host, os.Args[1:], os.Stderr))
}
