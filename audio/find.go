package audio

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// findFile returns name as fsys spells it, or as it is if no file matches. It
// follows the rules of asset.FindFile, which this module may not import.
func findFile(fsys fs.FS, name string) (string, error) {
	exists := func(name string) bool { _, err := fs.Stat(fsys, name); return err == nil }
	if exists(name) || path.IsAbs(name) {
		return name, nil
	}
	found := "."
	for part := range strings.SplitSeq(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/") {
		if !exists(path.Join(found, part)) {
			entries, _ := fs.ReadDir(fsys, found) // what cannot be listed holds no match
			entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.EqualFold(e.Name(), part) })
			switch len(entries) {
			case 0:
				return name, nil
			case 1:
				part = entries[0].Name()
			default:
				return "", fmt.Errorf("%q could be %q or %q; match the letter case of one", part, entries[0].Name(), entries[1].Name())
			}
		}
		found = path.Join(found, part)
	}
	return found, nil
}
