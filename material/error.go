package material

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/material/internal/glsl"
)

// ErrNoCompiler is wrapped by the error from [Compile] when glslc cannot be found.
var ErrNoCompiler = glsl.ErrNoCompiler

// Error is a fault in a shader, at a place in the author's own files. It prints as one line.
type Error struct {
	File string // as the file system or the #include names it
	Line int    // from 1; 0 if the fault is not on one line
	Err  error
}

func (e *Error) Error() string {
	return glsl.Pos{File: e.File, Line: e.Line}.String() + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func errorAt(at glsl.Pos, format string, args ...any) error {
	return &Error{at.File, at.Line, fmt.Errorf(format, args...)}
}

func errorIn(file, format string, args ...any) error {
	return errorAt(glsl.Pos{File: file}, format, args...)
}

func exported(err error) error {
	if e, ok := errors.AsType[*glsl.Error](err); ok {
		return &Error{e.File, e.Line, e.Err}
	}
	return err
}
