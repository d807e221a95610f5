// Package births records when and where an emitter's particles were born, in batches. That is enough to know
// how many may be alive, and to make any of them again, at a cost that does not depend on their number.
package births

import (
	"math"
	"sort"

	"github.com/ingot3d/ingot/math32"
)

// Batch is particles that were born at even intervals, while their emitter went from one pose to another.
type Batch struct {
	Serial         int // of the first, among all of the log's; Add sets it
	Count          int
	Time, Interval float64        // of the first birth, and between births, in seconds
	Lifetime       math32.Vector2 // the least and the most
	From, To       Pose           // at the first birth and the last
}

// Log holds the batches of the particles from the oldest that may be alive to the newest. The zero Log is empty.
type Log struct {
	batches    []Batch
	head       int // the batches before it have expired
	first, end int
}

// First returns the serial number of the oldest particle that may be alive.
func (l *Log) First() int { return l.first }

// End returns the serial number of the next to be born.
func (l *Log) End() int { return l.end }

// Len returns how many may be alive.
func (l *Log) Len() int { return l.end - l.first }

// Add records a batch. The stream of an emitter that stands still stays one batch, however long it is.
func (l *Log) Add(b Batch) {
	b.Serial, l.end = l.end, l.end+b.Count
	if n := len(l.batches); n > l.head && l.batches[n-1].leadsTo(&b) {
		l.batches[n-1].Count += b.Count
		return
	}
	if 2*l.head >= len(l.batches) {
		l.batches, l.head = append(l.batches[:0], l.batches[l.head:]...), 0
	}
	l.batches = append(l.batches, b)
}

func (b *Batch) leadsTo(next *Batch) bool {
	const tolerance = 1e-7 // seconds
	return b.Interval == next.Interval && b.Lifetime == next.Lifetime && math.Abs(b.Time+float64(b.Count)*b.Interval-next.Time) < tolerance &&
		b.From == b.To && b.To == next.From && next.From == next.To
}

// Expire forgets the oldest particles: those that are surely dead by now, and any beyond a limit.
func (l *Log) Expire(now float64, limit int) {
	l.first = max(l.first, l.end-limit)
	for ; l.head < len(l.batches); l.head++ {
		b := &l.batches[l.head]
		if l.first = max(l.first, b.Serial+b.dead(now)); l.first < b.Serial+b.Count {
			return
		}
	}
}

func (b *Batch) dead(now float64) int {
	switch over := now - b.Time - float64(b.Lifetime.Y); {
	case over < 0:
		return 0
	case over >= float64(b.Count-1)*b.Interval:
		return b.Count
	default:
		return 1 + int(over/b.Interval)
	}
}

// Clear forgets every particle.
func (l *Log) Clear() { l.batches, l.head, l.first = l.batches[:0], 0, l.end }

// Since returns the batches of the particles from a serial number on, which must not be below [Log.First].
// The first of them may begin earlier: see [Batch.Since]. They are valid until the log changes.
func (l *Log) Since(serial int) []Batch {
	living := l.batches[l.head:]
	return living[sort.Search(len(living), func(i int) bool { return living[i].Serial+living[i].Count > serial }):]
}

// Since returns the batch without the particles before a serial number, which must be below that of its end.
func (b Batch) Since(serial int) Batch {
	if skipped := serial - b.Serial; skipped > 0 {
		b.From = b.From.Lerp(b.To, float32(skipped)/float32(b.Count-1))
		b.Serial, b.Count, b.Time = serial, b.Count-skipped, b.Time+float64(skipped)*b.Interval
	}
	return b
}
