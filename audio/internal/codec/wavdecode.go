package codec

import "math"

type wavDecoder struct {
	*wav
	file    *File
	channel []float32 // one channel on its way into a downmix
}

func (w *wav) Decoder(f *File) Decoder {
	d := &wavDecoder{wav: w, file: f}
	if w.downmix != nil {
		d.channel = make([]float32, maxPeek/(w.width*w.channels))
	}
	return d
}

func (d *wavDecoder) Decode(at int64, left, right []float32) error {
	stride := d.width * d.channels
	for done := 0; done < len(left); {
		n := min(len(left)-done, maxPeek/stride)
		b, err := d.file.exactly(d.data+(at+int64(done))*int64(stride), n*stride)
		if err != nil {
			return err
		}
		if d.downmix != nil {
			d.mixDown(left[done:done+n], right[done:done+n], b)
		} else {
			d.convert(left[done:done+n], b)
			if d.channels == 2 {
				d.convert(right[done:done+n], b[d.width:])
			}
		}
		done += n
	}
	return nil
}

func (d *wavDecoder) mixDown(left, right []float32, b []byte) {
	clear(left)
	clear(right)
	channel := d.channel[:len(left)]
	for c, share := range d.downmix {
		d.convert(channel, b[c*d.width:])
		for i, v := range channel {
			left[i] += v * share[0]
			right[i] += v * share[1]
		}
	}
}

// convert fills out with the channel whose first sample begins b.
func (d *wavDecoder) convert(out []float32, b []byte) {
	stride := d.width * d.channels
	switch {
	case d.width == 1:
		for i := range out {
			out[i] = float32(int(b[i*stride])-128) / (1 << 7)
		}
	case d.width == 2:
		for i := range out {
			out[i] = float32(int16(le.Uint16(b[i*stride:]))) / (1 << 15)
		}
	case d.width == 3:
		for i := range out {
			s := b[i*stride:][:3]
			out[i] = float32(int32(s[0])|int32(s[1])<<8|int32(int8(s[2]))<<16) / (1 << 23)
		}
	case !d.float:
		for i := range out {
			out[i] = float32(int32(le.Uint32(b[i*stride:]))) / (1 << 31)
		}
	case d.width == 4:
		for i := range out {
			out[i] = Tame(float64(math.Float32frombits(le.Uint32(b[i*stride:]))))
		}
	default:
		for i := range out {
			out[i] = Tame(math.Float64frombits(le.Uint64(b[i*stride:])))
		}
	}
}
