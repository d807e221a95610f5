// Package need stops a test when the machine lacks something: it skips the test or,
// if the environment has CI=true, fails it.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// CI reports whether the machine is meant to have everything.
func CI() bool { return os.Getenv("CI") == "true" }

// Missing stops the test, with a message that says what it lacks.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if CI() {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// NoError stops the test if err is not nil.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		Missing(t, "%v", err)
	}
}

// Program stops the test unless a program is on the path.
func Program(t testing.TB, name string) {
	t.Helper()
	_, err := exec.LookPath(name)
	NoError(t, err)
}

// Shared returns the absolute path of a file or folder in ../shared, beside the checkout
// that holds the working directory. It stops the test if there is none.
func Shared(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			break
		}
	}
	path := filepath.Join(dir, "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "this test needs ../shared/%s: %v", name, err)
	}
	return path
}
