// Package reflections keeps the pictures of reflection probes, chooses which to capture, and filters them by roughness.
package reflections

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// mostProbes is how many have pictures at once.
const mostProbes = 32

// Probe is one of a frame's, with its defaults filled in.
type Probe struct {
	Shot
	Center, Extent math32.Vector3
	Blend          float32
	Revision       int
}

// Shot is where a probe is captured from, and what it sees. Probes have no other identity.
type Shot struct {
	Eye         math32.Vector3
	Rotation    math32.Quaternion
	Scene, Mask uint32
}

// Store is shared by all views. A frame calls Begin, Want for each probe, See for each view, Plan, Filter for each
// capture, Upload, and then Add for each view. The zero value is empty, and holds no memory on the device.
type Store struct {
	// Captures are those that the frame must draw.
	Captures []*Layer
	// Drawn counts all that there have been.
	Drawn int

	maps, cube *gpu.Image
	layers     [mostProbes]Layer
	frame      int
	idle       int // frames without a probe
	wishes     []wish
	rows       []host.Reflection
	rowData    gpu.Buffer
}

// Layer holds a probe's picture.
type Layer struct {
	Shot
	index          uint32
	used, captured int  // the last frames; captured is 0 while it is blank
	stale          bool // the probe has changed since
	revision       int
	lighting       uint64
}

type wish struct {
	Probe
	seen     bool
	distance float32 // from the nearest camera
	layer    *Layer
}

// Begin starts a frame.
func (s *Store) Begin(d *gpu.Device) {
	s.frame++
	s.Captures, s.wishes, s.rows = s.Captures[:0], s.wishes[:0], s.rows[:0]
	if s.idle++; s.idle == gpu.SlackFrames {
		s.Close(d)
	}
}

// Close frees all pictures.
func (s *Store) Close(d *gpu.Device) {
	d.FreeImage(s.maps)
	d.FreeImage(s.cube)
	d.Free(&s.rowData)
	s.maps, s.cube, s.layers = nil, nil, [mostProbes]Layer{}
}

// Abandon is for a frame whose passes were not all run.
func (s *Store) Abandon() {
	for _, l := range s.Captures {
		l.captured = 0
	}
}

// Want adds a probe to the frame.
func (s *Store) Want(p Probe) {
	s.idle, s.wishes = 0, append(s.wishes, wish{Probe: p, distance: math32.Inf(1)})
}

// See notes which probes a view can see into.
func (s *Store) See(v *view.View) {
	for i := range s.wishes {
		w := &s.wishes[i]
		radius := w.Extent.Length() + w.Blend
		w.seen = w.seen || v.Eye.SeesSphere(w.Center, radius)
		w.distance = min(w.distance, w.Center.Sub(v.Frame.CameraPosition).Length()-radius)
	}
}

// Plan fills Captures. Lighting names the baked light. A probe in sight is captured at once if it has no picture,
// or one in other lighting. The rest take turns, one in a frame.
func (s *Store) Plan(lighting uint64) {
	slices.SortStableFunc(s.wishes, func(a, b wish) int {
		return cmp.Or(int(vk.Bool(b.seen))-int(vk.Bool(a.seen)), cmp.Compare(a.distance, b.distance))
	})
	s.wishes = s.wishes[:min(len(s.wishes), mostProbes)]
	s.assign()
	var next *Layer
	for i := range s.wishes {
		w, l := &s.wishes[i], s.wishes[i].layer
		if l.lighting != lighting {
			l.captured = 0
		}
		l.stale = l.stale || l.Shot != w.Shot || l.revision != w.Revision
		l.Shot, l.revision, l.lighting = w.Shot, w.Revision, lighting
		if l.captured == 0 && w.seen {
			s.Captures = append(s.Captures, l)
		} else if (l.captured == 0 || l.stale) && (next == nil || l.captured < next.captured) {
			next = l
		}
	}
	if next != nil && len(s.Captures) == 0 {
		s.Captures = append(s.Captures, next)
	}
}

// assign gives each probe its own layer, or else that of one which it seems to have moved from, or else the longest unused.
func (s *Store) assign() {
	s.match(func(w *wish, l *Layer) bool { return l.Shot == w.Shot })
	s.match(func(w *wish, l *Layer) bool {
		return l.Scene == w.Scene && l.used == s.frame-1 && l.Eye.Sub(w.Eye).Length() < w.Extent.MinComponent()
	})
	for i := range s.wishes {
		if w := &s.wishes[i]; w.layer == nil {
			oldest := 0
			for n := range s.layers {
				if s.layers[n].used < s.layers[oldest].used {
					oldest = n
				}
			}
			s.layers[oldest] = Layer{index: uint32(oldest), used: s.frame}
			w.layer = &s.layers[oldest]
		}
	}
}

func (s *Store) match(suits func(*wish, *Layer) bool) {
	for i := range s.wishes {
		w := &s.wishes[i]
		for n := 0; n < len(s.layers) && w.layer == nil; n++ {
			if l := &s.layers[n]; l.used != 0 && l.used != s.frame && suits(w, l) {
				w.layer, l.used = l, s.frame
			}
		}
	}
}

// Upload lists the probes that are in sight, for the views that follow.
func (s *Store) Upload(g *graph.Graph) {
	s.wishes = slices.DeleteFunc(s.wishes, func(w wish) bool { return !w.seen || w.layer.captured == 0 })
	volume := func(w *wish) float32 { return w.Extent.X * w.Extent.Y * w.Extent.Z }
	slices.SortFunc(s.wishes, func(a, b wish) int { // by nothing that the camera changes
		return cmp.Or(cmp.Compare(volume(&a), volume(&b)), cmp.Compare(a.layer.index, b.layer.index))
	})
	for i := range s.wishes {
		w := &s.wishes[i]
		inverse := w.Rotation.Conjugate()
		toBox := math32.Mat4Compose(inverse.Rotate(w.Center.Neg()), inverse, math32.Vector3{})
		s.rows = append(s.rows, host.Reflection{
			ToBox: [...]math32.Vector4{toBox.Row(0), toBox.Row(1), toBox.Row(2)}, Extent: w.Extent, PerBlend: 1 / w.Blend,
			Eye: toBox.MulPoint(w.Eye), Layer: float32(w.layer.index),
		})
	}
	if len(s.rows) > 0 {
		s.rowData.Usage = vk.BUFFER_USAGE_STORAGE_BUFFER_BIT
		g.Fail(g.Device.Replace(&s.rowData, gpu.Bytes(s.rows)))
	}
}

// Add has a view's surfaces reflect the probes. One that comes before Upload has the same pipelines, and reflects none.
func (s *Store) Add(v *view.View) {
	if v.Features |= host.WithReflections; len(s.rows) > 0 {
		v.Inputs[host.Reflections] = gpu.Resource{Buffer: s.rowData.Handle, Size: uint64(len(gpu.Bytes(s.rows)))}
		v.Inputs[host.ReflectionMaps] = gpu.Resource{View: s.maps.View}
	}
}
