package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/typecheck"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// BuildsWithoutCgo type-checks every package for a target with CGO_ENABLED=0,
// apart from tools and those that reach ImGui. engine/window and audio/speaker
// are included: without cgo they must still build, and fail when opened.
func BuildsWithoutCgo(w *workspace.Workspace, t Target) []string {
	listed, err := t.list(w, "work")
	if err != nil {
		return []string{err.Error()}
	}
	exempt := reachImGui(w)
	packages := slices.DeleteFunc(listed, func(p string) bool { return exempt[p] || under(p, workspace.Prefix+"tools") })
	// The go command leaves a package out of "work" when cgo's absence empties it.
	for _, dir := range []string{"engine/window", "audio/speaker"} {
		module, _, _ := strings.Cut(dir, "/")
		if m := w.Module(module); m != nil && slices.ContainsFunc(m.Files, in(dir)) {
			packages = append(packages, workspace.Prefix+dir)
		}
	}
	if err := check(typecheck.New(w.Root, typecheck.Build{OS: t.OS, Arch: t.Arch, Cgo: "0"}), packages); err != nil {
		return []string{fmt.Sprintf("%v: does not build without cgo: %v", t, err)}
	}
	return nil
}

// check reads packages, and the libraries that they import, in full.
func check(sources *typecheck.Sources, packages []string) error {
	if len(packages) == 0 {
		return nil
	}
	if _, err := sources.List(packages...); err != nil {
		return err
	}
	paths := slices.Sorted(maps.Keys(sources.Listed))
	// This puts a package after all that it imports.
	slices.SortStableFunc(paths, func(a, b string) int { return len(sources.Listed[a].Deps) - len(sources.Listed[b].Deps) })
	for _, path := range paths {
		if isStandard(path) {
			continue
		}
		if err := sources.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// reachImGui returns the packages that import ImGui or its layer, however indirectly.
func reachImGui(w *workspace.Workspace) map[string]bool {
	reached := map[string]bool{workspace.Prefix + imguiLayer: true}
	needsImGui := func(imported string) bool { return reached[imported] || under(imported, imgui) }
	for before := 0; before != len(reached); {
		before = len(reached)
		for _, m := range w.Modules {
			for _, f := range m.Files {
				if !f.IsTest() && slices.ContainsFunc(f.Imports, needsImGui) {
					reached[workspace.Prefix+f.Dir()] = true
				}
			}
		}
	}
	return reached
}
