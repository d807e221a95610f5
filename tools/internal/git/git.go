// Package git runs git, and reads a checkout's files with or without a repository.
package git

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Run runs git in dir and returns its standard output. stdin may be nil.
func Run(dir string, stdin io.Reader, args ...string) ([]byte, error) {
	return run(dir, stdin, nil, args)
}

// RunUnconfigured is Run without the user's and the system's settings.
func RunUnconfigured(dir string, stdin io.Reader, args ...string) ([]byte, error) {
	return run(dir, stdin, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}, args)
}

func run(dir string, stdin io.Reader, env, args []string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, stdin, &stderr
	cmd.Env = append(Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return out, nil
}

// Environ returns the environment without git's variables, which inside a hook
// would turn every command on the hook's repository.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") && !strings.HasPrefix(v, "GIT_EXEC_PATH=")
	})
}

// IsRepository reports whether root is the top of a repository's working tree.
func IsRepository(root string) bool {
	out, err := Run(root, nil, "rev-parse", "--show-prefix")
	return err == nil && len(bytes.TrimSpace(out)) == 0
}
