//go:build unix

package scripts

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachModuleIsTestedOnceAloneAndAnyFailureCounts(t *testing.T) {
	for _, failing := range []string{"none", "ecs", "editor", "examples", "tools"} {
		out, err := withGo(t, `
			[ "$1" != list ] || exec printf '/an editor/%s\n' ecs editor examples tools
			echo "$GOWORK $*"
			[ "${2##*/}" != `+failing+` ]`, "test-modules", "-run", "A B")
		assert.Equal(t, failing != "none", err != nil, "%s: %s", failing, out)
		assert.Equal(t, failing != "none", strings.Contains(out, failing+" failed"), out)
		for _, module := range []string{"ecs", "editor", "examples", "tools"} {
			assert.Equal(t, 1, strings.Count(out, "off -C /an editor/"+module+" test ./... -run A B\n"), out)
		}
	}
}
