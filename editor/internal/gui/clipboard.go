package gui

/*
#include <stdlib.h>

extern char *ingotGetClipboard(void *context);
extern void ingotSetClipboard(void *context, char *text);
*/
import "C"

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
)

// connectClipboard stands in for cimgui-go's SetClipboardHandler, which keeps a small
// integer in a pointer. The runtime's pointer checks, which -race turns on, end the process for that.
func connectClipboard() {
	io := imgui.CurrentPlatformIO().CData
	io.Platform_GetClipboardTextFn = (*[0]byte)(C.ingotGetClipboard)
	io.Platform_SetClipboardTextFn = (*[0]byte)(C.ingotSetClipboard)
}

// pasted is the text that ImGui was last given, which it does not free.
var pasted *C.char

//export ingotGetClipboard
func ingotGetClipboard(unsafe.Pointer) *C.char {
	C.free(unsafe.Pointer(pasted))
	pasted = C.CString(current.options.Clipboard())
	return pasted
}

//export ingotSetClipboard
func ingotSetClipboard(_ unsafe.Pointer, text *C.char) {
	current.options.SetClipboard(C.GoString(text))
}
