// Package need lets a test stop when the machine lacks something.
package need

import (
	"os"
	"os/exec"
	"testing"
)

// NoError skips the test if err is not nil, or fails it if the environment has CI=true.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatal(err)
	}
	t.Skip(err)
}

// Program is NoError for a program that must be on the path.
func Program(t testing.TB, name string) {
	t.Helper()
	_, err := exec.LookPath(name)
	NoError(t, err)
}
