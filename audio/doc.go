// Package audio mixes a game's sounds.
//
//	mixer, err := audio.NewMixer(audio.Options{Speaker: speaker.Default()})
//	if err != nil {
//		return err
//	}
//	defer mixer.Close()
//	music, err := audio.Stream(os.DirFS("sounds"), "theme.ogg")
//	if err != nil {
//		return err
//	}
//	voice := mixer.Play(music, audio.PlayOptions{Loop: true, FadeIn: time.Second})
//	mixer.SetVolume(voice, 0.5)
//
// A [Sound] is a recording, a [Voice] is one playing of it, and a [Bus] is a group of
// voices. With no [Speaker], a [Mixer] is an [io.Reader] whose time passes only as it is read.
//
// Volumes are linear: 1 leaves a sound as it is. A change takes 10 ms, so that it does
// not click. A number outside its range is clamped, and one that is NaN is ignored.
package audio
