package suggest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEditDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"", "abc"}: 3, {"kitten", "sitting"}: 3, {"Saturday", "Sunday"}: 3, {"jump", "jmup"}: 1,
		{"ca", "abc"}: 3, {"CAFÉ", "café"}: 0, {"cafe", "café"}: 1,
	} {
		assert.Equal(t, want, EditDistance(pair[0], pair[1]), pair)
		assert.Equal(t, want, EditDistance(pair[1], pair[0]), pair)
	}
}
