package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

const renderDir = "../../../render"

func renderBinding(t *testing.T) (*registry, map[string][]byte) {
	t.Helper()
	reg, err := readRegistry(defaultRegistry)
	need.NoError(t, err)
	used, err := scanUses(renderDir)
	require.NoError(t, err)
	files, err := generate(reg, used)
	require.NoError(t, err)
	return reg, files
}

// Other registries reorder and rename details, so only the set of commands is compared.
func TestCommittedBindingHasExactlyTheCommandsInUse(t *testing.T) {
	_, files := renderBinding(t)
	committed, err := os.ReadFile(filepath.Join(renderDir, "internal/vk/commands_gen.go"))
	require.NoError(t, err)
	table := func(text []byte) string {
		before, _, _ := strings.Cut(string(text), "}")
		return before
	}
	require.Equal(t, table(files["commands_gen.go"]), table(committed), "run go generate in render")
}

// The C compiler, reading the real headers, is the judge of every size, offset and value.
func TestBindingAgreesWithTheCHeaders(t *testing.T) {
	reg, files := renderBinding(t)
	cc, err := exec.LookPath("cc")
	need.NoError(t, err)

	fset := token.NewFileSet()
	var parsed []*ast.File
	for _, name := range []string{"types_gen.go", "constants_gen.go"} {
		f, err := parser.ParseFile(fset, name, files[name], 0)
		require.NoError(t, err)
		parsed = append(parsed, f)
	}
	config := types.Config{Importer: importer.ForCompiler(fset, "source", nil), IgnoreFuncBodies: true}
	pkg, err := config.Check("vk", fset, parsed, nil)
	require.NoError(t, err)

	// Checked by running, as the 64-bit flags are not constant expressions in C.
	source := "#define VK_ENABLE_BETA_EXTENSIONS\n#include <stddef.h>\n#include <stdio.h>\n#include <vulkan/vulkan.h>\nint main(void) {\n"
	check := func(c string, value any) {
		source += fmt.Sprintf("if (%s != %v) puts(\"%[1]s is not %[2]v\");\n", c, value)
	}
	sizes := types.SizesFor("gc", "amd64")
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			if obj.Type() == types.Typ[types.UntypedInt] {
				check("VK_"+name, obj.Val().ExactString()+"ULL")
			}
		case *types.TypeName:
			check("sizeof(Vk"+name+")", sizes.Sizeof(obj.Type()))
			s, ok := obj.Type().Underlying().(*types.Struct)
			if !ok {
				continue
			}
			var fields []*types.Var
			for f := range s.Fields() {
				fields = append(fields, f)
			}
			for i, offset := range sizes.Offsetsof(fields)[1:] {
				check(fmt.Sprintf("offsetof(Vk%s, %s)", name, reg.types["Vk"+name].Members[i].Name), offset)
			}
		}
	}
	require.Greater(t, strings.Count(source, "\n"), 500)
	program := filepath.Join(t.TempDir(), "check")
	cmd := exec.CommandContext(t.Context(), cc, "-o", program, "-xc", "-")
	cmd.Stdin = strings.NewReader(source + "}\n")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	out, err = exec.CommandContext(t.Context(), program).CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Empty(t, string(out))
}

func TestCommandsThatPuregoCannotCallAreRefused(t *testing.T) {
	reg, err := readRegistry(defaultRegistry)
	need.NoError(t, err)
	for command, cause := range map[string]string{"CmdSetLineWidth": "lineWidth", "CmdPipelineBarrier": "over 8 parameters"} {
		_, err := generate(reg, uses{commands: map[string]bool{command: true}})
		require.ErrorContains(t, err, cause)
	}
}
