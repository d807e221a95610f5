package codec

import (
	"fmt"
	"sort"
)

const (
	// markSpacing is about the most frames that a seek decodes in vain.
	markSpacing = 1 << 13
	maxFrames   = 1 << 32 // of a Vorbis or FLAC file: 27 hours at 44100 Hz
)

// mark is a place in a file from which decoding can start, and the first frame that it then gives.
type mark[Place any] struct {
	time  int64
	place Place
}

// addMark keeps a place if it is far enough from the last.
func addMark[Place any](marks []mark[Place], time int64, place Place) ([]mark[Place], error) {
	if time > maxFrames {
		return nil, fmt.Errorf("more than %d frames", int64(maxFrames))
	}
	if len(marks) == 0 || time-marks[len(marks)-1].time >= markSpacing {
		marks = append(marks, mark[Place]{time, place})
	}
	return marks, nil
}

// markBefore returns the last mark at or before a time. The first is at 0.
func markBefore[Place any](marks []mark[Place], time int64) mark[Place] {
	return marks[sort.Search(len(marks), func(i int) bool { return marks[i].time > time })-1]
}
