package document_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/math32"
)

func (b *bench) answer(text string) error {
	b.t.Helper()
	require.NotNil(b.t, b.Question())
	require.Contains(b.t, b.Question().Answers, text)
	return b.Answer(slices.Index(b.Question().Answers, text))
}

func (b *bench) changeOnDisk() (theirs string) {
	theirs = strings.Replace(project["hall.scene"], "Crate 100% ##1", "Theirs", 1)
	b.write("hall.scene", theirs)
	return theirs
}

func TestAChangeOnDiskIsLoadedWhenNothingIsUnsaved(t *testing.T) {
	b := open(t)
	b.Select(b.find("crate"))
	b.changeOnDisk()
	b.Poll()
	assert.Nil(t, b.Question())
	assert.Equal(t, "Theirs", b.Label(b.Primary()))

	b.ok(b.Rename(b.Primary(), "Mine"))
	b.ok(b.Save())
	b.Poll()
	assert.True(t, b.Undo(), "its own save is no change")
}

func TestAChangeOnDiskWithUnsavedEditsDropsNothing(t *testing.T) {
	conflict := func() (b *bench, theirs string) {
		b = open(t)
		b.ok(b.Rename(b.find("crate"), "Mine"))
		b.setNumber("roughness", 0.5)
		return b, b.changeOnDisk()
	}
	b, theirs := conflict()
	assert.ErrorContains(t, b.Save(), "another program", "even before it has polled")
	assert.Equal(t, theirs, b.read("hall.scene"))
	b.ok(b.answer("Keep mine"))
	b.ok(b.Save())
	assert.Contains(t, b.read("hall.scene"), "Mine")
	assert.Equal(t, theirs, b.read("hall (from disk).scene"))

	b, _ = conflict()
	b.Poll()
	assert.Equal(t, "Mine", b.Label(b.find("crate")))
	b.ok(b.answer("Load from disk"))
	assert.Nil(t, b.Question())
	assert.Equal(t, "Theirs", b.Label(b.find("crate")))
	assert.Contains(t, b.read("hall (unsaved).scene"), "Mine")
	assert.Equal(t, float32(0.5), b.number("roughness"))
	assert.True(t, b.Dirty())
}

func TestABrokenOrMissingFileLeavesTheSceneUnsaved(t *testing.T) {
	b := open(t)
	before := b.text()
	b.write("hall.scene", "<<<<<<< HEAD")
	b.Poll()
	assert.Error(t, b.answer("Load from disk"))
	assert.Equal(t, before, b.text())
	b.ok(b.answer("Keep mine"))
	b.ok(b.Save())

	b.ok(os.Remove(b.path("hall.scene")))
	b.Poll()
	assert.True(t, b.Dirty())
	b.ok(b.Save())
	assert.Equal(t, before, b.read("hall.scene"))
}

func TestAFailedSaveLeavesTheFileAndTheEdits(t *testing.T) {
	b := open(t)
	b.ok(b.Rename(b.find("crate"), "Mine"))
	b.ok(os.Chmod(b.path("hall.scene"), 0o400))
	assert.ErrorContains(t, b.Save(), "read-only")
	assert.Error(t, b.SaveAs(b.path("no folder/hall")))
	assert.Equal(t, project["hall.scene"], b.read("hall.scene"))
	assert.Equal(t, "hall.scene", b.Title())
	assert.True(t, b.Dirty())
}

func TestAPrefabIsNotSavedWithTwoRoots(t *testing.T) {
	b := open(t)
	b.ok(b.Open(b.path("door.prefab")))
	b.ok(second(b.Create(document.Box, ecs.None, math32.Vector3{})))
	assert.ErrorContains(t, b.Save(), "one root")
	b.ok(b.Reparent(b.Selection(), b.find("frame"), ecs.None))
	b.ok(b.Save())
}

func TestAnEditThatIsLeftOpenIsAutosaved(t *testing.T) {
	b := open(t)
	b.Begin("Rename")
	b.ok(b.Rename(b.find("crate"), "Half typ"))
	b.Poll()
	assert.NoDirExists(t, b.path("recovery"), "it may be a drag")
	b.Poll()
	next := openIn(t, b.folder)
	next.ok(next.answer("Recover"))
	assert.Equal(t, "Half typ", next.Label(next.find("crate")))
}

func TestConfirmAsksBeforeLeaving(t *testing.T) {
	b := start(t, t.TempDir())
	left := 0
	leave := func() error { left++; return nil }
	b.ok(b.Confirm(leave))
	assert.Equal(t, 1, left)

	b.ok(second(b.Create(document.Box, ecs.None, math32.Vector3{})))
	b.ok(b.Confirm(leave))
	b.ok(b.answer("Cancel"))
	b.ok(b.Confirm(leave))
	assert.ErrorIs(t, b.answer("Save"), document.ErrNoPath)
	assert.Equal(t, 1, left)
	b.ok(b.SaveAs(b.path("new")))
	b.ok(b.answer("Save"))
	assert.Equal(t, 2, left)
	assert.Contains(t, b.read("new.scene"), "Box")
}

func TestAnAutosaveOfVersion1IsRecovered(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder+"/recovery", os.DirFS("testdata/recovery-v1")))
	b := start(t, folder)
	b.ok(b.answer("Recover"))
	assert.Equal(t, "Rescued", b.Label(b.find("rescued")))
	assert.True(t, b.Dirty())
	b.Close()
	assert.Nil(t, start(t, folder).Question())
}
