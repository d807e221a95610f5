//go:build !cgo

package window

import (
	"fmt"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
)

func open(platform.Options, *input.Queue) (platform.Window, error) {
	return nil, fmt.Errorf("window: %w: this program was built without cgo; build it with a C compiler and CGO_ENABLED=1, or run headless", platform.ErrNoDisplay)
}
