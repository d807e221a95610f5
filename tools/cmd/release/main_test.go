package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/tools/internal/disttest"
	"github.com/ingot3d/ingot/tools/internal/release"
)

const (
	physicsInProxy = "proxy/" + ingot + "physics/@v/"
	printsN        = "package main\n\nimport (\n\"fmt\"\n\"" + ingot + "physics\"\n)\n\nfunc main() { fmt.Print(physics.N) }\n"
)

func TestBumpReleasesWhatChangedAndItsDependents(t *testing.T) {
	c := newCheckout(t)
	assert.ErrorContains(t, c.fails("check"), "unreleased changes in ecs, math32, physics; run make release")
	assert.Equal(t, "ecs v0.1.0 math32 v0.1.0 physics v0.1.0", c.run("bump"))
	c.run("check")
	assert.Equal(t, "Every module is as released.", c.run("bump"))

	c.write("math32/b.go", "package math32\n")
	assert.ErrorContains(t, c.fails("check"), "in math32, physics;")
	assert.Equal(t, "math32 v0.1.1 physics v0.1.1", c.run("bump"))
	c.run("check")

	assert.Equal(t, "math32 v0.2.0 physics v0.1.2", c.run("bump", "math32=v0.2.0"))
	c.run("check")
	assert.Contains(t, c.read("physics/go.mod"), "math32 v0.2.0\n")
	assert.Contains(t, c.read("physics/go.mod"), "=> ../math32\n")
}

func TestBadArgumentsChangeNothing(t *testing.T) {
	c := released(t)
	for args, want := range map[string]string{
		"":                   "usage",
		"publish":            "usage",
		"dist here":          "usage",
		"bump ecs":           "names no version",
		"bump tools=v0.2.0":  `no module "tools"`,
		"bump ecs=0.2":       "is not a version",
		"bump ecs=v0.2.0-rc": "is not a version",
		"bump ecs=v2.0.0":    "should be v0 or v1",
		"bump ecs=v0.1.0":    "v0.1.0 is released",
	} {
		assert.ErrorContains(t, c.fails(strings.Fields(args)...), want, args)
	}
	assert.Empty(t, c.git("status", "--porcelain"))
}

func TestChangedContentNeverTakesAReleasedVersion(t *testing.T) {
	c := released(t)
	c.write("math32/b.go", "package math32\n")
	first := string(c.dist()[physicsInProxy+"list"])
	assert.Regexp(t, `^v0\.1\.1-dev\.h[0-9a-f]{12}\n$`, first)
	c.write("math32/b.go", "package math32 // again\n")
	assert.NotEqual(t, first, string(c.dist()[physicsInProxy+"list"]))
	assert.Contains(t, c.run("dist"), "ecs v0.1.0 ")

	// Nor by way of a hash that is rubbed out, or written anew where there is no history.
	c.write("versions", "ecs v0.1.0\nmath32 v0.1.0\nphysics v0.1.0\n")
	plain := checkout{t, t.TempDir()}
	require.NoError(t, os.CopyFS(plain.root, os.DirFS(c.root)))
	require.NoError(t, os.RemoveAll(filepath.Join(plain.root, ".git")))
	assert.Contains(t, plain.run("bump"), "math32 v0.1.0")
	assert.Contains(t, c.run("bump"), "math32 v0.1.1")
	c.write("versions", plain.read("versions"))
	assert.ErrorContains(t, c.fails("check"), "in math32, physics;")
}

func TestEarlierVersionsStayFetchable(t *testing.T) {
	c := released(t)
	first := c.dist()
	c.write("math32/a.go", "package math32\n\nconst N = 2\n")
	c.run("bump")
	c.git("add", "versions") // a release in two commits
	c.git("-c", "user.name=Test", "-c", "user.email=test@ingot.invalid", "commit", "-m", "Half")
	c.commit()
	c.write("math32/a.go", "package math32\n\nconst N = 3\n")
	c.run("bump", "physics=v0.10.0")
	c.commit()

	third := c.dist()
	assert.Equal(t, "v0.1.0\nv0.1.1\nv0.10.0\n", string(third[physicsInProxy+"list"]))
	assert.Contains(t, string(third["proxy/"+ingot+"physics/@latest"]), `"v0.10.0"`)
	for _, name := range []string{physicsInProxy + "v0.1.0.zip", physicsInProxy + "v0.1.0.info", "ingot.git/refs/tags/physics/v0.1.0"} {
		require.NotEmpty(t, first[name], name)
		assert.Equal(t, first[name], third[name], name)
	}
	for _, setup := range c.setups() {
		u := disttest.NewUser(t, setup)
		u.Run("go", "mod", "init", "game")
		u.Write("main.go", printsN)
		for _, step := range [][2]string{{"v0.1.0", "10"}, {"v0.1.1", "20"}, {"latest", "30"}} {
			u.Run("go", "get", ingot+"physics@"+step[0])
			assert.Equal(t, step[1], u.Run("go", "run", "."))
		}
	}
}

func TestBetweenReleasesAGameKeepsItsVersionUntilItAsksForTheLatest(t *testing.T) {
	c := released(t)
	c.write("math32/a.go", "package math32\n\nconst N = 2\n")
	c.commit()
	c.dist()
	for route, steps := range [][][2]string{{{"v0.1.0", "10"}, {"latest", "20"}}, {{"latest", "20"}}} {
		u := disttest.NewUser(t, c.setups()[route])
		u.Run("go", "mod", "init", "game")
		u.Write("main.go", printsN)
		for _, step := range steps {
			u.Run("go", "get", ingot+"physics@"+step[0])
			assert.Equal(t, step[1], u.Run("go", "run", "."))
		}
	}
}

func TestAReleaseThatNoCommitHoldsIsNamed(t *testing.T) {
	c := released(t)
	c.write("ecs/b.go", "package ecs\n")
	c.run("bump")
	c.write("ecs/b.go", "package ecs // after the release, and before its commit\n")
	c.commit()
	c.run("bump")
	assert.Contains(t, c.run("dist"), "no commit here has their files: ecs/v0.1.1 ")
}

func TestEveryKindOfCopyGivesTheSameBytes(t *testing.T) {
	c := released(t)
	c.write("README.md", "A second commit")
	c.commit()
	want := c.dist()
	assert.Equal(t, want, c.dist(), "again")

	shallow := checkout{t, t.TempDir()}
	shallow.git("clone", "--depth=1", release.FileURL(c.root), ".")
	assert.Equal(t, want, shallow.dist(), "a shallow clone")

	require.NoError(t, os.RemoveAll(filepath.Join(shallow.root, ".git")))
	shallow.write("ecs/cpu.prof", "ignored")
	assert.Equal(t, want, shallow.dist(), "no repository")

	inside := checkout{t, filepath.Join(c.root, "dist", "copy")}
	require.NoError(t, os.CopyFS(inside.root, os.DirFS(shallow.root)))
	t.Setenv("GIT_DIR", filepath.Join(c.root, ".git"))
	assert.Equal(t, want, inside.dist(), "inside another repository, from its hook")
}

func TestTheGoCommandHashesTagAndZipAlike(t *testing.T) {
	c := newCheckout(t)
	c.git("init")
	c.write("physics/deleted.txt", "")
	c.commit()
	require.NoError(t, os.Remove(filepath.Join(c.root, "physics/deleted.txt")))
	c.write("ecs/LICENSE", "its own")
	for _, name := range []string{"cpu.prof", "vendor/x/x.go", "testdata/nested/go.mod", "testdata/nested/a.go", "testdata/é a.txt"} {
		c.write("physics/"+name, "one\r\ntwo\n")
	}
	c.write("physics/.gitattributes", "* text eol=crlf\n")
	require.NoError(t, os.Symlink("a.go", filepath.Join(c.root, "physics/link.go")))
	c.run("bump")

	data := c.dist()[physicsInProxy+"v0.1.0.zip"]
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	var names []string
	for _, file := range archive.File {
		names = append(names, strings.TrimPrefix(file.Name, ingot+"physics@v0.1.0/"))
	}
	assert.Equal(t, []string{"LICENSE", "a.go", "go.mod", "go.sum", "testdata/é a.txt"}, names)

	for _, setup := range c.setups() {
		u := disttest.NewUser(t, setup)
		sums := map[string]struct{ Sum, GoModSum, Dir string }{}
		for _, dir := range []string{"ecs", "math32", "physics"} {
			got := sums[dir]
			require.NoError(t, json.Unmarshal([]byte(u.Run("go", "mod", "download", "-json", ingot+dir+"@latest")), &got))
			assert.Contains(t, strings.Join(strings.Fields(c.read("versions")), " "), dir+" v0.1.0 "+got.Sum)
			sums[dir] = got
		}
		assert.Equal(t, ingot+"math32 v0.1.0 "+sums["math32"].Sum+"\n"+ingot+"math32 v0.1.0/go.mod "+sums["math32"].GoModSum+"\n",
			checkout{t, sums["physics"].Dir}.read("go.sum"))
		assert.Equal(t, "its own", checkout{t, sums["ecs"].Dir}.read("LICENSE"))
	}
}

func TestAModuleThatCannotBeReleasedIsRefused(t *testing.T) {
	for want, file := range map[string][2]string{
		"collision":                      {"ecs/A.go", ""},
		"audio has no go.mod":            {"versions", "audio v0.1.0"},
		"math32, which is not released":  {"versions", "physics v0.1.0"},
		"missing or lists no module":     {"versions", ""},
		"requires itself through its si": {"math32/go.mod", "module " + ingot + "math32\nrequire " + ingot + "physics v0.1.0\n"},
	} {
		c := newCheckout(t)
		c.write(file[0], file[1])
		assert.ErrorContains(t, c.fails("dist"), want)
	}
}
