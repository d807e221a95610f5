package rules

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Target is a platform to compile for, without cgo.
type Target struct {
	OS, Arch string
	AMD64    string // the value of GOAMD64; "" means v1
}

func (t Target) String() string { return strings.TrimSuffix(t.OS+"-"+t.Arch+"-"+t.AMD64, "-") }

// list returns the packages that match a pattern and have more than tests for t.
func (t Target) list(w *workspace.Workspace, pattern string) ([]string, error) {
	out, err := t.run(w, "list", "-e", "-f", "{{if .GoFiles}}package {{.ImportPath}}{{end}}", pattern)
	if err != nil {
		return nil, fmt.Errorf("%v: go list %s: %w: %s", t, pattern, err, out)
	}
	var packages []string
	for line := range strings.Lines(out) {
		if p, ok := strings.CutPrefix(line, "package "); ok {
			packages = append(packages, strings.TrimSpace(p))
		}
	}
	return packages, nil
}

func (t Target) run(w *workspace.Workspace, args ...string) (string, error) {
	return runGo(w.Root, t.env(w), args...)
}

func (t Target) env(w *workspace.Workspace) []string {
	return []string{
		"GOWORK=" + filepath.Join(w.Root, "go.work"), "CGO_ENABLED=0",
		"GOOS=" + t.OS, "GOARCH=" + t.Arch, "GOAMD64=" + cmp.Or(t.AMD64, "v1"),
	}
}

// readOnly replaces the caller's GOFLAGS, such as -race, which may not suit another platform.
const readOnly = "GOFLAGS=-mod=readonly"

func runGo(dir string, env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{readOnly}, env)
	out, err := cmd.CombinedOutput()
	return string(out), err
}
