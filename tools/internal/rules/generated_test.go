package rules

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/tools/internal/git"
)

func TestGenerated(t *testing.T) {
	need.Program(t, "cp")
	for want, more := range map[string]files{
		"":                            {"ecs/in": "new", "ecs/out": "new"},
		"ecs/out: is not what its":    {"ecs/in": "new", "ecs/out": "old"},
		"ecs/out: is not what its ge": {"ecs/in": "never committed"},
		"go generate fails":           nil,
	} {
		t.Run(want, func(t *testing.T) {
			all := files{"ecs/a.go": "package p\n\n//go:" + "generate cp in out\n"}
			maps.Copy(all, more)
			w := fixture(t, all)
			before, err := git.WorkingTree(w.Root)
			require.NoError(t, err)
			assertBreach(t, want, Generated(w))
			after, err := git.WorkingTree(w.Root)
			require.NoError(t, err)
			assert.Equal(t, before, after)
		})
	}
}
