package shell

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/engine"
)

// statisticsPanel shows what frames cost.
type statisticsPanel struct {
	frames [120]float32 // milliseconds, oldest first
	count  int
	panels time.Duration // of the last frame

	figures []figure // which change twice a second, so that they can be read
	passes  []figure
	age     float32
}

type figure struct{ name, value string }

func (p *statisticsPanel) record(seconds float32) {
	copy(p.frames[:], p.frames[1:])
	p.frames[len(p.frames)-1] = 1000 * seconds
	p.count = min(p.count+1, len(p.frames))
	p.age += seconds
}

// mean returns the recent time from one frame to the next, in milliseconds.
func (p *statisticsPanel) mean() float32 {
	var sum float32
	recent := p.frames[len(p.frames)-min(p.count, 30):]
	for _, ms := range recent {
		sum += ms
	}
	return sum / float32(max(len(recent), 1))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

func (p *statisticsPanel) measure(e *engine.Engine) {
	stats := e.Stats()
	width, height := e.Size()
	p.age, p.figures, p.passes = 0, append(p.figures[:0],
		figure{"Frame", fmt.Sprintf("%.1f ms, %.0f a second", p.mean(), 1000/p.mean())},
		figure{"CPU", milliseconds(stats.CPUTime)},
		figure{"  of which panels", milliseconds(p.panels)},
		figure{"Entities", strconv.Itoa(e.Scene().World().Len())},
		figure{"Draw calls", strconv.Itoa(stats.DrawCalls)},
		figure{"Uploaded", fmt.Sprintf("%.1f KiB", float64(stats.UploadedBytes)/1024)},
		figure{"Picture", fmt.Sprintf("%d × %d", width, height)},
	), append(p.passes[:0], figure{"GPU", milliseconds(stats.GPUTime)})
	for name, spent := range e.Host().PassTimes() {
		p.passes = append(p.passes, figure{"  " + name, milliseconds(spent)})
	}
}

func (p *statisticsPanel) show(e *engine.Engine) {
	if p.age > 0.5 || len(p.passes) < 2 {
		p.measure(e)
	}
	if !imgui.BeginTableV("figures", int32(max(1, min(3, imgui.ContentRegionAvail().X/250))), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		return
	}
	for _, figures := range [][]figure{p.figures, p.passes} {
		imgui.TableNextColumn()
		for _, f := range figures {
			x := imgui.CursorPosX()
			gui.TextDim(f.name)
			imgui.SameLine()
			imgui.SetCursorPosX(x + 120)
			gui.Text(f.value)
		}
	}
	imgui.TableNextColumn()
	frames := p.frames // ImGui may be given only memory that holds no pointer
	top := slices.Max(frames[:]) * 1.25
	count := max(p.count, 1)
	imgui.PlotLinesFloatPtrV("##frames", &frames[len(frames)-count], int32(count), 0, "Frame time", 0, top, imgui.Vec2{X: -1, Y: 100}, 4)
	gui.TextWrapped(gui.Dim, e.Stats().Device)
	imgui.EndTable()
}
