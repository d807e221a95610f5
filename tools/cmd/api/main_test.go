package main

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/tools/internal/api"
	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

const source = `// Package p has a comment.
package p

import "` + workspace.Prefix + `ecs/internal/deep"

const Third, Whole, Letter = 1.0 / 3, 2.0, 'a'

type Entity struct {
	Index int ` + "`json:\"index\"`" + `
	generation uint32
	base
}

type base struct{ Promoted bool }

type Maybe[T any] struct{ value T }

type Options struct{ Size Maybe[int] }

type System interface{ Update() }

type Term interface{ term(int) }

func (Entity) term(int) {}

func (e *Entity) Move(by int) { e.Index += by }

func Spawn(count int) Entity { return Entity{} }

func Keep[T any](T) {}

func Open() deep.Driver { return deep.Driver{} }

//more
`

const deep = "package deep\n\ntype Driver struct{ Name string }\n\nfunc Unreached() {}\n"

func write(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		require.NoError(t, git.Tree{name: []byte(text)}.Write(root))
	}
}

// recorded returns a checkout whose record is up to date.
func recorded(t *testing.T) string {
	root := t.TempDir()
	write(t, root, map[string]string{
		"go.work": "go 1.26.0\nuse ./ecs\n", "versions": "ecs v0.1.0\n", "ecs/go.mod": "module " + workspace.Prefix + "ecs\ngo 1.26.0\n",
		"ecs/a.go": source, "ecs/internal/deep/a.go": deep, "ecs/cmd/a.go": "package main\nfunc Main() {}", "ecs/extra/a.go": "package extra",
	})
	require.ErrorContains(t, try(root, check), "run make api")
	require.NoError(t, try(root))
	require.NoError(t, try(root, check))
	return root
}

func try(root string, args ...string) error { return run(root, args, &strings.Builder{}) }

func edit(t *testing.T, root, from, to string) {
	t.Helper()
	require.Contains(t, source+deep, from)
	write(t, root, map[string]string{"ecs/a.go": strings.ReplaceAll(source, from, to), "ecs/internal/deep/a.go": strings.ReplaceAll(deep, from, to)})
}

func TestBreakingChangesFail(t *testing.T) {
	root := recorded(t)
	for name, c := range map[string]struct{ from, to, says string }{
		"a removed function":            {"func Spawn", "func spawn", "ecs: Spawn: removed"},
		"a changed signature":           {"count int", "count int, more ...int", "ecs: Spawn: changed from func(int) Entity"},
		"a method added to interface":   {"Update()", "Update(); Draw()", "System.Draw: added"},
		"an interface that is sealed":   {"Update()", "Update(); draw()", "System.draw: added unexported method"},
		"a removed method":              {"Move(", "move(", "(*Entity).Move: removed"},
		"a removed field":               {"Index", "index", "Entity.Index: removed"},
		"a removed promoted field":      {"Promoted bool", "Other bool", "Entity.Promoted: removed"},
		"a struct no longer comparable": {"generation uint32", "generation [2][]int", "Entity: old is comparable, new is not"},
		"the same, by a generic type":   {"value T", "value []T", "Options: old is comparable, new is not"},
		"no longer an implementation":   {"func (Entity) term(int) {}", "", "Entity: no longer implements Term"},
		"a constant's value":            {"1.0 / 3", "0.3333333", "Third: value changed"},
		"a constant's kind":             {"2.0,", "2,", "Whole: changed from untyped float to untyped int"},
		"a narrower constraint":         {"Keep[T any]", "Keep[T comparable]", "Keep: changed"},
		"a type's narrower constraint":  {"Maybe[T any]", "Maybe[T comparable]", "Maybe"},
		"an internal type that is seen": {"Name string", "Name []byte", "ecs/internal/deep: Driver.Name: changed"},
	} {
		t.Run(name, func(t *testing.T) {
			edit(t, root, c.from, c.to)
			var out strings.Builder
			assert.ErrorContains(t, run(root, []string{check}, &out), "would break users")
			assert.Contains(t, out.String(), c.says)
		})
	}
}

func TestAdditionsPassOnceRecorded(t *testing.T) {
	root := recorded(t)
	for _, c := range [][2]string{
		{"//more", "func More() {}"}, {"//more", "func (Entity) More() {}"},
		{"generation uint32", "generation uint32; More int"}, {"term(int) }", "term(int); More() }; func (Entity) More() {}"},
	} {
		edit(t, root, "//more", "")
		require.NoError(t, try(root, allow))
		edit(t, root, c[0], c[1])
		assert.ErrorContains(t, try(root, check), "api/ecs.txt: out of date, though nothing breaks; run make api")
		assert.NoError(t, try(root))
		assert.NoError(t, try(root, check))
	}
}

func TestWhatNoUserSeesLeavesTheRecordAlone(t *testing.T) {
	root := recorded(t)
	for _, c := range [][2]string{
		{"generation uint32", "age, era *[]int"}, {"has a comment", "has another"}, {"+= by", "-= by"},
		{"Unreached", "Renamed"}, {"//more", "func (Entity) more() {}"}, {"term(int)", "term(string)"},
	} {
		edit(t, root, c[0], c[1])
		assert.NoError(t, try(root, check), c[1])
	}
	assert.NoFileExists(t, filepath.Join(root, "api/ecs/cmd.txt"))
}

func TestOnlyTheFlagRecordsABreak(t *testing.T) {
	root := recorded(t)
	require.NoError(t, os.RemoveAll(filepath.Join(root, "ecs/extra")))
	assert.ErrorContains(t, try(root), allow)
	assert.ErrorContains(t, try(root, "-force"), "usage")
	assert.FileExists(t, filepath.Join(root, "api/ecs/extra.txt"))
	assert.NoError(t, try(root, allow))
	assert.NoError(t, try(root, check))
}

func TestEveryBuildMustHaveTheSameAPI(t *testing.T) {
	root := recorded(t)
	for tag, says := range map[string]string{"cgo": "CGO_ENABLED=0", "!cgo": "CGO_ENABLED=0", "windows": "windows", "!darwin": "darwin"} {
		write(t, root, map[string]string{"ecs/b.go": "//go:build " + tag + "\n\npackage p\n\nfunc Some() {}\n"})
		assert.Regexp(t, "ecs: its API for .*"+says+".* differs", try(root, allow))
	}
}

func TestCodeThatDoesNotBuildIsNotRecorded(t *testing.T) {
	root := recorded(t)
	for _, more := range []string{"func More(Missing) {}", "const More = missing", "func More( {"} {
		edit(t, root, "//more", more)
		assert.Error(t, try(root, allow), more)
	}
}

// An addition that is not yet recorded passes here, and fails make lint.
func TestTheCheckoutBreaksNoRecordedAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the source of every module and its libraries")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // collecting syntax trees is a quarter of the time
	root, err := workspace.FindRoot()
	require.NoError(t, err)
	require.FileExists(t, filepath.Join(root, api.Dir, "editor.txt"))
	c, err := api.Compare(root)
	require.NoError(t, err)
	for _, change := range c.Breaking {
		t.Error(change)
	}
}
