package render_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// glslFiles returns the text of the files that match a pattern, by path.
func glslFiles(t *testing.T, pattern string) map[string]string {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		files[path] = string(text)
	}
	return files
}

// includeFiles returns the renderer's, without comments, by the name that includes them.
func includeFiles(t *testing.T) map[string]string {
	files := map[string]string{}
	for path, text := range glslFiles(t, "internal/host/ingot/*.glsl") {
		files["ingot/"+filepath.Base(path)] = uncommented(text)
	}
	return files
}

func uncommented(text string) string { return without(`//.*`, text) }

func without(pattern, text string) string {
	return regexp.MustCompile(pattern).ReplaceAllString(text, "")
}

// captures returns the first group of each match.
func captures(pattern, text string) (list []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		list = append(list, m[1])
	}
	return list
}

// globalNames returns the macros, variables, functions, structs and blocks that code declares.
func globalNames(code string) []string {
	names := captures(`#\s*define\s+(\w+)`, code)
	for _, members := range captures(`(?:uniform|buffer|in|out)\s+\w+\s*\{([^}]*)\}\s*;`, code) {
		code += members // of a block with no instance name
	}
	code = without(`(?m)^\s*#.*|layout\s*\([^)]*\)`, code)
	for group := regexp.MustCompile(`\([^(){}]*\)|\{[^(){}]*\}`); group.MatchString(code); {
		code = group.ReplaceAllString(code, ";")
	}
	return append(names, captures(`\b([A-Za-z_]\w*)\s*[;,=\[]`, without(`= \w+`, code))...)
}

func TestTheIncludesLeaveEveryUnprefixedNameToTheUser(t *testing.T) {
	require.ElementsMatch(t, []string{"A", "b", "c", "D", "e", "f", "G", "h"},
		globalNames("#define A 1\nin vec2 b, c[2]; layout(set = 0) uniform D { int e; }; int f(int x) { int y; } buffer G { int z; } h;"))
	for file, code := range includeFiles(t) {
		for _, name := range globalNames(code) {
			assert.Regexp(t, `^((?i)ingot|main$)`, name, file)
		}
	}
}

// includesOf returns the files that code includes, however indirectly.
func includesOf(code string, files map[string]string) (all []string) {
	for _, name := range captures(`#include "(.*)"`, code) {
		all = append(append(all, name), includesOf(files[name], files)...)
	}
	return all
}

const needsFixture = "no shader in testdata/interface* uses %s; add a new one that does, with its compiled form"

func TestTheFixturesUseEveryPublicNameOfTheIncludes(t *testing.T) {
	files, sources := includeFiles(t), glslFiles(t, "testdata/interface*/*.glsl")
	for file, code := range files {
		var users string
		for _, text := range sources {
			if slices.Contains(includesOf(text, files), file) {
				users += uncommented(text)
			}
		}
		if !strings.HasSuffix(file, "_.glsl") {
			assert.True(t, strings.Contains(users, `"`+file+`"`), needsFixture, file)
		}
		used, blocks := captures(`(\w+)`, users), captures(`(?:uniform|buffer) (\w+) \{`, code) // code cannot name a block
		for _, name := range append(globalNames(code), captures(`\b(INGOT_\w+)`, code)...) {
			if strings.HasSuffix(name, "_") || slices.Contains(blocks, name) || name == "INGOT_SHADOW" {
				continue // the variants' macros are the next test's
			}
			assert.True(t, slices.Contains(used, name), needsFixture, name+" of "+file)
		}
		for _, body := range captures(`struct \w*[^_ ] \{([^}]*)\}`, code) {
			for _, field := range captures(`(\w*[^_\W])[;,]`, body) {
				assert.True(t, slices.Contains(captures(`\b[sv]\.(\w+)`, users), field), needsFixture, "the field "+field+" of "+file+", as s."+field+" or v."+field)
			}
		}
	}
}

func TestTheFixturesUseEveryPragmaAnnotationAndMacro(t *testing.T) {
	var all string
	for _, text := range glslFiles(t, "testdata/interface*/*.glsl") {
		all += text
	}
	// The compiler's errors list the words that it knows.
	offered := func(line string) []string {
		_, err := tryCompile(t, line+"\n"+computeStage+"void main() {}")
		require.Error(t, err)
		list := captures(`(?:one of|there are) (.+)$`, err.Error())
		require.Len(t, list, 1, err)
		return strings.Split(list[0], ", ")
	}
	pragmas := offered("#pragma qqqq")
	require.Contains(t, pragmas, "blend")
	for _, pragma := range pragmas {
		used := strings.Fields(strings.Join(captures(`#pragma `+pragma+` (.*)`, all), " "))
		for _, word := range offered("#pragma " + pragma) {
			assert.True(t, slices.Contains(used, word), needsFixture, "#pragma "+pragma+" "+word)
		}
	}
	for _, word := range offered("uniform sampler2D s; // @default(qqqq)") {
		assert.True(t, strings.Contains(all, "@default("+word+")"), needsFixture, "@default("+word+")")
	}
	words := captures(`(@[a-z]+|\b(?:INGOT|STAGE)_[A-Z_]+)`, manual(t))
	require.Subset(t, words, []string{"@range", "INGOT_SHADOW", "STAGE_COMPUTE"})
	for _, word := range words {
		assert.True(t, strings.Contains(all, word), needsFixture, word)
	}
}
