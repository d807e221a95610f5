package gpu

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/render/internal/vk"
)

func TestEveryCommandThatMakesOrDestroysIsCounted(t *testing.T) {
	source, err := os.ReadFile("census_commands.go")
	require.NoError(t, err)
	lifetime := regexp.MustCompile(`^(Create|Destroy|Allocate|Free)`)
	notOfADevice := regexp.MustCompile(`(Instance|Device|SurfaceKHR|MessengerEXT)$`)
	ofABuilder := regexp.MustCompile(`(ShaderModule|Pipelines)$`) // modules end with the build, and adopt counts what it made
	for m := range reflect.TypeFor[*vk.Commands]().Methods() {
		if lifetime.MatchString(m.Name) && !notOfADevice.MatchString(m.Name) && !ofABuilder.MatchString(m.Name) && !strings.Contains(string(source), "(c *counted) "+m.Name+"(") {
			t.Errorf("%s is not counted; add it to census_commands.go", m.Name)
		}
	}
}
