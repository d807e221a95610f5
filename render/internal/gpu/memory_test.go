package gpu

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/render/internal/spans"
	"github.com/ingot3d/ingot/render/internal/vk"
)

func TestMemoryTypesAreChosenByTheirFlags(t *testing.T) {
	const local, visible = vk.MEMORY_PROPERTY_DEVICE_LOCAL_BIT, vk.MEMORY_PROPERTY_HOST_VISIBLE_BIT
	const coherent, cached = vk.MEMORY_PROPERTY_HOST_COHERENT_BIT, vk.MEMORY_PROPERTY_HOST_CACHED_BIT
	const protected, all = 0x20, ^uint32(0)
	discrete := []uint32{0, local, visible | coherent, visible | coherent | cached, local | visible | coherent}
	for name, c := range map[string]struct {
		types   []uint32
		allowed uint32
		want    [3]uint32 // for OnDevice, Upload and Readback
	}{
		"discrete":             {discrete, all, [3]uint32{1, 2, 3}},
		"only some are usable": {discrete, 0b11001, [3]uint32{4, 3, 3}},
		"integrated":           {[]uint32{local | protected, local, local | visible | coherent, local | visible | cached}, all, [3]uint32{1, 2, 3}},
		"never coherent":       {[]uint32{local, visible | cached}, all, [3]uint32{0, 1, 1}},
	} {
		var a allocator
		a.properties.MemoryTypeCount = uint32(len(c.types))
		for i, flags := range c.types {
			a.properties.MemoryTypes[i].PropertyFlags = flags
		}
		for where, want := range c.want {
			assert.Equal(t, want, a.candidates(c.allowed, Location(where))[0], "%s, location %d", name, where)
		}
	}
}

// Vulkan promises only 4096 allocations.
func TestManyBuffersShareFewBlocksAndGiveThemBack(t *testing.T) {
	d := open(t)
	buffers := make([]Buffer, 5000)
	for i := range buffers {
		buffers[i].Location = Upload
		require.NoError(t, d.Allocate(&buffers[i], 6000))
		copy(buffers[i].Bytes, bytes.Repeat([]byte{byte(i)}, 6000))
	}
	assert.Equal(t, 3, blockCount(d), "30 MB takes blocks of 8, 16 and 32 MiB")
	for i := range buffers {
		require.Equal(t, 6000, bytes.Count(buffers[i].Bytes, []byte{byte(i)}), "buffer %d was overwritten", i)
		d.Free(&buffers[i])
	}
	require.NoError(t, d.Submit())
	assert.Equal(t, 3, blockCount(d), "the frame is still in flight")
	require.NoError(t, d.Submit())
	assert.Equal(t, 1, blockCount(d), "one is kept as a spare")
}

func TestImagesAndBuffersNeverShareABlock(t *testing.T) {
	d := open(t)
	im, err := d.NewImage(ImageOptions{Width: 4, Height: 4, Format: vk.FORMAT_R8G8B8A8_UNORM, Usage: vk.IMAGE_USAGE_SAMPLED_BIT})
	require.NoError(t, err)
	defer d.FreeImage(im)
	assert.NotSame(t, im.memory.block, newBuffer(t, d, OnDevice, 64).memory.block)
}

func TestRunningOutOfMemoryLeavesTheBufferAndDeviceWorking(t *testing.T) {
	d := open(t)
	b := newBuffer(t, d, OnDevice, 4)
	require.NoError(t, d.Write(b, 0, []byte{1, 2, 3, 4}))
	for i := range d.memory.properties.MemoryHeaps {
		d.memory.properties.MemoryHeaps[i].Size = 16 << 20
	}
	require.ErrorIs(t, d.Grow(b, 20<<20), ErrOutOfMemory)
	assert.Equal(t, []byte{1, 2, 3, 4}, contents(t, d, b))
}

// Flushing coherent memory is allowed, and the layer checks the ranges all the same.
func TestMemoryThatIsNotCoherentIsFlushedInWholeAtoms(t *testing.T) {
	d := open(t)
	d.Limits.NonCoherentAtomSize = 256
	for i := range d.memory.properties.MemoryTypes {
		d.memory.properties.MemoryTypes[i].PropertyFlags &^= vk.MEMORY_PROPERTY_HOST_COHERENT_BIT
	}
	newBuffer(t, d, Upload, 3)
	b := newBuffer(t, d, OnDevice, 5)
	require.NoError(t, d.Write(b, 0, []byte("ingot")))
	scratch := d.current.scratch.memory
	require.NoError(t, d.Submit())
	assert.Equal(t, scratch.Span, spans.Span{Offset: d.args.mapped.Offset, Size: d.args.mapped.Size}, "the submit flushes what was staged")

	assert.Equal(t, "ingot", string(contents(t, d, b)))
	assert.EqualValues(t, 256, d.args.mapped.Size, "the read invalidates one atom")
	assert.Zero(t, d.args.mapped.Offset%256)
}

func TestNoBufferIsLongerThanTheDeviceAllows(t *testing.T) {
	d := open(t)
	assert.GreaterOrEqual(t, d.adapter.maxBufferSize, 1<<30, "the least that Vulkan allows")
	d.adapter.maxBufferSize = 3000
	for _, usage := range []uint32{0, vk.BUFFER_USAGE_STORAGE_BUFFER_BIT} {
		b := Buffer{Usage: usage}
		require.NoError(t, d.Reserve(&b, 2500))
		assert.Equal(t, 3000, b.Size)
		require.ErrorIs(t, d.Reserve(&b, 3001), ErrOutOfMemory)
		d.Free(&b)
	}
}
