package rules

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Versions checks that the versions file lists every module but tools, and that
// each go.mod requires its siblings at the versions there.
func Versions(w *workspace.Workspace) []string {
	text, err := os.ReadFile(filepath.Join(w.Root, workspace.VersionsFile))
	if err != nil {
		return []string{err.Error()}
	}
	versions, err := workspace.ParseVersions(text)
	if err != nil {
		return []string{err.Error()}
	}
	var breaches []string
	for _, dir := range versions.Dirs() {
		if dir == "tools" || w.Module(dir) == nil {
			breaches = append(breaches, fmt.Sprintf("%s: %s is not a module to release; remove its line", workspace.VersionsFile, dir))
		}
	}
	for _, m := range w.Modules {
		if _, listed := versions[m.Dir]; !listed && m.Dir != "tools" {
			breaches = append(breaches, fmt.Sprintf("%s: lacks the line: %s v0.1.0", workspace.VersionsFile, m.Dir))
		}
		required := requiredSiblings(m)
		for _, sibling := range slices.Sorted(maps.Keys(required)) {
			if want, listed := versions[sibling]; listed && required[sibling] != want.Number {
				breaches = append(breaches, fmt.Sprintf("%s/go.mod: requires %s %s, but %s has %s; run make release, or require that",
					m.Dir, sibling, required[sibling], workspace.VersionsFile, want.Number))
			}
		}
	}
	return breaches
}
