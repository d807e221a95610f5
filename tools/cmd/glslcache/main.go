// Glslcache stands in for glslc during the tests, and remembers its answers. Each start of
// glslc takes a fifth of a second to parse GLSL's built-in functions, and the tests start it
// many hundreds of times. scripts/with-glslcache puts it on PATH under that name.
//
// It runs the next glslc on PATH, and keeps the results in a folder beside itself. Only the runs
// of package material are remembered, since their working directory holds all that they read.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// buildPrefix starts the name of each folder that package material compiles in.
const buildPrefix = "ingot-shader-"

func main() {
	status, err := standIn()
	if err != nil {
		fmt.Fprintln(os.Stderr, "glslcache:", err)
		status = 2
	}
	os.Exit(status)
}

func standIn() (status int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	compiler, err := nextOnPath(self)
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(compiler, os.Args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if cmd.Dir, err = os.Getwd(); err != nil {
		return 0, err
	}
	return run(cmd, filepath.Join(filepath.Dir(self), "results"))
}

func nextOnPath(self string) (string, error) {
	own, err := os.Stat(self)
	if err != nil {
		return "", err
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if path, err := exec.LookPath(filepath.Join(dir, "glslc")); err == nil {
			if info, err := os.Stat(path); err == nil && !os.SameFile(info, own) {
				return path, nil
			}
		}
	}
	return "", errors.New("there is no other glslc on PATH; install it")
}

// run has the effects of cmd, from the folder of results if they are there.
func run(cmd *exec.Cmd, results string) (status int, err error) {
	if !strings.HasPrefix(filepath.Base(cmd.Dir), buildPrefix) {
		return exitStatus(cmd.Run())
	}
	inputs, err := readFiles(cmd.Dir)
	if err != nil {
		return 0, err
	}
	key, err := keyOf(cmd, inputs)
	if err != nil {
		return 0, err
	}
	name := filepath.Join(results, key[:2], key)
	if r, err := readResult(name); err == nil {
		return r.Status, r.replay(cmd)
	}

	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = io.MultiWriter(cmd.Stdout, &stdout), io.MultiWriter(cmd.Stderr, &stderr)
	if status, err = exitStatus(cmd.Run()); err != nil {
		return 0, err
	}
	files, err := readFiles(cmd.Dir)
	if err != nil {
		return 0, err
	}
	for input := range inputs {
		delete(files, input)
	}
	_ = result{status, stdout.Bytes(), stderr.Bytes(), files}.write(name) // only a saving is lost
	return status, nil
}

// exitStatus leaves an error only for a program that did not start, or was killed.
func exitStatus(err error) (int, error) {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exit.ExitCode(), nil
	}
	return 0, err
}
