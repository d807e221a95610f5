// Package link is where packages scene and library leave the unexported functions
// that the rest of the engine calls. Both import it, so it cannot name their
// types: package backstage gives each function its type back, and describes it.
package link

import (
	"io/fs"
	"log/slog"
)

// Functions of package scene.
var NewScene, LoadScene, ParseScene, NewTypes, Register, Sync, Step, Animate, Review, Physics, Listen, SetBlend, Drawn, Sample any

// Functions of package library.
var NewLibrary, Freed, Checkpoint, Reload, Shape, AddPlaceholder any

// LibraryOptions are the fields of the engine's options that have these names.
type LibraryOptions struct {
	Files       fs.FS
	ShaderCache string
	Logger      *slog.Logger
}

// TypeOptions are scene.TypeOptions without their type parameter.
type TypeOptions struct {
	New     func() any // returns a pointer to a default value
	Aliases []string
	Unsaved bool
}
