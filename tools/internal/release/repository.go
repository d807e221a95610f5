package release

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/git"
)

// mainBranch returns what a clone shows: the modules as released, and the manual.
// The workspace's own files would mislead there, as they need the replace lines.
func (c *Checkout) mainBranch() git.Tree {
	tree := git.Tree{}
	for name, content := range c.tree {
		if name == "LICENSE" || name == "README.md" || strings.HasPrefix(name, "docs/") {
			tree[name] = content
		}
	}
	for _, m := range c.Modules {
		maps.Copy(tree, m.inFolder())
	}
	return tree
}

func (m *Module) inFolder() git.Tree {
	tree := git.Tree{}
	for name, content := range m.files {
		tree[m.Dir+"/"+name] = content
	}
	return tree
}

// writeRepository writes a bare repository. Each tag is a commit with no parent
// that holds exactly the files of that version's zip, so it hashes the same, and
// keeps its id in every later dist. The main branch merges them all.
func writeRepository(dir string, modules []*Module, main git.Tree) error {
	var script bytes.Buffer
	var tags []string
	for _, m := range modules {
		tags = append(tags, "refs/tags/"+m.Tag())
		writeCommit(&script, tags[len(tags)-1], m.Dir+" "+m.Version, nil, m.inFolder())
	}
	writeCommit(&script, "refs/heads/main", "Ingot", tags, main)
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	if _, err := git.RunUnconfigured(dir, nil, "init", "--bare", "--template=", "--initial-branch=main", "--object-format=sha1"); err != nil {
		return err
	}
	_, err := git.RunUnconfigured(dir, &script, "--git-dir=.", "fast-import", "--quiet")
	return err
}

// writeCommit writes in the language of git fast-import.
func writeCommit(script *bytes.Buffer, ref, message string, parents []string, tree git.Tree) {
	fmt.Fprintf(script, "commit %s\ncommitter Ingot <ingot@ingot.invalid> %d +0000\ndata %d\n%s\n", ref, published.Unix(), len(message)+1, message)
	for _, parent := range parents {
		fmt.Fprintf(script, "merge %s\n", parent)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		fmt.Fprintf(script, "M 100644 inline \"%s\"\ndata %d\n%s\n", quote.Replace(name), len(tree[name]), tree[name])
	}
}
