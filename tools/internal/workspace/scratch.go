package workspace

import (
	"fmt"
	"os"
	"path/filepath"
)

// ScratchDir makes an empty folder for Go code, which the caller removes. The build cache knows a
// package by its folder, so a purpose gets the same one each time, unless it is in use at the moment.
func ScratchDir(purpose string) (string, error) {
	name := fmt.Sprintf("ingot-%s-%d", purpose, os.Getuid())
	if dir := filepath.Join(os.TempDir(), name); os.Mkdir(dir, 0o700) == nil {
		return dir, nil
	}
	return os.MkdirTemp("", name)
}
