package render_test

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// xWindow is a bare Xlib window on an X server of its own.
type xWindow struct {
	t                 *testing.T
	xlib, display, id uintptr
}

func startXvfb(t *testing.T) (display string) {
	need.Program(t, "Xvfb")
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		assert.NoError(t, server.Process.Signal(os.Interrupt))
		assert.NoError(t, server.Wait())
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	return ":" + strings.TrimSpace(number)
}

func newXWindow(t *testing.T) *xWindow {
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_NOW)
	need.NoError(t, err)
	var open func(string) uintptr
	purego.RegisterLibFunc(&open, xlib, "XOpenDisplay")
	w := &xWindow{t: t, xlib: xlib, display: open(startXvfb(t))}
	require.NotZero(t, w.display)
	t.Cleanup(func() { w.call("XCloseDisplay", w.display) })
	w.id = w.call("XCreateSimpleWindow", w.display, w.call("XDefaultRootWindow", w.display), 0, 0, side, side, 0, 0, 0)
	w.call("XMapWindow", w.display, w.id)
	w.call("XSync", w.display, 0)
	return w
}

func (w *xWindow) call(name string, args ...uintptr) uintptr {
	fn, err := purego.Dlsym(w.xlib, name)
	require.NoError(w.t, err)
	result, _, _ := purego.SyscallN(fn, args...)
	return result
}

func (w *xWindow) createSurface(instance uintptr) (surface uint64, err error) {
	type xlibSurfaceCreateInfo struct {
		kind                  uint32
		_, _, display, window uintptr // after pNext and flags
	}
	loader, err := purego.Dlopen("libvulkan.so.1", purego.RTLD_NOW)
	if err != nil {
		return 0, err
	}
	var create func(uintptr, *xlibSurfaceCreateInfo, unsafe.Pointer, *uint64) int32
	purego.RegisterLibFunc(&create, loader, "vkCreateXlibSurfaceKHR")
	if result := create(instance, &xlibSurfaceCreateInfo{kind: 1000004000, display: w.display, window: w.id}, nil, &surface); result != 0 {
		return 0, fmt.Errorf("VkResult %d", result)
	}
	return surface, nil
}

func (w *xWindow) resize(width, height int) {
	w.call("XResizeWindow", w.display, w.id, uintptr(width), uintptr(height))
	w.call("XSync", w.display, 0)
}

// awaitPixel draws until the X server shows a colour, given as 0xRRGGBB.
func (w *xWindow) awaitPixel(g *rig, x, y int, want uintptr) {
	w.t.Helper()
	const zPixmap = 2
	var got uintptr
	for deadline := time.Now().Add(20 * time.Second); got != want && time.Now().Before(deadline); {
		g.render()
		image := w.call("XGetImage", w.display, w.id, uintptr(x), uintptr(y), 1, 1, 0xffffff, zPixmap)
		got = w.call("XGetPixel", image, 0, 0)
		w.call("XDestroyImage", image)
	}
	require.Equal(w.t, fmt.Sprintf("%06x", want), fmt.Sprintf("%06x", got))
}

func (w *xWindow) rig() *rig {
	return newRigWith(w.t, render.Options{
		Validate: true,
		Surface:  render.Surface{Extensions: []string{"VK_KHR_surface", "VK_KHR_xlib_surface"}, Create: w.createSurface},
	})
}

func TestAWindowShowsFramesThroughResizes(t *testing.T) {
	w := newXWindow(t)
	g := w.rig()
	i := g.patch(math32.Hex(0xff8000), placed(0.5, 0.5, 0, 1))
	w.awaitPixel(g, 48, 16, 0xff8000)

	for n := range 30 {
		w.resize(70+n*5, 200-n*3)
		if n%3 != 0 { // a program hears of a new size late
			g.Resize(70+n*5, 200-n*3)
		}
		g.SetVSync(n%8 < 4)
		g.render()
	}
	g.Resize(0, 0)
	g.render()
	assert.Positive(t, g.Stats().WaitTime, "a minimised game must not spin")

	w.resize(200, 200)
	g.Resize(200, 200)
	g.scene.SetLook(i, tinted(blue))
	w.awaitPixel(g, 190, 10, 0x0000ff)
	g.draw().shows(0.9, 0.9, blue)
}

func TestASteadyFrameInAWindowAllocatesNothing(t *testing.T) {
	assertNoAllocations(t, newXWindow(t).rig().busyFrame())
}

func TestAWindowShowsAViewportAndAnOverlayInTheirOwnColors(t *testing.T) {
	w := newXWindow(t)
	g := w.rig()
	g.patch(math32.Hex(0xff8000), placed(0, 0, 0, 9))
	g.frame.Viewport = image.Rect(20, 20, 60, 50)
	g.cover(image.Rect(0, 0, 10, 10), color.NRGBA{0x04, 0x40, 0xc0, 0xff}, render.OverlayBatch{})
	w.awaitPixel(g, 5, 5, 0x0440c0)
	w.awaitPixel(g, 20, 20, 0xff8000)
	w.awaitPixel(g, 19, 20, 0)
}

// swapchains counts those that have been made, and those that have been destroyed.
func (g *rig) swapchains() (made, destroyed *int) {
	count := func(command string) *int {
		n, driver := new(int), *g.command(command)
		g.replacing(command, func(a, b, c, d uintptr) uintptr {
			*n++
			result, _, _ := purego.SyscallN(driver, a, b, c, d)
			return result
		})
		return n
	}
	return count("vkCreateSwapchainKHR"), count("vkDestroySwapchainKHR")
}

func TestAPortabilityDeviceEndsOneSwapchainBeforeItMakesTheNext(t *testing.T) {
	w := newXWindow(t)
	g := w.rig()
	g.render()
	const wait, destroy, create = "vkDeviceWaitIdle", "vkDestroySwapchainKHR", "vkCreateSwapchainKHR"
	var calls []string
	for _, command := range []string{wait, destroy, create} {
		driver := *g.command(command)
		g.replacing(command, func(a, b, c, d uintptr) uintptr {
			calls = append(calls, command)
			result, _, _ := purego.SyscallN(driver, a, b, c, d)
			return result
		})
	}
	g.SetVSync(false)
	g.render()
	assert.Equal(t, []string{create}, calls, "any other device does not wait")

	calls, g.Device().Portability = nil, true
	g.SetVSync(true)
	g.render()
	assert.Equal(t, []string{wait, destroy, destroy, create}, calls)
}

// presenting has every present that the driver makes give a result.
func (g *rig) presenting(result vk.Result) (mend func()) {
	driver := *g.command("vkQueuePresentKHR")
	return g.replacing("vkQueuePresentKHR", func(queue, info uintptr) uintptr {
		purego.SyscallN(driver, queue, info)
		return uintptr(result)
	})
}

func TestADisplayOnWhichEverySwapchainIsSuboptimalKeepsOne(t *testing.T) {
	w := newXWindow(t)
	g := w.rig()
	made, _ := g.swapchains()
	g.render()
	g.presenting(vk.SUBOPTIMAL_KHR)
	for range 10 {
		g.render()
	}
	assert.Equal(t, 2, *made, "one more is tried")

	w.resize(100, 100) // of which the program has not heard
	for range 10 {
		g.render()
	}
	assert.Equal(t, 3, *made)
}

func TestFramesThatPresentNothingDoNotAgeAReplacedSwapchain(t *testing.T) {
	g := newXWindow(t).rig()
	_, destroyed := g.swapchains()
	target, err := g.NewTarget(render.TargetOptions{Width: 1, Height: 1})
	require.NoError(t, err)
	g.render()
	g.SetVSync(false)
	g.render()
	for range 12 {
		require.NoError(t, g.Render(render.Frame{Target: target}))
	}
	g.render()
	assert.Zero(t, *destroyed, "its last present may still be waiting")
	for range 12 {
		g.render()
	}
	assert.Equal(t, 1, *destroyed)
}

func TestAFailedPresentSaysWhetherToGoOn(t *testing.T) {
	g := newXWindow(t).rig()
	made, _ := g.swapchains()
	mend := g.presenting(vk.ERROR_OUT_OF_HOST_MEMORY)
	require.ErrorIs(t, g.Render(g.frame), render.ErrOutOfMemory)
	mend()
	g.render()
	assert.Equal(t, 2, *made, "the image that was not shown cannot be given back")

	g.presenting(vk.ERROR_SURFACE_LOST_KHR)
	require.ErrorIs(t, g.Render(g.frame), render.ErrDeviceLost)
}
