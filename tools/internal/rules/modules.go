package rules

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Modules checks that go.work lists every module, and that each go.mod
// requires its siblings at a real version with a relative replace.
func Modules(w *workspace.Workspace) []string {
	var breaches []string
	for _, m := range w.Modules {
		if !slices.ContainsFunc(w.Work.Use, func(u *modfile.Use) bool { return path.Clean(u.Path) == m.Dir }) {
			breaches = append(breaches, fmt.Sprintf("go.work: %s is not listed; run go work use ./%[1]s", m.Dir))
		}
		for _, problem := range slices.Concat(checkName(m), checkRequires(m), checkReplaces(w, m)) {
			breaches = append(breaches, m.Dir+"/go.mod: "+problem)
		}
	}
	return breaches
}

// StandAlone checks that each module, with its tests, finds every package it
// needs from its own go.mod and go.sum. The workspace hides what they lack.
func StandAlone(w *workspace.Workspace) []string {
	var breaches []string
	for _, m := range w.Modules {
		out, err := runGo(filepath.Join(w.Root, m.Dir), []string{"GOWORK=off"}, "list", "-deps", "-test", "-f", "{{/* errors alone */}}", "./...")
		if err != nil {
			breaches = append(breaches, fmt.Sprintf("%s: does not load with GOWORK=off; run GOWORK=off go mod tidy there: %v: %s", m.Dir, err, out))
		}
	}
	return breaches
}

func checkName(m *workspace.Module) []string {
	if want := workspace.Prefix + m.Dir; m.Mod.Module == nil || m.Mod.Module.Mod.Path != want {
		return []string{"the module must be named " + want}
	}
	return nil
}

func checkRequires(m *workspace.Module) []string {
	var problems []string
	r, hasRow := findRow(m.Dir)
	required := requiredSiblings(m)
	for _, sibling := range slices.Sorted(maps.Keys(required)) {
		if version := required[sibling]; version == "v0.0.0" || module.IsPseudoVersion(version) {
			problems = append(problems, fmt.Sprintf("requires %s at %s; give a real version, such as v0.1.0", sibling, version))
		}
		if hasRow && sibling != support && !slices.Contains(r.siblings, sibling) {
			problems = append(problems, fmt.Sprintf("requires %s, which it may not import", sibling))
		}
	}
	for _, f := range m.Files {
		for _, imported := range f.Imports {
			if sibling, ok := siblingOf(imported); ok && sibling != m.Dir && required[sibling] == "" {
				problems = append(problems, fmt.Sprintf("does not require %s, which %s imports", sibling, f.Path))
			}
		}
	}
	return problems
}

func checkReplaces(w *workspace.Workspace, m *workspace.Module) []string {
	var problems []string
	replaced := map[string]bool{}
	for _, r := range m.Mod.Replace {
		sibling, ok := siblingOf(r.Old.Path)
		replaced[sibling] = ok
		switch {
		case !ok:
			problems = append(problems, fmt.Sprintf("replaces %s, which would not hold for the module's users", r.Old.Path))
		case r.New.Path != "../"+sibling || r.Old.Version != "":
			problems = append(problems, fmt.Sprintf("must replace every version of %s with ../%[1]s", sibling))
		}
	}
	// The go command ignores a dependency's replace lines, so siblings of siblings count too.
	reached := map[string]bool{}
	reach(w, m, reached)
	for _, sibling := range slices.Sorted(maps.Keys(reached)) {
		if !replaced[sibling] && sibling != m.Dir {
			problems = append(problems, fmt.Sprintf("lacks: replace %s%s => ../%[2]s", workspace.Prefix, sibling))
		}
	}
	return problems
}

func reach(w *workspace.Workspace, m *workspace.Module, reached map[string]bool) {
	for sibling := range requiredSiblings(m) {
		seen := reached[sibling]
		reached[sibling] = true
		if next := w.Module(sibling); next != nil && !seen {
			reach(w, next, reached)
		}
	}
}

// requiredSiblings maps the folder of each sibling that m requires to its version.
func requiredSiblings(m *workspace.Module) map[string]string {
	versions := map[string]string{}
	for _, r := range m.Mod.Require {
		if sibling, ok := siblingOf(r.Mod.Path); ok {
			versions[sibling] = r.Mod.Version
		}
	}
	return versions
}
