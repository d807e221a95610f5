package rules

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/netplay/fmacheck"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Arithmetic runs [fmacheck.Check] on the packages in some folders, but for their commands.
// It takes them all in one build, as a build for each would compile what they share again.
func Arithmetic(w *workspace.Workspace, t Target, folders ...string) []string {
	var breaches, packages, listed []string
	for _, folder := range folders {
		if found, err := t.libraries(w, folder); err != nil {
			breaches = append(breaches, fmt.Sprintf("%s: %v", folder, err))
		} else {
			packages, listed = append(packages, found...), append(listed, folder)
		}
	}
	if len(packages) == 0 {
		return breaches
	}
	findings, err := fmacheck.Check(context.Background(), fmacheck.Options{Dir: w.Root, Env: append(t.env(w), readOnly), Arch: t.Arch}, packages...)
	if err != nil {
		return append(breaches, fmt.Sprintf("%s: %v", strings.Join(listed, ", "), err))
	}
	for _, folder := range listed {
		if !hasCode(w, folder) {
			breaches = append(breaches, folder+": it has no functions, so nothing was checked")
		}
	}
	for _, f := range findings {
		breaches = append(breaches, f.String())
	}
	slices.Sort(breaches)
	return slices.Compact(breaches)
}

func (t Target) libraries(w *workspace.Workspace, folder string) ([]string, error) {
	packages, err := t.list(w, workspace.Prefix+folder+"/...")
	if err != nil {
		return nil, err
	}
	packages = slices.DeleteFunc(packages, func(p string) bool { return strings.Contains(p+"/", "/cmd/") })
	if len(packages) == 0 {
		return nil, fmt.Errorf("it has no packages for %v, so nothing was checked", t)
	}
	return packages, nil
}

func hasCode(w *workspace.Workspace, folder string) bool {
	module, _, _ := strings.Cut(folder, "/")
	m := w.Module(module)
	return m != nil && slices.ContainsFunc(m.Files, func(f workspace.File) bool {
		if f.IsTest() || !under(f.Dir(), folder) {
			return false
		}
		code, err := os.ReadFile(filepath.Join(w.Root, f.Path))
		return err == nil && strings.Contains(string(code), "func ")
	})
}
