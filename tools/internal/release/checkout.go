package release

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Checkout is a working tree as it was when opened, with what history it has.
type Checkout struct {
	// Modules holds every listed module. One that is not as released has a
	// preview's version, which is made from its content: v0.1.1-dev.h0123456789ab.
	Modules []*Module

	root     string
	tree     git.Tree
	versions workspace.Versions
	history  history
}

// Open reads the checkout at root, which need not be a git repository.
func Open(root string) (*Checkout, error) {
	c := &Checkout{root: root}
	var err error
	if c.tree, err = git.WorkingTree(root); err != nil {
		return nil, err
	}
	if c.versions, err = workspace.ParseVersions(c.tree[workspace.VersionsFile]); err != nil {
		return nil, err
	}
	if len(c.versions) == 0 {
		return nil, fmt.Errorf("%s: the file is missing or lists no module; add a line such as: ecs v0.1.0", workspace.VersionsFile)
	}
	if c.history, err = readHistory(root); err != nil {
		return nil, err
	}
	c.Modules, err = cut(c.tree, c.versions, func(m *Module) string {
		if c.isReleased(m) {
			return c.versions[m.Dir].Number
		}
		return fmt.Sprintf("%s-dev.h%.6x", c.next(m.Dir), sha256.Sum256([]byte(m.sumAs(""))))
	})
	return c, err
}

// isReleased reports whether m has the content that its listed version stands for,
// and no later version is taken.
func (c *Checkout) isReleased(m *Module) bool {
	listed := c.versions[m.Dir]
	first, known := c.history.sums[m.Dir+"/"+listed.Number]
	return listed.Sum == m.sumAs(listed.Number) && (!known || first == listed.Sum) && listed.Number == c.last(m.Dir)
}

// last returns the highest version of a module that is taken, or "".
func (c *Checkout) last(dir string) string {
	last := c.history.highest[dir]
	if listed := c.versions[dir]; listed.Sum != "" && semver.Compare(listed.Number, last) > 0 {
		return listed.Number
	}
	return last
}

// next returns the version that a module's next release has, unless it is given another.
func (c *Checkout) next(dir string) string {
	last := c.last(dir)
	if listed := c.versions[dir].Number; semver.Compare(listed, last) > 0 {
		return listed
	}
	series := semver.MajorMinor(last) + "."
	patch, _ := strconv.Atoi(strings.TrimPrefix(last, series)) // ParseVersions has checked it
	return series + strconv.Itoa(patch+1)
}

// Unreleased returns the folders of the modules that differ from their last
// release, or require one that does.
func (c *Checkout) Unreleased() []string {
	var dirs []string
	for _, m := range c.Modules {
		if m.Version != c.versions[m.Dir].Number {
			dirs = append(dirs, m.Dir)
		}
	}
	return dirs
}

// Bump releases what has changed: it writes the versions file, and the go.mod of
// each dependent. A module takes its version from chosen, or else the next patch.
// Bump returns the new versions. The Checkout is then out of date.
func (c *Checkout) Bump(chosen map[string]string) ([]*Module, error) {
	for dir, number := range chosen {
		if _, listed := c.versions[dir]; !listed {
			return nil, fmt.Errorf("no module %q; choose from %s", dir, strings.Join(c.versions.Dirs(), ", "))
		}
		if err := workspace.CheckVersion(dir, number); err != nil {
			return nil, err
		}
		if last := c.last(dir); semver.Compare(number, last) <= 0 {
			return nil, fmt.Errorf("%s: %s is released; choose a version after it, not %s", dir, last, number)
		}
	}
	modules, err := cut(c.tree, c.versions, func(m *Module) string {
		switch {
		case chosen[m.Dir] != "":
			return chosen[m.Dir]
		case c.isReleased(m):
			return c.versions[m.Dir].Number
		}
		return c.next(m.Dir)
	})
	if err != nil {
		return nil, err
	}
	var bumped []*Module
	versions, edits := workspace.Versions{}, git.Tree{}
	for _, m := range modules {
		versions[m.Dir] = workspace.Version{Number: m.Version, Sum: m.Sum}
		if versions[m.Dir] != c.versions[m.Dir] {
			bumped = append(bumped, m)
		}
		name := m.Dir + "/go.mod"
		mod, err := modfile.Parse(name, c.tree[name], nil)
		if err != nil {
			return nil, err
		}
		if edits[name], err = m.withRequirements(mod); err != nil {
			return nil, err
		}
	}
	edits[workspace.VersionsFile] = versions.Format()
	return bumped, edits.Write(c.root)
}
