package gui

/*
#include <stdarg.h>
#include <stdio.h>

// cimgui-go's archive was built against glibc 2.38, which renamed sscanf. The
// two differ only in reading binary literals, which ImGui never asks for.
__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int matched = vsscanf(text, format, arguments);
	va_end(arguments);
	return matched;
}
*/
import "C"
