package release

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// history is what the versions file has said along the first parents of HEAD.
type history struct {
	commits []commit          // oldest first
	sums    map[string]string // by tag, the first hash that it had
	highest map[string]string // by folder, the highest released version
}

type commit struct {
	id       string
	versions workspace.Versions
}

func readHistory(root string) (history, error) {
	h := history{sums: map[string]string{}, highest: map[string]string{}}
	if !git.IsRepository(root) {
		return h, nil
	}
	out, err := git.Run(root, nil, "rev-list", "--first-parent", "--reverse", "--ignore-missing", "HEAD", "--")
	if err != nil {
		return h, err
	}
	ids := strings.Fields(string(out))
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id + ":" + workspace.VersionsFile
	}
	texts, err := git.Objects(root, names)
	if err != nil {
		return h, err
	}
	for i, text := range texts {
		versions, _ := workspace.ParseVersions(text) // a commit that broke the file released nothing
		h.commits = append(h.commits, commit{ids[i], versions})
		for dir, v := range versions {
			if tag := dir + "/" + v.Number; v.Sum != "" && h.sums[tag] == "" {
				h.sums[tag] = v.Sum
				if semver.Compare(v.Number, h.highest[dir]) > 0 {
					h.highest[dir] = v.Number
				}
			}
		}
	}
	return h, nil
}

// earlier cuts the released versions other than current from the commits that
// held them. It also returns the tags of those that no commit has the files of.
func (h history) earlier(root string, current []*Module) (found []*Module, lost []string, err error) {
	wanted := maps.Clone(h.sums)
	for _, m := range current {
		delete(wanted, m.Tag())
	}
	for _, c := range h.commits {
		if !slices.ContainsFunc(c.versions.Dirs(), func(dir string) bool { return wanted[dir+"/"+c.versions[dir].Number] != "" }) {
			continue
		}
		tree, err := git.CommitTree(root, c.id)
		if err != nil {
			return nil, nil, err
		}
		// A release may be spread over commits, so one that cannot be cut leaves it to the next.
		modules, _ := cut(tree, c.versions, func(m *Module) string { return c.versions[m.Dir].Number })
		for _, m := range modules {
			if wanted[m.Tag()] == m.Sum {
				delete(wanted, m.Tag())
				found = append(found, m)
			}
		}
	}
	return found, slices.Sorted(maps.Keys(wanted)), nil
}
