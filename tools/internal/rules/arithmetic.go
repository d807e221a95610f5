package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/netplay/fmacheck"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Arithmetic runs [fmacheck.Check] on the packages in some folders, but for their commands.
func Arithmetic(w *workspace.Workspace, t Target, folders ...string) []string {
	var breaches []string
	for _, folder := range folders {
		findings, err := t.inexact(w, folder)
		if err != nil {
			breaches = append(breaches, fmt.Sprintf("%s: %v", folder, err))
		}
		for _, f := range findings {
			breaches = append(breaches, f.String())
		}
	}
	slices.Sort(breaches)
	return slices.Compact(breaches)
}

func (t Target) inexact(w *workspace.Workspace, folder string) ([]fmacheck.Finding, error) {
	packages, err := t.list(w, workspace.Prefix+folder+"/...")
	if err != nil {
		return nil, err
	}
	packages = slices.DeleteFunc(packages, func(p string) bool { return strings.Contains(p+"/", "/cmd/") })
	if len(packages) == 0 {
		return nil, fmt.Errorf("it has no packages for %v, so nothing was checked", t)
	}
	return fmacheck.Check(context.Background(), fmacheck.Options{Dir: w.Root, Env: append(t.env(w), readOnly), Arch: t.Arch}, packages...)
}
