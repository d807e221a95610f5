package codec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/internal/jsontree"
)

// maxComparisons bounds the pairs of edited items that are compared. Past it they
// are known by their places alone.
const maxComparisons = 1 << 20

// An alignment says which item of an old list became which of a new one. The elements
// of a Go slice have no identity, so as in a diff it goes by what they hold.
type alignment struct {
	old, now          []jsontree.Node
	forward, backward []int // -1 for none
}

func newAlignment(old, now []jsontree.Node) *alignment {
	return &alignment{old, now, slices.Repeat([]int{-1}, len(old)), slices.Repeat([]int{-1}, len(now))}
}

func (a *alignment) match(i, j int) { a.forward[i], a.backward[j] = j, i }

// matchEqual takes the ends first, so that of several equal items each keeps its neighbours.
func (a *alignment) matchEqual() {
	first, i, j := 0, len(a.old), len(a.now)
	if i == j {
		for k := range i {
			if a.old[k].Equal(a.now[k]) {
				a.match(k, k)
			}
		}
	}
	for ; first < min(i, j) && a.old[first].Equal(a.now[first]); first++ {
		a.match(first, first)
	}
	for ; first < min(i, j) && a.old[i-1].Equal(a.now[j-1]); i, j = i-1, j-1 {
		a.match(i-1, j-1)
	}
	waiting := map[string][]int{}
	for _, i := range unmatched(a.forward) {
		text := string(a.old[i].JSON())
		waiting[text] = append(waiting[text], i)
	}
	for _, j := range unmatched(a.backward) {
		if text := string(a.now[j].JSON()); len(waiting[text]) > 0 {
			a.match(waiting[text][0], j)
			waiting[text] = waiting[text][1:]
		}
	}
}

func unmatched(matches []int) (indices []int) {
	for i, match := range matches {
		if match < 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

// matchSimilar pairs the items that share the most fields. One that has also
// moved must share half of those that set it apart.
func (a *alignment) matchSimilar() {
	old, now := unmatched(a.forward), unmatched(a.backward)
	if len(old)*len(now) == 0 || len(old)*len(now) > maxComparisons {
		return
	}
	type candidate struct{ i, j, shared int }
	var candidates []candidate
	marks, holders := a.marks(), map[string][]int{}
	for _, i := range old {
		for mark := range marks[i] {
			holders[mark] = append(holders[mark], i)
		}
	}
	oldGaps, newGaps := a.gaps()
	shared := make([]int, len(a.old))
	for _, j := range now {
		for mark := range leaves(a.now[j], "", map[string]bool{}) {
			for _, i := range holders[mark] {
				shared[i]++
			}
		}
		for _, i := range old {
			if shared[i] > 0 && (2*shared[i] >= len(marks[i]) || oldGaps[i] == newGaps[j]) {
				candidates = append(candidates, candidate{i, j, shared[i]})
			}
			shared[i] = 0
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int {
		return cmp.Or(y.shared-x.shared, max(x.i-x.j, x.j-x.i)-max(y.i-y.j, y.j-y.i))
	})
	for _, c := range candidates {
		if a.forward[c.i] < 0 && a.backward[c.j] < 0 {
			a.match(c.i, c.j)
		}
	}
}

// marks returns the fields of each old item, without those that all of several have alike.
func (a *alignment) marks() []map[string]bool {
	marks, count := make([]map[string]bool, len(a.old)), map[string]int{}
	for i, item := range a.old {
		marks[i] = leaves(item, "", map[string]bool{})
		for mark := range marks[i] {
			count[mark]++
		}
	}
	for _, own := range marks {
		for mark := range own {
			if len(marks) > 1 && count[mark] == len(marks) {
				delete(own, mark)
			}
		}
	}
	return marks
}

// leaves adds each field of n that is not zero to a set, as its path and value.
func leaves(n jsontree.Node, path string, set map[string]bool) map[string]bool {
	if n.Kind == jsontree.Object || slices.ContainsFunc(n.Items, func(item jsontree.Node) bool { return item.Kind >= jsontree.Array }) {
		for _, item := range n.Items {
			if n.Kind == jsontree.Array {
				item.Key = ""
			}
			leaves(item, path+"."+item.Key, set)
		}
	} else if text := string(n.JSON()); text != "null" && text != "false" && strings.Trim(text, `[0, "]`) != "" {
		set[path+"="+text] = true
	}
	return set
}

// gaps names the place of each item by the old index of the last matched one before it.
func (a *alignment) gaps() (old, now []int) {
	old, now = make([]int, len(a.old)), make([]int, len(a.now))
	last := -1
	for i, j := range a.forward {
		if old[i] = last; j >= 0 {
			last = i
		}
	}
	last = -1
	for j, i := range a.backward {
		if now[j] = last; i >= 0 {
			last = i
		}
	}
	return old, now
}

// matchInPlace takes an item that stands where another stood for an edit of it.
func (a *alignment) matchInPlace() {
	next := 0
	for j := range a.now {
		if a.backward[j] < 0 && next < len(a.old) && a.forward[next] < 0 {
			a.match(next, j)
		}
		if a.backward[j] >= 0 {
			next = a.backward[j] + 1
		}
	}
}
