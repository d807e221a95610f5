package lightbake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/probegrid"
)

// Options describes a bake. The zero value suits a level of rooms.
type Options struct {
	Bounds  opt.Value[math32.Box3] // what the probes fill; unset means the box round the level's objects
	Spacing float32                // metres between probes; 0 means 0.3, or what keeps a large level to about 40,000
	Rays    int                    // from each probe, from 64 to 65536; 0 means 1024
	Workers int                    // goroutines; 0 means GOMAXPROCS. The result does not depend on it.
	// Progress, if set, is called as work is done, by one goroutine at a time.
	Progress func(done, total int)
}

const (
	finestSpacing = 0.3
	usualProbes   = 40000
	// wallStride has no factor in common with the number of wallRays.
	wallRayCount, wallStride = 192, 73
)

// baker is what a bake's workers share.
type baker struct {
	*geometry
	sun      sun
	sky      sky
	lamps    []lamp
	lampGrid *lampGrid
	sources  []source // one for each lamp, and then for each glowing object

	layout            probegrid.Layout
	fewRays, wallRays []math32.Vector3
	options           Options
	reported          sync.Mutex
	done, total       int
}

type place struct {
	at     math32.Vector3
	buried bool
}

// Bake returns a level's indirect light, or the error of a ctx that is cancelled.
//
// It takes two passes. The first traces a few whole paths from each probe. The second traces all of the
// rays, and takes further bounces from the first, whose noise it thus averages away (a final gather).
func Bake(ctx context.Context, level Level, o Options) (*render.ProbeVolume, error) {
	b, err := newBaker(ctx, &level, o)
	if err != nil {
		return nil, fmt.Errorf("bake light: %w", err)
	}
	count, rays := b.layout.Len(), cmp.Or(o.Rays, 1024)
	rough, fine := probegrid.New(b.layout, 0), probegrid.New(b.layout, fingerprint(&level, &o))
	places, some, all := make([]place, count), fibonacci(max(rays/8, 32)), fibonacci(rays)
	b.total = 2 * count
	b.eachProbe(ctx, 1, func(t *tracer, i int) {
		home, p, probe := b.layout.Position(i), &places[i], &rough.Probes()[i]
		if p.at, p.buried = t.place(home); !p.buried {
			t.gather(probe, p.at, some, nil)
			p.buried = t.isShutIn(probe, p.at)
		}
		if p.buried {
			bury(probe)
		} else {
			t.fitWalls(probe, home, p.at)
		}
	})
	fillBuried(rough, places)
	b.eachProbe(ctx, 2, func(t *tracer, i int) {
		probe := &fine.Probes()[i]
		if probe.Walls = rough.Probes()[i].Walls; !places[i].buried {
			t.gather(probe, places[i].at, all, rough)
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, fmt.Errorf("bake light: %w", err)
	}
	fillBuried(fine, places)
	return (*render.ProbeVolume)(fine), nil
}

func newBaker(ctx context.Context, level *Level, o Options) (b *baker, err error) {
	if o.Rays != 0 && (o.Rays < 64 || o.Rays > 1<<16) {
		return nil, fmt.Errorf("the number of Rays is %d; give from 64 to 65536, or 0", o.Rays)
	}
	if level.Map != nil {
		if err := level.Map.Validate(); err != nil {
			return nil, err
		}
	}
	b = &baker{options: o, sun: newSun(&level.Sun), sky: newSky(level), fewRays: fibonacci(48), wallRays: fibonacci(wallRayCount)}
	if s := &b.sky; !b.sun.toward.IsFinite() || !math32.IsFinite(brightness(b.sun.light.Add(s.above).Add(s.below))+s.intensity+s.turn) {
		return nil, errors.New("the sun or the sky has a number that is not finite")
	}
	for i := range level.Lights {
		if l, shines := newLamp(&level.Lights[i]); shines {
			b.lamps = append(b.lamps, l)
		}
	}
	if b.geometry, err = newGeometry(ctx, level.Objects, b.lamps); err != nil {
		return nil, err
	}
	if len(b.triangles) == 0 {
		return nil, errors.New("the level has no opaque triangles that stand still")
	}
	if b.layout, err = layOut(o.Bounds.Or(b.bounds), o.Spacing); err != nil {
		return nil, err
	}
	b.findSources()
	return b, nil
}

// layOut centres a grid on a box, with a margin, so that surfaces on the box have probes on their outer side.
func layOut(box math32.Box3, spacing float32) (l probegrid.Layout, err error) {
	size := box.Size()
	if box.IsEmpty() || !size.IsFinite() {
		return l, fmt.Errorf("the bounds from %v to %v are empty, or not finite", box.Min, box.Max)
	}
	if spacing != 0 && !(spacing >= 1e-3 && spacing <= 1e6) {
		return l, fmt.Errorf("the Spacing is %v; give a millimetre or more, or 0", spacing)
	}
	along := func(length float32) float64 { return math.Ceil(float64(length/l.Spacing)+0.25) + 1 }
	count := func() float64 { return along(size.X) * along(size.Y) * along(size.Z) }
	for l.Spacing = cmp.Or(spacing, math32.Clamp(size.MaxComponent()/16, 1e-3, finestSpacing)); spacing == 0 && count() > usualProbes; {
		l.Spacing *= 1.05
	}
	if count() > probegrid.MaxProbes {
		return l, fmt.Errorf("%.0f probes are over the limit of %d; raise the Spacing of %v m, or bake a smaller box", count(), probegrid.MaxProbes, l.Spacing)
	}
	l.Counts = [3]int32{int32(along(size.X)), int32(along(size.Y)), int32(along(size.Z))}
	l.Origin = box.Center().Sub(l.Bounds().Center())
	return l, nil
}

func (b *baker) findSources() {
	for i := range b.lamps {
		b.sources = append(b.sources, b.sourceOfLamp(&b.lamps[i]))
	}
	b.lampGrid = newLampGrid(b.lamps, b.bounds)
	for i := range b.objects {
		if o := &b.objects[i]; o.last > o.first && brightness(o.emissive.Add(o.ownGlow)) > 0 {
			o.source, b.sources = int32(len(b.sources)), append(b.sources, b.sourceOfObject(o))
		}
	}
}

// eachProbe shares a pass among the workers, until ctx is cancelled.
func (b *baker) eachProbe(ctx context.Context, pass uint64, bake func(t *tracer, probe int)) {
	const batch = 16
	var next atomic.Int64
	var workers sync.WaitGroup
	for range cmp.Or(max(b.options.Workers, 0), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			t := &tracer{baker: b, counts: make([]float32, len(b.sources))}
			for first := int(next.Add(batch)) - batch; first < b.layout.Len() && ctx.Err() == nil; first = int(next.Add(batch)) - batch {
				end := min(first+batch, b.layout.Len())
				for i := first; i < end; i++ {
					t.random.Seed(pass, uint64(i))
					bake(t, i)
				}
				b.report(end - first)
			}
		})
	}
	workers.Wait()
}

func (b *baker) report(probes int) {
	if b.options.Progress != nil {
		b.reported.Lock()
		defer b.reported.Unlock()
		b.done += probes
		b.options.Progress(b.done, b.total)
	}
}
