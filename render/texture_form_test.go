package render_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// sampling fills the view with bands of colours from a texture named map.
func (g *rig) sampling(declaration string, ref material.Reference, colors ...string) *render.Material {
	g.t.Helper()
	values := compile(g.t, bands(declaration, colors...))
	require.NoError(g.t, values.SetTexture("map", ref))
	m := g.material(values)
	g.scene = g.NewScene()
	g.frame.Scene = g.scene
	g.fill(m)
	return m
}

// squares has cells of 4 pixels, each of the colour that is numbered there.
func squares(columns, rows int, number func(column, row int) int) *asset.Image {
	return painted(4*columns, 4*rows, func(x, y int) uint32 { return numbered(number(x/4, y/4)).Hex()<<8 | 255 })
}

func TestAnImageIsCutIntoTheLayersOfAnArrayOrAVolume(t *testing.T) {
	g := newRig(t)
	along := func(column, row int) int { return column + row }
	for _, img := range []*asset.Image{squares(3, 1, along), squares(1, 3, along)} {
		g.sampling("uniform sampler2DArray map; // @color", img,
			"texture(map, vec3(0, 0, 0)).rgb", "texture(map, vec3(1, 1, 2)).rgb", "textureLod(map, vec3(0.5, 0.5, 1), 2).rgb")
		g.draw().showsBands(numbered(0), numbered(2), numbered(1))
	}
	texture := must(g.NewTexture(squares(1, 2, along), render.TextureOptions{}))
	g.sampling("uniform sampler3D map; // @color", texture, "textureLod(map, vec3(0.25), 0).rgb", "textureLod(map, vec3(0.5), 0).rgb")
	g.draw().showsBands(numbered(0), numbered(0).Add(numbered(1)).Scale(0.5))
	require.NoError(t, texture.Update(solid(4, 8, green)))
	g.draw().showsBands(green, green)

	g.Device().Limits.MaxImageDimension2D = side
	g.sampling("uniform sampler2DArray map; // @color", squares(1, 20, along), "texture(map, vec3(0, 0, 19)).rgb")
	g.draw().showsBands(numbered(19))
	g.sampling("uniform sampler3D map; // @color", squares(1, 20, along), "textureLod(map, vec3(18.5 / 20), 0).rgb")
	g.draw().showsBands(numbered(18))
}

func TestACubeComesFromAStripACrossOrAPanorama(t *testing.T) {
	g := newRig(t)
	var colors []string
	var want []math32.Color
	for face, axis := range []string{"1, 0, 0", "-1, 0, 0", "0, 1, 0", "0, -1, 0", "0, 0, -1", "0, 0, 1"} {
		colors, want = append(colors, "textureLod(map, vec3("+axis+"), 0).rgb"), append(want, numbered(face))
	}
	cross := [3][4]int{{9, 2, 9, 9}, {1, 4, 0, 5}, {9, 3, 9, 9}}
	// Its middle is towards +X, and +Z is to the right of that.
	panorama := painted(64, 32, func(x, y int) uint32 {
		face := []int{1, 4, 0, 5, 1}[(x+8)/16]
		if y < 8 || y >= 24 {
			face = 2 + y/16
		}
		return numbered(face).Hex()<<8 | 255
	})
	for _, img := range []*asset.Image{squares(1, 6, func(_, row int) int { return row }), squares(4, 3, func(x, y int) int { return cross[y][x] }), panorama} {
		g.sampling("uniform samplerCube map; // @color", img, colors...)
		g.draw().showsBands(want...)
	}
	g.sampling("uniform samplerCube map;", nil, colors[3])
	g.draw().showsBands(white)

	m := g.sampling("uniform samplerCube map;", solid(5, 3, red), colors[0])
	g.draw().showsBands(white)
	oneLine(t, m.Err(), `"map"`, "5 x 3 pixels are no cube")
	g.log.Reset()
}

// A sky box is published as what one sees from inside: on turning right, left, up or down from the front, or round.
func TestTheFacesOfACubeReadFromInside(t *testing.T) {
	g := newRig(t)
	marked := painted(4, 24, func(x, y int) uint32 { // each has its colour at the top left alone
		if x < 2 && y%4 < 2 {
			return numbered(y/4).Hex()<<8 | 255
		}
		return 255
	})
	var colors []string
	var want []math32.Color
	const quarter = math.Pi / 2
	x, y := math32.Vec3(1, 0, 0), math32.Vec3(0, 1, 0)
	for face, turn := range []math32.Quaternion{
		math32.QuatAxisAngle(y, -quarter), math32.QuatAxisAngle(y, quarter), math32.QuatAxisAngle(x, quarter), math32.QuatAxisAngle(x, -quarter),
		math32.QuatAxisAngle(y, 0), math32.QuatAxisAngle(y, 2*quarter),
	} {
		d := turn.Rotate(math32.Vec3(-0.5, 0.5, -1))
		colors, want = append(colors, fmt.Sprintf("textureLod(map, vec3(%f, %f, %f), 0).rgb", d.X, d.Y, d.Z)), append(want, numbered(face))
	}
	g.sampling("uniform samplerCube map; // @color", marked, colors...)
	g.draw().showsBands(want...)
	g.sampling("uniform usamplerCube map;", solid(1, 6, red), "vec3(texture(map, vec3(1)).r == 255)")
	g.draw().showsBands(white)
}

func TestIntegerSamplersReadBytes(t *testing.T) {
	g, img := newRig(t), pixels(2, 200, 3, 0, 0, 50, 255, 0, 0)
	g.sampling("uniform usampler2D map;", img, "vec3(texelFetch(map, ivec2(0), 0).r == 200, texelFetch(map, ivec2(0), 0).g == 3, 0)", "vec3(texture(map, vec2(0.55, 0)).r == 50)")
	g.draw().showsBands(math32.RGB(1, 1, 0), white)
	g.sampling("uniform isampler2DArray map;", img, "vec3(texelFetch(map, ivec3(0, 0, 1), 0).g == -1)")
	g.draw().showsBands(white)
	g.sampling("uniform usampler2D map;", nil, "vec3(texelFetch(map, ivec2(0), 0).r == 0)")
	g.draw().showsBands(white)
}

func TestAStorageImageIsWrittenByComputeAndThenSampled(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeStage+`layout(local_size_x = 2, local_size_y = 2) in;
		layout(rgba16f) uniform image3D volume;
		layout(r32ui) uniform uimage2D counts;
		void main() {
			ivec3 at = ivec3(gl_GlobalInvocationID);
			imageStore(volume, at, imageLoad(volume, at) + vec4(at, 1) / 8);
			imageAtomicAdd(counts, ivec2(at.x, 0), 1);
		}`)
	step := g.compute(values)
	oneLine(t, step.Dispatch(2, 2, 4), `"volume"`, "NewStorageTexture")
	volume := must(g.NewStorageTexture(values.Shader(), "volume", render.StorageOptions{Width: 2, Height: 2, Depth: 4}))
	counts := must(g.NewStorageTexture(values.Shader(), "counts", render.StorageOptions{Width: 2, Height: 1}))
	require.NoError(t, errors.Join(values.SetTexture("volume", counts), values.SetTexture("counts", counts)))
	oneLine(t, step.Dispatch(2, 2, 4), `"volume"`, "2D of r32ui")
	require.NoError(t, values.SetTexture("volume", volume))

	g.sampling("uniform sampler3D map;", volume, "texelFetch(map, ivec3(1, 0, 3), 0).rgb", "textureLod(map, vec3(0.5), 0).rgb")
	for _, n := range []float32{1, 2} {
		require.NoError(t, step.Dispatch(2, 2, 4))
		g.draw().showsBands(math32.RGB(1, 0, 3).Scale(n/8), math32.RGB(0.5, 0.5, 1.5).Scale(n/8))
	}
	assert.Equal(t, []byte{16, 0, 0, 0, 16, 0, 0, 0}, must(counts.ReadBytes()))

	_, err := g.NewStorageTexture(values.Shader(), "counts", render.StorageOptions{Width: 2, Height: 2, Depth: 2})
	oneLine(t, err, "depth of 2")
	_, err = g.NewStorageTexture(values.Shader(), "count", render.StorageOptions{})
	oneLine(t, err, `no storage image "count"`)
	oneLine(t, volume.Update(solid(1, 1, red)), "storage image")
}
