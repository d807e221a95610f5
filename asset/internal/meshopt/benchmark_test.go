package meshopt_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset/internal/meshopt"
	"github.com/ingot3d/ingot/internal/need"
)

// packedHelmet returns the streams that gltfpack makes of a model of 95,000 triangles.
func packedHelmet(b *testing.B) (streams []meshopt.Stream) {
	need.Program(b, "gltfpack")
	out := filepath.Join(b.TempDir(), "packed")
	require.NoError(b, exec.Command("gltfpack", "-cc", "-i", need.Shared(b, "corpus/gltf/FlightHelmet/FlightHelmet.gltf"), "-o", out+".gltf").Run())
	text, err := os.ReadFile(out + ".gltf")
	require.NoError(b, err)
	bin, err := os.ReadFile(out + ".bin")
	require.NoError(b, err)
	var doc struct {
		BufferViews []struct {
			Extensions map[string]struct {
				meshopt.Stream
				ByteOffset, ByteLength, ByteStride int64
			}
		}
	}
	require.NoError(b, json.Unmarshal(text, &doc))
	for _, view := range doc.BufferViews {
		for _, c := range view.Extensions {
			c.Stride, c.Data = c.ByteStride, bin[c.ByteOffset:][:c.ByteLength]
			streams = append(streams, c.Stream)
		}
	}
	return streams
}

func BenchmarkDecode(b *testing.B) {
	streams := packedHelmet(b)
	for _, kind := range []string{"ATTRIBUTES", "ATTRIBUTESOCTAHEDRAL", "TRIANGLES"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				size := 0
				for _, s := range streams {
					if s.Mode+s.Filter == kind {
						out, err := s.Decode()
						require.NoError(b, err)
						size += len(out)
					}
				}
				b.SetBytes(int64(size))
			}
		})
	}
}
