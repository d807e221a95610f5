package dsp

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheKernelsAgreeWithGo(t *testing.T) {
	if !useAVX2 {
		t.Skip("only the Go kernels run here")
	}
	random := rand.New(rand.NewPCG(1, 2))
	in := make([]float32, MaxSpan+1)
	for i := range in {
		in[i] = 2*random.Float32() - 1
	}
	for step := uint64(MaxStep); step > One/1000; step -= step / 11 {
		f, fraction := SharedFilters().For(step), random.Uint32()
		var want, stereo [2]Block
		var mono Block
		f.monoGo(&want[0], in, uint64(fraction), step)
		f.monoGo(&want[1], in[1:], uint64(fraction), step)
		f.Mono(&mono, in, fraction, step)
		f.Stereo(&stereo, in, in[1:], fraction, step)
		require.InDeltaSlice(t, want[0][:], mono[:], 1e-6)
		require.InDeltaSlice(t, want[0][:], stereo[0][:], 1e-6)
		require.InDeltaSlice(t, want[1][:], stereo[1][:], 1e-6)

		to := float32(step % 2)
		accumulateGo(&want[0], (*Block)(in), 1, (to-1)/BlockSize)
		Accumulate(&mono, (*Block)(in), 1, to)
		require.InDeltaSlice(t, want[0][:], mono[:], 1e-6)
	}
}
