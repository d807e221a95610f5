package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/release"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

const ingot = workspace.Prefix

// checkout is a small Ingot, in which physics requires math32 and ecs stands apart.
type checkout struct {
	t    *testing.T
	root string
}

// newCheckout returns one that is neither released nor a repository.
func newCheckout(t *testing.T) checkout {
	c := checkout{t, filepath.Join(t.TempDir(), `an "odd", $place | 100%`)}
	c.write("LICENSE", "MIT")
	c.write(".gitignore", "/dist/\n*.prof\n")
	c.write("versions", "ecs v0.1.0\nmath32 v0.1.0\nphysics v0.1.0\n")
	for _, dir := range []string{"ecs", "math32"} {
		c.write(dir+"/go.mod", "module "+ingot+dir+"\n\ngo 1.26.0\n")
		c.write(dir+"/a.go", "package "+dir+"\n\nconst N = 1\n")
	}
	c.write("physics/go.mod", "module "+ingot+"physics\n\ngo 1.26.0\n\nrequire "+ingot+"math32 v0.1.0\n\nreplace "+ingot+"math32 => ../math32\n")
	c.write("physics/a.go", "package physics\n\nimport \""+ingot+"math32\"\n\nconst N = 10 * math32.N\n")
	return c
}

// released returns a repository whose one commit is the first release.
func released(t *testing.T) checkout {
	c := newCheckout(t)
	c.git("init")
	c.run("bump")
	c.commit()
	return c
}

func (c checkout) write(name, text string) {
	require.NoError(c.t, git.Tree{name: []byte(text)}.Write(c.root))
}

func (c checkout) read(name string) string {
	text, err := os.ReadFile(filepath.Join(c.root, name))
	require.NoError(c.t, err)
	return string(text)
}

func (c checkout) git(args ...string) string {
	out, err := git.RunUnconfigured(c.root, nil, args...)
	require.NoError(c.t, err)
	return string(out)
}

func (c checkout) commit() {
	c.git("add", "-A")
	c.git("-c", "user.name=Test", "-c", "user.email=test@ingot.invalid", "commit", "-m", "Change")
}

// run returns what the command prints, with single spaces between the words.
func (c checkout) run(args ...string) string {
	c.t.Helper()
	var out strings.Builder
	require.NoError(c.t, run(c.root, args, &out))
	return strings.Join(strings.Fields(out.String()), " ")
}

func (c checkout) fails(args ...string) error { return run(c.root, args, &strings.Builder{}) }

// dist writes one and returns its files.
func (c checkout) dist() git.Tree {
	c.run("dist")
	files := git.Tree{}
	dir := filepath.Join(c.root, "dist")
	require.NoError(c.t, filepath.WalkDir(dir, func(name string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[filepath.ToSlash(name[len(dir)+1:])], err = os.ReadFile(name)
		}
		return err
	}))
	return files
}

func (c checkout) setups() []string {
	d := release.Dist{Dir: filepath.Join(c.root, "dist")}
	return []string{d.ProxySetup(), d.RepositorySetup()}
}
