//go:build linux && !android

package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void say_nothing(const char *file, int line, const char *function, int err, const char *format, ...) {}

static snd_lib_error_handler_t hush(void) {
	snd_lib_error_handler_t before = snd_lib_error;
	snd_lib_error_set_handler(say_nothing);
	return before;
}
*/
import "C"

// hushDriver keeps ALSA from printing a dozen lines for each device that it fails to open.
func hushDriver() (restore func()) {
	before := C.hush()
	return func() { C.snd_lib_error_set_handler(before) }
}
