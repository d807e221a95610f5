package main

import (
	"slices"
	"time"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
)

const (
	// settling is the frames that passMeter passes over, in which shadows are first drawn.
	settling = 8
	// timedFrames is how many of the last it takes a median of.
	timedFrames = 128
)

// passMeter follows what the renderer says of each frame.
type passMeter struct {
	frames             int
	times              map[string]*[timedFrames]time.Duration // by the name of a pass
	faces, steadyFaces int                                    // of lamps' shadows: in all, and after settling
}

func (m *passMeter) plugin() plugin.Plugin {
	m.times = map[string]*[timedFrames]time.Duration{}
	return plugin.Plugin{Name: "stress.passes", Subsystem: func(*scene.Scene) (plugin.Subsystem, error) {
		return plugin.Subsystem{Extract: m.record}, nil
	}}
}

func (m *passMeter) record(f *plugin.Frame) {
	faces, slot := f.Renderer.Stats().ShadowFaces, max(m.frames-settling, 0)%timedFrames
	if m.faces += faces; m.frames >= settling {
		m.steadyFaces += faces
	}
	m.frames++
	for _, times := range m.times {
		times[slot] = 0
	}
	for name, spent := range f.Renderer.PassTimes() {
		if m.times[name] == nil {
			m.times[name] = new([timedFrames]time.Duration)
		}
		m.times[name][slot] += spent
	}
}

func (m *passMeter) report(to map[string]any) {
	medians, n := map[string]float64{}, min(max(m.frames-settling, 1), timedFrames)
	for name, times := range m.times {
		medians[name] = slices.Sorted(slices.Values(times[:n]))[n/2].Seconds() * 1000
	}
	to["pass_ms"], to["shadow_faces"], to["shadow_faces_redrawn"] = medians, m.faces, m.steadyFaces
}
