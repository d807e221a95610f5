package jsontree

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each text differs by one byte from a sample with every kind of value.
func TestParseAgreesWithTheStandardLibrary(t *testing.T) {
	const sample = `{"list": [10, -0.5e+1, true, false, null, [], {}], "text": "a\"\u00e9\ud83d\ude00\n"}`
	lastComma := regexp.MustCompile(`, *[\]}]`)
	for i := range len(sample) {
		for _, c := range []string{"", `"`, `\`, "0", "-", ".", "e", ",", ":", "[", "]", "{", "}", "\t", "\x00"} {
			text := sample[:i] + c + sample[i+1:]
			n, err := Parse([]byte(text))
			if !lastComma.MatchString(text) {
				require.Equal(t, json.Valid([]byte(text)), err == nil, "%s: %v", text, err)
			}
			if json.Unmarshal([]byte(text), new(any)) == nil {
				require.JSONEq(t, text, string(n.JSON()))
			}
		}
	}
}

func TestFormatRefusesWhatParseWould(t *testing.T) {
	n := Node{Kind: Array}
	for range MaxDepth - 1 {
		n = Node{Kind: Array, Items: []Node{n}}
	}
	data, err := Format(n)
	require.NoError(t, err)
	_, err = Parse(data)
	require.NoError(t, err)
	_, err = Format(Node{Kind: Array, Items: []Node{n}})
	require.ErrorContains(t, err, "limit of 100 levels")
}

func TestParseForgivesWhatEditingLeaves(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": [1,], "b": [ , ], "c": {,},}`: `{"a": [1], "b": [], "c": {}}`,
		"{\u00a0\"a\":\u00a01}\f\u3000":      `{"a": 1}`,
		"\xff\xfe[\x001\x00]\x00\n":          `[1]`,
	} {
		n, err := Parse([]byte(text))
		require.NoError(t, err, text)
		require.JSONEq(t, want, string(n.JSON()))
	}
}
