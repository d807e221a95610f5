package meshopt_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset/internal/meshopt"
)

// sample is a stream that meshoptimizer wrote, with what it reads from it, or the hash of that.
type sample struct {
	meshopt.Stream
	Want, Sum []byte
}

func samples(t testing.TB) (all []sample) {
	text, err := os.ReadFile("testdata/streams.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &all))
	require.NotEmpty(t, all)
	return all
}

func (s *sample) String() string {
	return fmt.Sprintf("%s,%s,%#x,%dx%d", s.Mode, s.Filter, s.Data[0], s.Count, s.Stride)
}

func TestStreamsDecodeAsMeshoptimizerHasThem(t *testing.T) {
	for _, s := range samples(t) {
		got, err := s.Decode()
		require.NoError(t, err, &s)
		switch sum := sha256.Sum256(got); {
		case s.Sum != nil:
			assert.Equal(t, s.Sum, sum[:], &s)
		case s.Filter == "EXPONENTIAL":
			assert.Equal(t, s.Want, got)
		case s.Stride == 4: // the other filters are specified to one unit
			for i := range got {
				require.InDelta(t, 0, int8(got[i]-s.Want[i]), 1, &s)
			}
		default:
			for i := 0; i < len(got); i += 2 {
				require.InDelta(t, 0, int16(binary.LittleEndian.Uint16(got[i:])-binary.LittleEndian.Uint16(s.Want[i:])), 1, &s)
			}
		}
	}
}

func TestAStreamOfTheWrongLengthIsRefused(t *testing.T) {
	for _, s := range samples(t) {
		whole := s.Data
		for _, s.Data = range [][]byte{nil, whole[:1], whole[:len(whole)/2], slices.Insert(slices.Clone(whole), 1, make([]byte, 200)...)} {
			_, err := s.Decode()
			assert.Error(t, err, "%s, %d of %d bytes", s.Mode, len(s.Data), len(whole))
		}
	}
}

func TestAHugeCountIsRefusedBeforeItIsAllocated(t *testing.T) {
	for _, s := range samples(t) {
		for _, s.Count = range []int64{-3, 3 << 20, math.MaxInt32 - 1, 3 << 50} {
			_, err := s.Size()
			assert.Error(t, err, &s)
		}
	}
}

func FuzzDecode(f *testing.F) {
	modes, filters := []string{"ATTRIBUTES", "TRIANGLES", "INDICES"}, []string{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}
	for _, s := range samples(f) {
		f.Add(uint8(slices.Index(modes, s.Mode)), uint8(slices.Index(filters, s.Filter)), s.Count, s.Stride, s.Data)
	}
	f.Fuzz(func(t *testing.T, mode, filter uint8, count, stride int64, data []byte) {
		s := meshopt.Stream{Mode: modes[int(mode)%len(modes)], Filter: filters[int(filter)%len(filters)], Count: count, Stride: stride, Data: data}
		if size, err := s.Size(); err == nil && size > 1024*int64(len(data)) {
			t.Fatalf("%d bytes may become %d", len(data), size)
		}
		if out, err := s.Decode(); err == nil && int64(len(out)) != count*stride {
			t.Fatalf("%d bytes for %d elements of %d", len(out), count, stride)
		}
	})
}
