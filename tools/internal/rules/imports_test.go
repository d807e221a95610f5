package rules

import (
	"testing"
)

func TestImports(t *testing.T) {
	const testify = "github.com/stretchr/testify/assert"
	for _, c := range []struct{ file, pkg, imported, want string }{
		{"math32/a.go", "p", "encoding/json", ""},
		{"math32/a.go", "p", "@math32/opt", ""},
		{"ecs/a.go", "p", "@math32", "ecs may import only the standard library"},
		{"ecs/a_test.go", "p_test", "@math32", "ecs may import only"},
		{"ecs/a_windows.go", "p", "golang.org/x/sys/windows", "ecs may import only"},
		{"ecs/a_test.go", "p", testify, ""},
		{"ecs/a.go", "p", testify, "only tests may"},
		{"ecs/a_test.go", "p", "github.com/google/go-cmp/cmp", "ecs may import only"},
		{"ecs/testdata/a.go", "p", "@math32", ""},
		{"physics/a.go", "p", "golang.org/x/sys/cpu", ""},
		{"physics/a.go", "p", "golang.org/x/sys/unix", "physics may import only"},
		{"physics/cmd/run/a.go", "main", "@ecs", "physics may import only"},
		{"asset/a.go", "p", "golang.org/x/image/webp", ""},
		{"asset/a.go", "p", "golang.org/x/imagery", "asset may import only"},
		{"material/a.go", "p", "@render", "material may import only"},
		{"render/a.go", "p", "@physics", "render may import only"},
		{"engine/a.go", "p", "@audio", ""},
		{"engine/a.go", "p", "@examples/sandbox", "engine may import only"},
		{"examples/a/a.go", "main", "@tools/internal/rules", "examples may import only"},
		{"asset/a.go", "p", "@internal/textfile", ""},
		{"physics/a_test.go", "p", "@internal/need", ""},
		{"physics/a.go", "p", "@internal/textfile", "only tests may"},
		{"examples/a/a.go", "main", "@internal/textfile", "only what a user's game can"},
		{"tools/a.go", "p", "example.com/anything", ""},
		{"network/a.go", "p", "fmt", "no row in the import table"},

		{"engine/window/a.go", "p", "C", ""},
		{"audio/speaker/a.go", "p", "C", ""},
		{"editor/internal/gui/a.go", "p", "C", ""},
		{"editor/a.go", "p", "C", "cgo is only for"},
		{"render/a.go", "p", "C", "cgo is only for"},
		{"engine/windowed/a.go", "p", "C", "cgo is only for"},

		{"engine/window/a.go", "p", glfw + "/v3.3/glfw", ""},
		{"engine/input/a.go", "p", glfw + "/v3.3/glfw", "only engine/window"},
		{"audio/speaker/a.go", "p", oto, ""},
		{"audio/a.go", "p", oto, "only audio/speaker"},
		{"editor/panels/a.go", "p", imgui + "/imgui", ""},
		{"examples/game/edit/a.go", "main", imgui + "/imgui", "only the editor"},

		{"engine/a.go", "p", "@engine/window", "package main"},
		{"engine/a_test.go", "p_test", "@engine/window", "package main"},
		{"engine/enginetest/a.go", "p", "@audio/speaker", "package main"},
		{"audio/a.go", "p", "@audio/speaker", "package main"},
		{"examples/game/level/a.go", "p", "@engine/window", "package main"},
		{"examples/game/a.go", "main", "@engine/window", ""},
		{"engine/window/a_test.go", "p_test", "@engine/window", ""},

		{"examples/game/edit/a.go", "main", "@editor", ""},
		{"editor/cmd/ingot-editor/a.go", "main", "@editor", ""},
		{"examples/game/a.go", "main", "@editor", "editor main"},
		{"examples/game/edit/a.go", "p", "@editor", "editor main"},
		{"engine/a.go", "p", "@editor/document", "editor main"},
	} {
		t.Run(c.file+" imports "+c.imported, func(t *testing.T) {
			w := fixture(t, files{c.file: "package " + c.pkg + "\nimport _ \"" + c.imported + "\"\n"})
			assertBreach(t, c.want, Imports(w))
		})
	}
}
