//go:build cgo

package window

/*
// go-gl's wrapper allocates, and makes 22 calls for each gamepad.
typedef struct {
	unsigned char buttons[15];
	float axes[6];
} padState;

int glfwGetGamepadState(int joystick, padState *state);

static padState padStates[16];

static int readPads(void) {
	int present = 0;
	for (int i = 0; i < 16; i++) {
		present |= glfwGetGamepadState(i, &padStates[i]) << i;
	}
	return present;
}

static padState *padAt(int i) { return &padStates[i]; }
*/
import "C"

import (
	"os"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/ingot3d/ingot/engine/input"
)

// readPads leaves out the joysticks for which GLFW has no mapping.
func readPads(readings *[input.MaxPads]padReading) {
	present := C.readPads()
	for i := range readings {
		r := &readings[i]
		if r.present = present>>i&1 != 0; !r.present {
			continue
		}
		state := C.padAt(C.int(i))
		for n := range r.buttons {
			r.buttons[n] = state.buttons[n] != 0
		}
		for n := range r.axes {
			r.axes[n] = float32(state.axes[n])
		}
	}
}

func padName(index int) string { return glfw.Joystick(index).GetGamepadName() }

// addPadMappings reads the variable in which Steam and mapping tools describe
// gamepads that GLFW does not know.
func addPadMappings() {
	if mappings := os.Getenv("SDL_GAMECONTROLLERCONFIG"); mappings != "" {
		glfw.UpdateGamepadMappings(mappings)
	}
}
