package console_test

import (
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/editor/internal/console"
	"github.com/ingot3d/ingot/material"
)

func TestARecordKeepsItsLevelAttributesAndAShadersPlace(t *testing.T) {
	var log console.Log
	logger := slog.New(log.Handler())
	fault := &material.Error{File: "water.glsl", Line: 12, Err: errors.New("no foam")}
	logger.Debug("unseen")
	logger.With("level", 2).WithGroup("hero").Info("100%d", "lives", 3)
	logger.Error("not reloaded", "error", fmt.Errorf("sea.material: %w", fault))

	entries := log.Entries()
	require.Len(t, entries, 2)
	assert.Equal(t, "100%d  level=2  hero.lives=3", entries[0].Text)
	assert.Equal(t, slog.LevelError, entries[1].Level)
	assert.Equal(t, "water.glsl:12", entries[1].Place)
	assert.Contains(t, entries[1].Text, "no foam")
}

func TestRepeatsAreCountedAndTheOldestAreDropped(t *testing.T) {
	var log console.Log
	logger := slog.New(log.Handler())
	for i := range console.Capacity + 5 {
		logger.Info(strconv.Itoa(i))
	}
	logger.Error("panic", "stack", "stack")
	logger.Error("panic", "stack", "stack")

	entries := log.Entries()
	require.Len(t, entries, console.Capacity)
	assert.Equal(t, "6", entries[0].Text)
	last := entries[len(entries)-1]
	assert.Equal(t, []any{"panic", "stack", 2}, []any{last.Text, last.Detail, last.Count})
}
