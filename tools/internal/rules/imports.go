package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Imports checks every file, whatever its platform, against the import table
// and its confinements.
func Imports(w *workspace.Workspace) []string {
	var breaches []string
	for _, m := range w.Modules {
		r, ok := findRow(m.Dir)
		if !ok {
			breaches = append(breaches, m.Dir+": the module has no row in the import table; add one to tools/internal/rules/table.go")
			continue
		}
		for _, f := range m.Files {
			for _, imported := range f.Imports {
				if why := r.forbids(f, imported); why != "" {
					breaches = append(breaches, fmt.Sprintf("%s: imports %s: %s", f.Path, imported, why))
				}
			}
		}
	}
	return breaches
}

// forbids returns why f may not import a package, or "" if it may.
func (r row) forbids(f workspace.File, imported string) string {
	for _, c := range confinements {
		if under(imported, c.imported) && !c.allowed(f) {
			return c.rule
		}
	}
	sibling, isSibling := siblingOf(imported)
	switch {
	case r.anything, isStandard(imported), underAny(imported, r.libraries):
		return ""
	case isSibling && (sibling == r.module || slices.Contains(r.siblings, sibling)):
		return ""
	case underAny(imported, testLibraries):
		if f.IsTest() {
			return ""
		}
		return "only tests may"
	}
	allowed := slices.Concat([]string{"the standard library"}, r.siblings, r.libraries)
	return r.module + " may import only " + strings.Join(allowed, ", ")
}

// siblingOf returns the folder of the Ingot module that holds a package.
func siblingOf(imported string) (string, bool) {
	rest, ok := strings.CutPrefix(imported, workspace.Prefix)
	module, _, _ := strings.Cut(rest, "/")
	return module, ok
}

func isStandard(imported string) bool {
	first, _, _ := strings.Cut(imported, "/")
	return !strings.Contains(first, ".")
}
