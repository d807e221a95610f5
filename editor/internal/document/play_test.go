package document_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/engine/scene"
)

func (b *bench) cast(does string) {
	b.ok(document.SetComponent(b.Document, b.find("arm"), Actor{Does: does, Marks: []int{7}, Material: b.brass()}))
}

func TestStopRestoresAMaterialAndASlice(t *testing.T) {
	b := open(t)
	b.cast("scribble")
	b.ok(b.Play())
	b.frames(3)
	assert.Equal(t, []int{10}, get[Actor](b, "arm").Marks)
	assert.Equal(t, float32(0.01), b.number("roughness"))
	b.ok(b.Stop())
	assert.Equal(t, []int{7}, get[Actor](b, "arm").Marks)
	assert.Equal(t, float32(0.25), b.number("roughness"))
}

func TestEditsDuringPlayHaveTheirOwnHistory(t *testing.T) {
	b := open(t)
	b.ok(b.Rename(b.find("arm"), "Arm"))
	b.ok(b.Save())
	b.Select(b.find("guard"), b.find("crate"))
	b.ok(b.Play())
	assert.Equal(t, b.find("crate"), b.Primary())
	assert.False(t, b.Undo())

	b.ok(b.Delete(b.find("crate")))
	b.frames(2)
	require.True(t, b.Undo())
	assert.Equal(t, b.find("crate"), get[Patrol](b, "guard").Target)
	b.ok(b.Rename(b.find("arm"), "Leg"))
	assert.False(t, b.Dirty())

	b.ok(b.Stop())
	assert.Equal(t, "Arm", b.Label(b.find("arm")))
	assert.Equal(t, []ecs.Entity{b.find("guard"), b.find("crate")}, b.Selection())
	assert.Equal(t, 1, b.Steps())
}

func TestRowsFollowScripts(t *testing.T) {
	b := open(t)
	b.cast("spawn")
	b.Select(b.find("arm"))
	b.ok(b.Step())
	b.frames(1)
	assert.True(t, b.Paused())
	assert.NotContains(t, b.rows(), scene.ID("arm"))
	assert.Equal(t, "Spawned", b.Label(b.Rows()[4].Entity))
	assert.Empty(t, b.Selection())
	b.ok(b.Stop())
	assert.Equal(t, b.find("arm"), b.Primary())
}

func TestAPanicStopsPlayAndLeavesTheScene(t *testing.T) {
	for does, provoke := range map[string]func(*bench) error{
		"panic":            (*bench).Frame,
		"panic at the end": func(b *bench) error { b.frames(1); return b.Delete(b.find("arm")) },
	} {
		b := open(t)
		b.cast(does)
		before := b.text()
		for range 2 {
			b.ok(b.Play())
			panicked, ok := errors.AsType[*document.Panic](provoke(b))
			require.True(t, ok, does)
			assert.Contains(t, panicked.Stack, "(*Actor).On")
			assert.False(t, b.Playing())
			b.frames(2)
			assert.Equal(t, before, b.text())
		}
		assert.True(t, b.Undo())
	}
}

func TestAScriptsQuitIsAStop(t *testing.T) {
	b := open(t)
	b.cast("quit")
	edited := b.Scene()
	b.ok(b.Play())
	b.frames(1)
	assert.Same(t, edited, b.Scene())
}

func TestKeepWritesSettledPosesAsOneStep(t *testing.T) {
	b := open(t)
	before := b.text()
	assert.Error(t, b.Keep())
	b.ok(b.Simulate())
	b.frames(150)
	b.ok(b.Keep())
	assert.False(t, b.Playing())
	assert.InDelta(t, 0.5, get[scene.Transform](b, "crate").Position.Y, 0.02, "a 1 m cube on the floor")
	assert.Zero(t, get[scene.Body](b, "crate"))
	b.Undo()
	assert.Equal(t, before, b.text())
}
