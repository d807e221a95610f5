package codec

import "github.com/ingot3d/ingot/audio/internal/mp3"

// mp3Decoder finds the frames that hold the samples asked for, and those that they depend on.
type mp3Decoder struct {
	*mp3Track
	file    *File
	decoder mp3.Decoder
	next    int // the frame after the one in pcm; -1 at first
	pcm     [2][mp3.MaxSamples]float32
}

func (m *mp3Track) Decoder(f *File) Decoder { return &mp3Decoder{mp3Track: m, file: f, next: -1} }

func (d *mp3Decoder) Decode(at int64, left, right []float32) error {
	samples, channels := int64(d.first.Samples()), [2][]float32{left, right}
	for done := 0; done < len(left); {
		from := at + d.skip + int64(done)
		if err := d.reach(int(from / samples)); err != nil {
			return err
		}
		n := min(len(left)-done, int(samples-from%samples))
		for c, out := range channels[:d.info.Channels] {
			for i, v := range d.pcm[c][from%samples:][:n] {
				out[done+i] = tameLossy(v)
			}
		}
		done += n
	}
	return nil
}

// reach leaves the samples of frame i in pcm.
func (d *mp3Decoder) reach(i int) error {
	heard := max(i-mp3.SettlingFrames, 0)
	if d.next < heard || d.next > i+1 {
		d.next, d.decoder = d.reservoirStart(heard), mp3.Decoder{}
	}
	for ; d.next <= i; d.next++ {
		frame, err := d.frame(d.next)
		if err != nil {
			return err
		}
		if d.next < heard {
			d.decoder.Skip(frame)
		} else {
			d.decoder.Decode(frame, &d.pcm)
		}
	}
	return nil
}

// reservoirStart returns a frame before which frame i can have no data.
func (d *mp3Decoder) reservoirStart(i int) int {
	for held := 0; i > 0 && held < d.first.Reservoir(); {
		i--
		frame, err := d.frame(i)
		if err != nil {
			break // reach meets it again
		}
		held += mp3.ReadHeader(frame).BodySize()
	}
	return i
}

func (d *mp3Decoder) frame(i int) ([]byte, error) {
	at := int64(d.offsets[i])
	b, err := d.file.exactly(at, 4)
	if err != nil {
		return nil, err
	}
	h := mp3.ReadHeader(b)
	if !h.Follows(d.first) {
		return nil, ErrChanged
	}
	return d.file.exactly(at, h.Size())
}
