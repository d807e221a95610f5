package game

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32/opt"
)

// workshop adds the assets that the game makes, and keeps the first error. Machines know them by the order of adding.
type workshop struct {
	assets *library.Library
	err    error
}

func (w *workshop) model(s *shape, roughness float32) library.Model {
	h, err := w.assets.AddModel(asset.NewModel(asset.Primitive{Mesh: &s.Mesh, Material: &asset.Material{Roughness: opt.Float(roughness)}}))
	w.err = cmp.Or(w.err, err)
	return h
}

func (w *workshop) material(surface asset.Material) library.Material {
	h, err := w.assets.AddPBR(surface)
	w.err = cmp.Or(w.err, err)
	return h
}

func (w *workshop) sound(seconds float64, wave func(t float64) float64) (h library.Sound) {
	const rate = 16000
	samples := make([]float32, int(seconds*rate))
	for i := range samples {
		samples[i] = float32(wave(float64(i) / rate))
	}
	sound, err := audio.NewSound(samples, audio.SoundOptions{SampleRate: rate})
	if err == nil {
		h, err = w.assets.AddSound(sound)
	}
	w.err = cmp.Or(w.err, err)
	return h
}
