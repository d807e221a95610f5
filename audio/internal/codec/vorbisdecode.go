package codec

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/vorbis"
)

type vorbisDecoder struct {
	*vorbisTrack
	packets  oggReader
	decoder  vorbis.Decoder
	previous int       // the size of the last block; 0 if there is none to overlap with
	pcm      []float32 // of the last packet, with the channels in turn
	from, to int64     // the times that pcm holds
}

func (v *vorbisTrack) Decoder(f *File) Decoder {
	return &vorbisDecoder{vorbisTrack: v, packets: oggReader{file: f, serial: v.serial}}
}

func (d *vorbisDecoder) Decode(at int64, left, right []float32) error {
	for done := 0; done < len(left); {
		time := at + d.skip + int64(done)
		if err := d.reach(time); err != nil {
			if errors.Is(err, io.EOF) {
				err = ErrChanged
			}
			d.previous = 0
			return cmp.Or(d.packets.file.err, err)
		}
		pcm := d.pcm[int(time-d.from)*d.channels:]
		for end := min(len(left), done+int(d.to-time)); done < end; done, pcm = done+1, pcm[d.channels:] {
			switch d.channels {
			case 1:
				left[done] = tameLossy(pcm[0])
			case 2:
				left[done], right[done] = tameLossy(pcm[0]), tameLossy(pcm[1])
			default:
				left[done], right[done] = 0, 0
				for c, share := range d.downmix {
					v := tameLossy(pcm[c])
					left[done] += v * share[0]
					right[done] += v * share[1]
				}
			}
		}
	}
	return nil
}

// reach leaves the frame of a time in pcm.
func (d *vorbisDecoder) reach(time int64) error {
	if d.pcm == nil {
		if err := d.prepare(&d.decoder); err != nil {
			return err
		}
		d.pcm = make([]float32, d.decoder.BufferSize())
	}
	if m := markBefore(d.marks, time); d.previous == 0 || time < d.from || m.time > d.to {
		d.decoder.Clear()
		d.previous, d.from, d.to = 0, m.time, m.time
		if err := d.packets.seek(m.place); err != nil {
			return err
		}
	}
	for d.to <= time {
		if err := d.decodePacket(); err != nil {
			return err
		}
	}
	return nil
}

func (d *vorbisDecoder) decodePacket() error {
	packet, place, err := d.packets.next(maxPacket)
	size := d.blockSize(packet)
	if err != nil || size == 0 {
		return err
	}
	frames := 0
	if d.previous > 0 {
		frames = (d.previous + size) / 4
	}
	var pcm []float32
	err = guard(func() (err error) {
		pcm, err = d.decoder.DecodeInto(packet, d.pcm)
		return err
	})
	if err != nil || len(pcm) != frames*d.channels {
		return fmt.Errorf("a Vorbis packet in the page at byte %d cannot be decoded; the file is damaged", place.page)
	}
	d.previous, d.from, d.to = size, d.to, d.to+int64(frames)
	return nil
}
