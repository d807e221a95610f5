package audio_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/math32/opt"
)

// With no speaker, a test reads what a player would hear.
func Example() {
	mixer, err := audio.NewMixer(audio.Options{})
	if err != nil {
		panic(err)
	}
	defer mixer.Close()
	hum, err := audio.NewSound(slices.Repeat([]float32{0.5}, 48000), audio.SoundOptions{})
	if err != nil {
		panic(err)
	}
	voice := mixer.Play(hum, audio.PlayOptions{Volume: opt.Float(0.5), Pan: -1})

	samples := make([]float32, 4)
	mixer.Mix(samples)
	fmt.Println(samples, mixer.Playing(voice))
	mixer.Advance(time.Second)
	fmt.Println(mixer.Playing(voice))
	// Output:
	// [0.25 0 0.25 0] true
	// false
}
