package engine_test

import (
	"context"
	"io/fs"
	"log/slog"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
)

// slowDisk holds back each open of a material until it is let go.
type slowDisk struct {
	files            fstest.MapFS
	reached, release chan struct{}
	once             sync.Once
}

func newSlowDisk() *slowDisk {
	level := func(entities string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"format": "ingot.scene", "version": 2, "entities": [` + entities + `]}`)}
	}
	return &slowDisk{reached: make(chan struct{}), release: make(chan struct{}), files: fstest.MapFS{
		"cave.scene":         level(`{"id": "a", "prefab": "props/rock.prefab"}, {"id": "b", "components": {"ingot.Model": {"Asset": "gone.glb"}}}`),
		"props/rock.prefab":  level(`{"id": "r", "components": {"ingot.Model": {"Material": "red.material"}}}`),
		"props/red.material": {Data: []byte(`{"format": "ingot.material", "version": 1}`)},
	}}
}

func (d *slowDisk) Open(name string) (fs.File, error) {
	if name == "props/red.material" {
		d.once.Do(func() { close(d.reached) })
		<-d.release
	}
	return d.files.Open(name)
}

func TestASceneLoadsWhileFramesGoOn(t *testing.T) {
	disk := newSlowDisk()
	g := enginetest.New(t, engine.Options{Files: disk, Logger: slog.New(slog.DiscardHandler)}, nil)
	e, old := g.Engine(), g.Engine().Scene()
	task := e.StartScene(t.Context(), "cave.scene")
	<-disk.reached
	g.Run(3)
	assert.Less(t, task.Progress(), float32(1))
	close(disk.release)
	require.Eventually(t, func() bool { return task.Progress() == 1 }, time.Minute, time.Millisecond)

	clear(disk.files) // all has been read
	s, err := task.Wait()
	require.NoError(t, err)
	require.Len(t, s.Warnings(), 1)
	assert.ErrorContains(t, s.Warnings()[0], "gone.glb")
	again, _ := task.Wait()
	assert.Same(t, s, again)
	e.ReplaceScene(s)
	assert.True(t, old.Closed())

	rock := enginetest.Get[scene.Model](g, s.ByID("a")).Material
	source, _ := e.Assets().Source(rock)
	assert.Equal(t, "props/red.material", source.Path)
	s.Close()
	_, alive := e.Assets().Source(rock)
	assert.False(t, alive, "the scene held its only load")
}

func TestABackgroundLoadCanBeCancelledOrFail(t *testing.T) {
	disk := newSlowDisk()
	e := enginetest.New(t, engine.Options{Files: disk}, nil).Engine()
	ctx, cancel := context.WithCancel(t.Context())
	task := e.StartScene(ctx, "cave.scene")
	<-disk.reached
	cancel()
	close(disk.release)
	_, err := task.Wait()
	assert.ErrorIs(t, err, context.Canceled)
	_, err = e.StartScene(t.Context(), "none.scene").Wait()
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
