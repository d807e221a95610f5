package input

import "strings"

// miss tells the engine, if there is one, that an action which is not defined was read.
func (a *Actions) miss(name string) {
	if a.fail != nil {
		_, err := a.named(strings.Clone(name)) // a copy, so that no caller's string escapes
		a.fail(err)
	}
}

// nearest returns the action whose name is within two slips of name, letter case aside, or nil.
func (a *Actions) nearest(name string) (found *action) {
	if len(name) > maxName {
		return nil
	}
	typed := []rune(strings.ToLower(name))
	fewest := min(len(typed)/2, 2) + 1
	for i := range a.all {
		if n := slips(typed, []rune(strings.ToLower(a.all[i].Name))); n < fewest {
			found, fewest = &a.all[i], n
		}
	}
	return found
}

// slips counts the letters to add, drop or change to turn a into b.
func slips(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0]++
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
