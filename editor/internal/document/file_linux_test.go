package document_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestAFullDiskLeavesTheFileAndTheEdits(t *testing.T) {
	b := open(t)
	b.ok(b.Rename(b.find("crate"), strings.Repeat("x", 16<<20)))
	var limit syscall.Rlimit
	b.ok(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	b.ok(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 8 << 20, Max: limit.Max}))
	saved, autosaved := b.Save(), b.Autosave()
	b.ok(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	assert.ErrorIs(t, saved, syscall.EFBIG)
	assert.ErrorIs(t, autosaved, syscall.EFBIG)
	assert.Equal(t, project["hall.scene"], b.read("hall.scene"))
	assert.True(t, b.Dirty())
	b.ok(b.Save())
}
