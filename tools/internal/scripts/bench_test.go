//go:build unix

package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// withGo runs a script in the checkout, with shell code in place of the go command.
func withGo(t *testing.T, code, script string, args ...string) (string, error) {
	t.Helper()
	root, err := workspace.FindRoot()
	require.NoError(t, err)
	bin := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\n"+code+"\n"), 0o700))
	cmd := exec.Command(filepath.Join(root, "scripts", script), args...)
	cmd.Dir, cmd.Env = root, append(os.Environ(), "GO=go", "PATH="+bin+":"+os.Getenv("PATH"))
	out, err := cmd.CombinedOutput()
	return string(out), err
}

const page = `# Page
## Physics
'''sh
false | cat
echo not $((1+1)) reached
'''
### Workers
'''sh
echo 3 > "$tmp/n"
echo workers $(cat "$tmp/n")
'''
## Drawing
'''go
## No heading
'''
'''sh gpu
echo drew $((2+2))
'''
`

func TestBenchRunsThePagesBlocks(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a page.md")
	require.NoError(t, os.WriteFile(file, []byte(strings.ReplaceAll(page, "'''", "```")), 0o600))

	out, err := withGo(t, "echo NVIDIA", "bench", file)
	assert.Error(t, err)
	assert.Regexp(t, `(?s)^\n## Physics\n\nfalse \| cat\n\n## Physics: Workers\n.*workers 3\n\n## Drawing\n.*drew 4\n.*failed under "Physics"\n$`, out)

	out, err = withGo(t, "echo llvmpipe", "bench", file, "DRAW")
	assert.NoError(t, err)
	assert.Equal(t, "\n## Drawing\n\nNot run, as this needs a GPU:\necho drew $((2+2))\n", out)

	out, err = withGo(t, "", "bench", file, "sound")
	assert.Error(t, err)
	assert.Contains(t, out, `no commands under "sound"; its sections are: Physics, Workers, Drawing`)
}

func TestThePerformancePageGivesBenchEveryCommand(t *testing.T) {
	root, err := workspace.FindRoot()
	require.NoError(t, err)
	text, err := os.ReadFile(filepath.Join(root, "docs", "performance.md"))
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)\n```sh( gpu)?\n.*?\n```")
	assert.NotRegexp(t, "`go (test|run) ", blocks.ReplaceAllString(string(text), ""), "a command outside an sh block is never run")
	for _, section := range regexp.MustCompile(`\n##+ `).Split(string(text), -1)[1:] {
		if heading, _, _ := strings.Cut(section, "\n"); strings.Contains(section, "\n|") {
			assert.True(t, blocks.MatchString(section), "%q has figures and no sh block", heading)
		}
	}

	// go test passes in silence when -bench matches nothing.
	commands := regexp.MustCompile(`(?m)^.*go test .*-bench '?([^' \n]+).*$`).FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, commands)
	for _, command := range commands {
		var tests []byte
		for _, dir := range regexp.MustCompile(` (\./\S+)`).FindAllStringSubmatch(command[0], -1) {
			files, _ := filepath.Glob(filepath.Join(root, dir[1], "*_test.go"))
			assert.NotEmpty(t, files, "%s has no tests", dir[1])
			for _, file := range files {
				source, err := os.ReadFile(file)
				require.NoError(t, err)
				tests = append(tests, source...)
			}
		}
		pattern, _, _ := strings.Cut(command[1], "/")
		for name := range strings.SplitSeq(pattern, "|") {
			assert.True(t, regexp.MustCompile(`func Benchmark\w*`+name).Match(tests), "no benchmark %s for: %s", name, command[0])
		}
	}
}
