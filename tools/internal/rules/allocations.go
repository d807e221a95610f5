package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

var allocsPerRun = regexp.MustCompile(`testing\.AllocsPerRun\(([^,]+),`)

// AllocationCounts checks that tests count every allocation. AllocsPerRun rounds
// its mean down, so 119 allocations in 120 runs would pass for none. Two runs forgive
// only one, which the runtime itself makes now and then on a busy machine.
func AllocationCounts(w *workspace.Workspace) []string {
	var breaches []string
	for _, m := range w.Modules {
		for _, f := range m.Files {
			if !f.IsTest() {
				continue
			}
			text, err := os.ReadFile(filepath.Join(w.Root, f.Path))
			if err != nil {
				return []string{err.Error()}
			}
			for i, line := range strings.Split(string(text), "\n") {
				for _, call := range allocsPerRun.FindAllStringSubmatch(line, -1) {
					if call[1] != "2" {
						breaches = append(breaches, fmt.Sprintf("%s:%d: AllocsPerRun rounds its mean down; ask for 2 runs, and loop inside each", f.Path, i+1))
					}
				}
			}
		}
	}
	return breaches
}
