package gpu

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/render/internal/vk"
)

func TestGrowDoublesAndKeepsTheContents(t *testing.T) {
	d := open(t)
	b := new(Buffer)
	defer d.Free(b)
	var want []byte
	var sizes []int
	for i := range 50 {
		piece := bytes.Repeat([]byte{byte(i + 1)}, 100)
		before := b.Handle
		require.NoError(t, d.Grow(b, len(want)+len(piece)))
		if b.Handle != before {
			sizes = append(sizes, b.Size)
		}
		require.NoError(t, d.Write(b, len(want), piece))
		if want = append(want, piece...); i%7 == 0 {
			require.NoError(t, d.Submit())
		}
	}
	assert.Equal(t, []int{256, 512, 1024, 2048, 4096, 8192}, sizes)
	assert.Equal(t, want, contents(t, d, b)[:len(want)])
}

func TestTheStorageRangeLimitsBoundBuffersButNotStaging(t *testing.T) {
	d := open(t)
	d.Limits.MaxStorageBufferRange = 3000
	b := &Buffer{Usage: vk.BUFFER_USAGE_STORAGE_BUFFER_BIT}
	defer d.Free(b)
	require.NoError(t, d.Reserve(b, 2500))
	assert.Equal(t, 3000, b.Size)
	assert.ErrorIs(t, d.Reserve(b, 3001), ErrOutOfMemory)
	_, err := d.Stage(make([]byte, 1<<20))
	assert.NoError(t, err)
}

func TestStagedDataIsAlignedForAnyDeviceAndSurvivesGrowth(t *testing.T) {
	d := open(t)
	const piece = 1001
	var want []byte
	b := newBuffer(t, d, OnDevice, 300*piece)
	for i := range 300 {
		data := bytes.Repeat([]byte{byte(i)}, piece)
		from, err := d.Stage(data)
		require.NoError(t, err)
		require.Zero(t, from.Offset%256)
		d.Copy(b, len(want), from)
		want = append(want, data...)
	}
	assert.True(t, bytes.Equal(want, contents(t, d, b)))
}
