//go:build cgo

package window

import (
	"log/slog"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/ingot3d/ingot/engine/internal/platform"
)

func (w *window) SetMode(mode platform.Mode, monitor int) error {
	if err := (platform.Options{Mode: mode, Monitor: monitor}).Check(); err != nil {
		return err
	}
	// GLFW takes a window out of fullscreen when its monitor is unplugged.
	evicted := mode != platform.Windowed && w.handle.GetMonitor() == nil
	if mode != w.mode || monitor != w.monitor || evicted {
		w.place(mode, monitor, monitor != w.monitor)
	}
	return nil
}

func (w *window) Monitors() (names []string) {
	for _, monitor := range glfw.GetMonitors() {
		names = append(names, cleanText(monitor.GetName()))
	}
	return names
}

// place puts the window in a mode on a monitor. With center, its windowed
// position moves to the middle of that monitor, and it shrinks to fit there.
func (w *window) place(mode platform.Mode, index int, center bool) {
	w.rememberWindowed()
	if w.mode == platform.Exclusive && mode != platform.Windowed {
		w.restore() // gives the monitor back the desktop's resolution, which is read below
	}
	w.mode, w.monitor = mode, index

	monitor := findMonitor(index)
	if monitor == nil {
		return
	}
	if center || mode == platform.Windowed && stranded(w.windowed) {
		w.settleIn(workArea(monitor))
	}
	if desktop := monitor.GetVideoMode(); mode != platform.Windowed && desktop != nil {
		w.fill(monitor, desktop)
	} else {
		w.restore()
	}
	w.measure()
}

// rememberWindowed notes where a window is, unless it is fullscreen or, having
// just left fullscreen, still waits for the window manager to shrink it.
func (w *window) rememberWindowed() {
	var r rect
	r.width, r.height = w.handle.GetSize()
	r.x, r.y = w.handle.GetPos()
	// An exclusive mode often has the window's own size, and then only the position tells.
	waiting := r == w.filled || r.size == w.filled.size && r.size != w.windowed.size
	if w.handle.GetMonitor() == nil && !waiting && !w.minimized {
		// Windows lets a side shrink to nothing, and GLFW would not leave fullscreen for such a size.
		r.width, r.height = max(r.width, 1), max(r.height, 1)
		w.windowed = r
		w.border.width, w.border.height, w.farBorder.width, w.farBorder.height = w.handle.GetFrameSize()
	}
}

func (w *window) restore() {
	r := w.windowed
	w.handle.SetMonitor(nil, r.x, r.y, r.width, r.height, glfw.DontCare)
}

// fill makes the window fullscreen. Asked for the desktop's own video mode,
// GLFW switches nothing, and that is borderless.
func (w *window) fill(monitor *glfw.Monitor, desktop *glfw.VidMode) {
	exclusive := w.mode == platform.Exclusive
	resolution := size{desktop.Width, desktop.Height}
	if exclusive && w.resolution != (size{}) {
		resolution = w.resolution
	}
	// An exclusive window steps aside on losing focus, to give the desktop its resolution back.
	w.handle.SetAttrib(glfw.AutoIconify, glfwBool(exclusive))
	w.handle.SetMonitor(monitor, 0, 0, resolution.width, resolution.height, desktop.RefreshRate)
	if got := monitor.GetVideoMode(); got != nil {
		w.filled.size = size{got.Width, got.Height}
		w.filled.x, w.filled.y = monitor.GetPos()
	}
}

// findMonitor falls back to the primary monitor, since a saved setting may
// name one that has been unplugged. It returns nil if there is none at all.
func findMonitor(index int) *glfw.Monitor {
	monitors := glfw.GetMonitors()
	switch {
	case index < len(monitors):
		return monitors[index]
	case len(monitors) == 0:
		slog.Warn("window: no monitor is connected; the window stays as it is")
		return nil
	}
	slog.Warn("window: that monitor is not connected; using the primary one", "monitor", index, "connected", len(monitors))
	return monitors[0]
}
