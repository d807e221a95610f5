// Package release turns a checkout into the modules that users download.
//
// A version is its content. The versions file holds the hash of each module as
// released; a module whose hash differs is never given that version again.
package release

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"
	"golang.org/x/mod/zip"

	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Module is one version of a module, as users get it.
type Module struct {
	Dir     string
	Version string
	Sum     string   // its hash in a go.sum
	files   git.Tree // relative to Dir
	needs   []*Module
}

// Path returns the module's import path.
func (m *Module) Path() string { return workspace.Prefix + m.Dir }

// Tag returns the git tag of this version.
func (m *Module) Tag() string { return m.Dir + "/" + m.Version }

// chooser gives a module its version, once its files are final.
type chooser func(*Module) string

// cutter cuts a tree into modules, each after the siblings that it requires.
type cutter struct {
	tree     git.Tree
	versions workspace.Versions
	choose   chooser
	done     map[string]*Module // nil while one is being cut
}

// cut returns the modules that versions lists, in the order of their folders.
func cut(tree git.Tree, versions workspace.Versions, choose chooser) ([]*Module, error) {
	c := cutter{tree, versions, choose, map[string]*Module{}}
	var modules []*Module
	for _, dir := range versions.Dirs() {
		m, err := c.module(dir)
		if err != nil {
			return nil, err
		}
		modules = append(modules, m)
	}
	return modules, nil
}

func (c cutter) module(dir string) (*Module, error) {
	if m, seen := c.done[dir]; seen {
		if m == nil {
			return nil, fmt.Errorf("%s/go.mod: it requires itself through its siblings; break the circle", dir)
		}
		return m, nil
	}
	c.done[dir] = nil
	m := &Module{Dir: dir}
	var err error
	if m.files, err = filesOf(c.tree, dir); err != nil {
		return nil, err
	}
	if err := c.rewriteGoMod(m); err != nil {
		return nil, err
	}
	m.rewriteGoSum()
	m.Version = c.choose(m)
	m.Sum = m.sumAs(m.Version)
	c.done[dir] = m
	return m, nil
}

// filesOf returns the files that the go command would put in the zip of dir.
func filesOf(tree git.Tree, dir string) (git.Tree, error) {
	files := git.Tree{}
	if license, ok := tree["LICENSE"]; ok {
		files["LICENSE"] = license
	}
	for name, content := range tree {
		// Attributes could make git's archive of a tag differ from its files.
		if name, ok := strings.CutPrefix(name, dir+"/"); ok && path.Base(name) != ".gitattributes" {
			files[name] = content
		}
	}
	if files["go.mod"] == nil {
		return nil, fmt.Errorf("%s: %s has no go.mod; remove its line", workspace.VersionsFile, dir)
	}
	checked, err := zip.CheckFiles(zipFiles(files))
	if err != nil {
		return nil, fmt.Errorf("%s: cannot be a module: %s", dir, strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	for _, omitted := range checked.Omitted { // nested modules and vendored packages
		delete(files, omitted.Path)
	}
	return files, nil
}

// rewriteGoMod drops the replace lines, and requires each sibling at the version it was just given.
func (c cutter) rewriteGoMod(m *Module) error {
	mod, err := modfile.Parse(m.Dir+"/go.mod", m.files["go.mod"], nil)
	if err != nil {
		return err
	}
	for _, r := range mod.Require {
		dir, ok := strings.CutPrefix(r.Mod.Path, workspace.Prefix)
		if !ok {
			continue
		}
		if _, listed := c.versions[dir]; !listed {
			return fmt.Errorf("%s/go.mod: requires %s, which is not released; add it to %s", m.Dir, dir, workspace.VersionsFile)
		}
		sibling, err := c.module(dir)
		if err != nil {
			return err
		}
		m.needs = append(m.needs, sibling)
	}
	for _, r := range mod.Replace {
		if err := mod.DropReplace(r.Old.Path, r.Old.Version); err != nil {
			return err
		}
	}
	m.files["go.mod"], err = m.withRequirements(mod)
	return err
}

func (m *Module) withRequirements(mod *modfile.File) ([]byte, error) {
	for _, sibling := range m.needs {
		if err := mod.AddRequire(sibling.Path(), sibling.Version); err != nil {
			return nil, err
		}
	}
	mod.Cleanup()
	return mod.Format()
}

// rewriteGoSum adds the siblings' hashes, which a replace line had made needless.
func (m *Module) rewriteGoSum() {
	if len(m.needs) == 0 {
		return
	}
	sums := map[module.Version]string{}
	for line := range strings.Lines(string(m.files["go.sum"])) {
		if f := strings.Fields(line); len(f) == 3 && !strings.HasPrefix(f[0], workspace.Prefix) {
			sums[module.Version{Path: f[0], Version: f[1]}] = f[2]
		}
	}
	for _, s := range m.needs {
		sums[module.Version{Path: s.Path(), Version: s.Version}] = s.Sum
		sums[module.Version{Path: s.Path(), Version: s.Version + "/go.mod"}] = hash(git.Tree{"go.mod": s.files["go.mod"]}, "")
	}
	keys := slices.Collect(maps.Keys(sums))
	module.Sort(keys)
	var text []byte
	for _, key := range keys {
		text = fmt.Appendln(text, key.Path, key.Version, sums[key])
	}
	m.files["go.sum"] = text
}

// sumAs returns the hash that the module would have under a version.
func (m *Module) sumAs(version string) string { return hash(m.files, m.Path()+"@"+version+"/") }

func hash(files git.Tree, prefix string) string {
	var names []string
	for name := range files {
		names = append(names, prefix+name)
	}
	sum, err := dirhash.Hash1(names, func(name string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(files[name[len(prefix):]])), nil
	})
	if err != nil {
		panic(err) // only for a name with a line break, which zip.CheckFiles refuses
	}
	return sum
}
