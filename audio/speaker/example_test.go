package speaker_test

import (
	"log"
	"os"
	"time"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/audio/speaker"
)

func ExampleDefault() {
	bell, err := audio.Load(os.DirFS("sounds"), "bell.wav")
	if err != nil {
		log.Fatal(err)
	}
	mixer, err := audio.NewMixer(audio.Options{Speaker: speaker.Default()})
	if err != nil {
		log.Fatal(err)
	}
	for voice := mixer.Play(bell, audio.PlayOptions{}); mixer.Playing(voice); {
		time.Sleep(100 * time.Millisecond)
	}
	if err := mixer.Close(); err != nil {
		log.Fatal(err)
	}
}
