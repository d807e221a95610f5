// Package link is where the public packages leave the unexported functions
// that the rest of the engine calls. They import it, so it cannot name their
// types: package backstage gives each function its type back, and describes it.
package link

import (
	"io/fs"
	"log/slog"
)

// Functions of package scene.
var (
	NewScene   any
	LoadScene  any
	ParseScene any
	NewTypes   any
	Register   any
	Sync       any
	Step       any
	Animate    any
	Review     any
	Physics    any
	Listen     any
	SetBlend   any
	Drawn      any
	Sample     any

	DrawnUnder    any
	DrawnRotation any
)

// Functions of package library.
var (
	NewLibrary     any
	Freed          any
	Checkpoint     any
	Reload         any
	Shape          any
	AddPlaceholder any
)

// Functions of packages input and ui.
var (
	SetOrigin    any
	OnMistyped   any
	CheckpointUI any
)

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
