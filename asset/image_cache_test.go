package asset_test

import (
	"context"
	"image"
	"image/color"
	"runtime"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

func TestLoadsWithACacheShareEqualImages(t *testing.T) {
	red, blue := dotPNG(t, color.NRGBA{R: 255}), dotPNG(t, color.NRGBA{B: 255})
	files, models := imageRoutes(red, blue, red)
	opts := asset.Options{Images: new(asset.ImageCache)}
	first, err := asset.LoadImage(files, "2", opts)
	require.NoError(t, err)
	for _, name := range models {
		model, err := asset.Load(files, name, opts)
		require.NoError(t, err)
		require.Len(t, model.Images, 2)
		assert.Same(t, first, model.Images[0])
		assert.Equal(t, []byte{0, 0, 255, 0}, model.Images[1].Pix)
	}
	own, err := asset.LoadImage(files, "2", asset.Options{})
	require.NoError(t, err)
	assert.NotSame(t, &first.Pix[0], &own.Pix[0], "without the cache it can be edited")

	files["2"].Data = blue
	edited, err := asset.LoadImage(files, "2", opts)
	require.NoError(t, err)
	assert.Equal(t, []byte{0, 0, 255, 0}, edited.Pix)

	gone := weak.Make(first)
	runtime.GC()
	assert.Nil(t, gone.Value())
	runtime.KeepAlive(opts)
}

func TestPackedOBJMapsAreSharedToo(t *testing.T) {
	files, _ := imageRoutes(dotPNG(t, color.NRGBA{R: 9, A: 255}), dotPNG(t, color.NRGBA{R: 9, A: 255}))
	files["m.mtl"] = &fstest.MapFile{Data: []byte("newmtl m0\nmap_Kd 0\nmap_d 1\n")}
	opts := asset.Options{Images: new(asset.ImageCache)}
	first, err := asset.Load(files, "m.obj", opts)
	require.NoError(t, err)
	second, err := asset.Load(files, "m.obj", opts)
	require.NoError(t, err)
	assert.Same(t, first.Images[0], second.Images[0])
	assert.Equal(t, []byte{9, 0, 0, 9}, first.Images[0].Pix)
}

func TestConcurrentLoadsDecodeASharedImageOnceThoughSomeAreCancelled(t *testing.T) {
	const side, loads = 512, 16
	files, models := imageRoutes(encodePNG(t, image.NewNRGBA(image.Rect(0, 0, side, side))))
	opts := asset.Options{Images: new(asset.ImageCache)}
	allocated := allocatedBy(func() {
		var tasks []*asset.Task[asset.Model]
		for range loads {
			ctx, cancel := context.WithCancel(t.Context())
			doomed := asset.Start(ctx, cancelAt{files, "0", cancel}, models[1], opts)
			defer func() { <-doomed.Done() }()
			tasks = append(tasks, asset.Start(t.Context(), files, models[0], opts))
		}
		for _, task := range tasks {
			model, err := task.Wait()
			require.NoError(t, err)
			require.NoError(t, model.Images[0].Validate())
			first, _ := tasks[0].Wait()
			assert.Same(t, first.Images[0], model.Images[0])
		}
	})
	assert.Less(t, allocated, uint64(4*side*side*loads/3))
}
