// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"strings"
)

const (
	longest = 128 // names beyond this are not compared
	listed  = 8
)

// Closest returns the candidate nearest to name, if it is near enough to be a
// typo: about one edit in four letters, whatever the letter case.
func Closest(name string, candidates []string) (string, bool) {
	best, least := "", 2+max(len(name)-4, 0)/4
	for _, c := range candidates {
		if len(name) > longest || len(c) > longest {
			continue
		}
		if d := EditDistance(name, c); d < least {
			best, least = c, d
		}
	}
	return best, best != ""
}

// Advice ends an error about an unknown name: with the closest candidate, or else with a list.
func Advice(name string, candidates []string) string {
	if c, ok := Closest(name, candidates); ok {
		return fmt.Sprintf("did you mean %q?", c)
	}
	switch n := len(candidates); {
	case n == 0:
		return "there are none"
	case n > listed:
		return fmt.Sprintf("there are %s and %d more", strings.Join(candidates[:listed], ", "), n-listed)
	case n == 1:
		return "there is only " + candidates[0]
	}
	return "there are " + strings.Join(candidates, ", ")
}

// EditDistance counts the letters to add, drop, change or swap with a neighbour to turn one
// name into another, letter case aside. It is the optimal string alignment distance.
func EditDistance(from, to string) int {
	a, b := []rune(strings.ToLower(from)), []rune(strings.ToLower(to))
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		before, above, row = above, row, before
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(above[j]+1, row[j-1]+1, above[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
