// Package corpus finds the sample files for tests, which are kept outside the repository.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Dir returns the folder of one kind of sample. Without it the test is skipped,
// or fails if CI is "true".
func Dir(t testing.TB, kind string) string {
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
	dir = filepath.Join(dir, "..", "shared", "corpus", kind)
	if _, err := os.Stat(dir); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("the sample files are missing: %v", err)
		}
		t.Skipf("the sample files are missing: %v", err)
	}
	return dir
}
