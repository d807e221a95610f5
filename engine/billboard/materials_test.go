package billboard_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCompiledShadersAreFresh(t *testing.T) {
	check := exec.Command("go", "run", "github.com/ingot3d/ingot/render/cmd/ingot-shader", "-check", "shaders/picture.glsl", "shaders/text.glsl")
	output, err := check.CombinedOutput()
	assert.NoError(t, err, "%s", output)
}
