package scenefile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/engine/internal/identity"
	"github.com/ingot3d/ingot/internal/jsontree"
)

var errNestedTooDeep = fmt.Errorf("prefabs are nested past the limit of %d", maxPrefabDepth)

// nesting follows prefabs through their files as they are now, which is how the next load will find them.
type nesting struct {
	*writer
	saved  string         // the real path of the file being written
	depths map[string]int // of the prefabs within each, by real path
}

// checkNesting refuses a file that could not be loaded for the prefabs in it.
func (w *writer) checkNesting() (err error) {
	n := nesting{writer: w, depths: map[string]int{}}
	if n.saved, err = w.library.RealPath(w.path); err != nil {
		return err
	}
	checked := map[*identity.Prefab]bool{nil: true}
	for _, e := range w.entities {
		if i := w.Of(e); !checked[i.Prefab] {
			checked[i.Prefab] = true
			if _, err := n.depthOf(i.Prefab.Path, 1); err != nil {
				return w.explain(i.ID.Explain(err))
			}
		}
	}
	return nil
}

// depthOf returns the levels of prefabs in one that lies at a level, itself included.
func (n *nesting) depthOf(path string, level int) (int, error) {
	real, err := n.library.RealPath(path)
	if err != nil {
		return 0, err
	}
	if real == n.saved {
		return 0, errors.New("it is or holds an instance of the file being saved, which would then contain itself; save under another name")
	}
	if n.depths[real] == 0 {
		n.depths[real] = 1 // a cycle among other files is theirs to mend
		for _, inner := range n.prefabsIn(path) {
			depth, err := n.depthOf(inner, level+1)
			if err != nil {
				return 0, err
			}
			n.depths[real] = max(n.depths[real], 1+depth)
		}
	}
	if level+n.depths[real]-1 > maxPrefabDepth {
		return 0, errNestedTooDeep
	}
	return n.depths[real], nil
}

// prefabsIn returns none for a file that is missing or broken, which is no reason to lose this one.
func (n *nesting) prefabsIn(path string) (paths []string) {
	doc, err := readDocument(n.library, path)
	if err != nil {
		return nil
	}
	listed := map[string]bool{}
	for _, entity := range doc.entities {
		for _, member := range entity.Items {
			if strings.EqualFold(member.Key, "prefab") && member.Kind == jsontree.String && !listed[member.Text] {
				listed[member.Text], paths = true, append(paths, doc.resolve(member.Text))
			}
		}
	}
	return paths
}
