package lightbake_test

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/lightbake"
)

var fixtureOptions = lightbake.Options{Spacing: 2, Rays: 256}

func fixture(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/v1.probes")
	require.NoError(t, err)
	return data
}

func TestVersionOneOpensAndIsNotStale(t *testing.T) {
	v, err := render.DecodeProbeVolume(fixture(t))
	require.NoError(t, err)
	assert.False(t, lightbake.Stale(v, lampInAHall(), fixtureOptions))
	now := bake(t, lampInAHall(), fixtureOptions)
	assert.InEpsilon(t, lightAt(t, now, math32.Vector3{}, up), lightAt(t, v, math32.Vector3{}, up), 0.1)
	again, err := render.DecodeProbeVolume(now.Encode())
	require.NoError(t, err)
	assert.Equal(t, now, again)
}

// withWord changes a word of the header, and mends its checksum.
func withWord(data []byte, at int, word uint32) []byte {
	const header = 48
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[at:], word)
	binary.LittleEndian.PutUint32(data[header:], crc32.ChecksumIEEE(data[:header]))
	return data
}

func TestADamagedFileIsRefused(t *testing.T) {
	good := fixture(t)
	for cause, data := range map[string][]byte{
		"not a file of baked light": []byte("{}"), "version 2": withWord(good, 8, 2), "at most 1048576": withWord(good, 36, 1<<30),
		"unexpected EOF": good[:len(good)-2], "more probes than its grid": withWord(good, 36, 2), "EOF": withWord(good, 36, 1000), "spacing of 0": withWord(good, 32, 0),
	} {
		_, err := render.DecodeProbeVolume(data)
		require.ErrorContains(t, err, cause)
	}
	for at := 0; at < len(good); at += 1 + at/8 {
		data := slices.Clone(good)
		data[at] ^= 4
		_, err := render.DecodeProbeVolume(data)
		require.Error(t, err, at)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) >= 52 {
			data = withWord(data, 8, 1)
		}
		if v, err := render.DecodeProbeVolume(data); err == nil {
			light, _ := v.Light(v.Position(0), up)
			require.True(t, math32.IsFinite(light.R+light.G+light.B))
		}
	})
}
