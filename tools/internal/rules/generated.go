package rules

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Generated runs go generate in a copy of the checkout, and names each file that it changes.
func Generated(w *workspace.Workspace) []string {
	before, err := git.WorkingTree(w.Root)
	if err != nil {
		return []string{err.Error()}
	}
	after, err := generate(before)
	if err != nil {
		return []string{err.Error()}
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	var breaches []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !bytes.Equal(before[name], after[name]) && name != "go.work.sum" {
			breaches = append(breaches, name+": is not what its generator writes; run make generate")
		}
	}
	return breaches
}

func generate(tree git.Tree) (git.Tree, error) {
	dir, err := workspace.ScratchDir("generate")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := tree.Write(dir); err != nil {
		return nil, err
	}
	if out, err := runGo(dir, []string{"GOWORK=" + filepath.Join(dir, "go.work")}, "generate", "work"); err != nil {
		return nil, fmt.Errorf("go generate fails: %w: %s", err, out)
	}
	return git.WorkingTree(dir)
}
