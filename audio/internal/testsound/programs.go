package testsound

import (
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ingot3d/ingot/internal/need"
)

// Convert runs a program on a file called in, and returns the one called out.
func Convert(t testing.TB, in []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		need.Missing(t, "%s is missing", program)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(cmd.Dir, "in"), in, 0o600); err != nil {
		t.Fatal(err)
	}
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", program, err, said)
	}
	out, err := os.ReadFile(filepath.Join(cmd.Dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// MPG123 returns the samples of an MP3 file as that program decodes them, with the channels in turn.
func MPG123(t testing.TB, file []byte) []float32 {
	t.Helper()
	raw := Convert(t, file, "mpg123", "-q", "-e", "f32", "-O", "out", "in")
	samples := make([]float32, len(raw)/4)
	for i := range samples {
		samples[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return samples
}

// SignalToNoise is how far below want its difference from got lies, in decibels. It is NaN if their lengths differ.
func SignalToNoise(want, got []float32) float64 {
	if len(want) != len(got) {
		return math.NaN()
	}
	var signal, noise float64
	for i, v := range want {
		signal, noise = signal+math.Pow(float64(v), 2), noise+math.Pow(float64(v-got[i]), 2)
	}
	return 10 * math.Log10(signal/noise)
}
