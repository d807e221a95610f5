package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32/opt"
)

// Layers is a set of up to 64 layers, one for each bit.
type Layers uint64

// AllLayers has every layer.
const AllLayers = ^Layers(0)

// Filter says what a body meets. Two meet if each is in a layer of the other's mask.
type Filter struct {
	Layers Layers            // that it is in; zero means 1
	Mask   opt.Value[Layers] // that it meets; all unless set
}

type filter struct{ layer, mask Layers }

func (f Filter) resolve() filter { return filter{cmp.Or(f.Layers, 1), f.Mask.Or(AllLayers)} }

func (f filter) public() Filter { return Filter{f.layer, opt.Of(f.mask)} }

func (f filter) meets(o filter) bool { return f.layer&o.mask != 0 && o.layer&f.mask != 0 }

// SetFilter changes what a body meets. Contacts that it no longer may have end in the next step.
func (w *World) SetFilter(b Body, f Filter) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	w.infos[b.index()].filter = f.resolve()
	w.summarize(b.index())
	w.revise(b.index())
	w.pairTable().reconsider(b.index())
	return nil
}

// partOf returns the filter of a part, and whether it is a sensor.
func (s *state) partOf(body, part int32) (f filter, sensor bool) {
	info, shape := &s.infos[body], s.shapes[body]
	if !shape.varied {
		return info.filter, info.sensor
	}
	f = info.filter
	if own, ok := shape.parts[part].Filter.Get(); ok {
		f = own.resolve()
	}
	return f, info.sensor || shape.parts[part].Sensor
}

// summarize gathers what any part of a body is and meets.
func (w *World) summarize(body int32) {
	info, count := &w.infos[body], int32(1)
	if w.shapes[body].varied {
		count = w.shapes[body].geom.PartCount()
	}
	info.anyPart, info.channels = filter{}, 0
	for part := range count {
		f, sensor := w.partOf(body, part)
		info.anyPart = filter{info.anyPart.layer | f.layer, info.anyPart.mask | f.mask}
		if sensor {
			info.channels, w.hasSensed = info.channels|sensing, true
		} else {
			info.channels |= solid
		}
	}
}

// channels is the ways in which two bodies can meet.
type channels uint8

const (
	solid channels = 1 << iota
	sensing
)

// channelsBetween returns none for bodies that need no pair.
func (w *World) channelsBetween(a, b int32) (c channels) {
	x, y := &w.infos[a], &w.infos[b]
	if !x.anyPart.meets(y.anyPart) || x.motion == Static && y.motion == Static || x.disabled || y.disabled {
		return 0
	}
	if x.channels&y.channels&solid != 0 && (x.motion == Dynamic || y.motion == Dynamic || x.character|y.character != 0) && !w.joinedApart(a, b) {
		c = solid
	}
	if x.channels&sensing != 0 && y.channels&solid != 0 || y.channels&sensing != 0 && x.channels&solid != 0 {
		c |= sensing
	}
	return c
}

// partsMeet reports whether two parts meet in one channel. Two sensors never do.
func (w *World) partsMeet(c channels, a, partA, b, partB int32) bool {
	x, xSenses := w.partOf(a, partA)
	y, ySenses := w.partOf(b, partB)
	if c == solid {
		return x.meets(y) && !xSenses && !ySenses
	}
	return x.meets(y) && xSenses != ySenses
}
