package asset_test

import (
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

func FuzzOBJ(f *testing.F) {
	f.Add([]byte("mtllib a.mtl\no sail\nv 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1\nusemtl m\nf 1/1/1 2/2/1 -1/3\nl 1 2 3\np 1\n"),
		[]byte("newmtl m\nKd 1 0 0\nNs 250\nTr 0.5\nmap_Kd -s 2 2 -clamp on a.png\nbump -bm 2 a.png\nmap_d b.png\nmap_Pr b.png\n"))
	f.Add([]byte("g l\r\nv 0 0 0\r\nv 2 0 0\r\nv 2 1 0\r\nv 1 1 0\r\nv 1 2 0\r\nv 0 2 1\r\ns 1\r\nf 1 2 3 \\\r\n4 5 6 # L\r\nf 1 6 5 2\r\n"), []byte{})
	a, b := dotPNG(f, color.NRGBA{R: 128, G: 128, B: 255, A: 255}), dotPNG(f, color.NRGBA{A: 9})
	f.Fuzz(func(t *testing.T, data, library []byte) {
		files := fstest.MapFS{"a.obj": {Data: data}, "a.mtl": {Data: library}, "a.png": {Data: a}, "b.png": {Data: b}}
		model, err := asset.Load(files, "a.obj", fuzzOptions)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		requireSound(t, model)
	})
}
