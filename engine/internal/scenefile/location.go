package scenefile

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/jsontree"
)

// location is where a document is, or would be.
type location struct {
	name    string // as the caller wrote it
	path    string // as the library does; "" for copied text, whose paths are the library's own
	library *library.Library
}

func (l location) explain(err error) error {
	if at, ok := errors.AsType[*jsontree.Error](err); ok && at.Line > 0 {
		return fmt.Errorf("%s:%d: %w", l.name, at.Line, err)
	}
	return fmt.Errorf("%s: %w", l.name, err)
}

// pathTo returns a library's path as the document stores it.
func (w *writer) pathTo(target string) jsontree.Node {
	if w.path == "" {
		return jsontree.Node{Kind: jsontree.String, Text: target, Path: true}
	}
	if _, known := w.paths[target]; !known {
		w.paths[target] = w.library.Relative(w.path, target)
	}
	return jsontree.Str(w.paths[target])
}

// resolve undoes pathTo.
func (d *document) resolve(stored string) string {
	if d.path == "" {
		return path.Clean(strings.ReplaceAll(stored, `\`, "/"))
	}
	if _, known := d.resolved[stored]; !known {
		d.resolved[stored] = d.library.Beside(d.path, stored)
	}
	return d.resolved[stored]
}

// anchor returns unknown data with the library's path for each string that names a file
// as a save would, so that it still does in a scene that is saved to another folder.
func (d *document) anchor(n jsontree.Node) jsontree.Node {
	const longestPath = 4096
	if n.Kind == jsontree.String && len(n.Text) < longestPath && path.Ext(n.Text) != "" {
		if _, known := d.anchored[n.Text]; !known {
			target := d.resolve(n.Text)
			d.anchored[n.Text] = d.library.Exists(target) && (target == n.Text && d.path == "" || d.library.Relative(d.path, target) == n.Text)
		}
		if d.anchored[n.Text] {
			n.Text, n.Path = d.resolve(n.Text), true
		}
	}
	d.anchorAll(n.Items)
	return n
}

// anchorAll changes nodes in place, and returns them.
func (d *document) anchorAll(nodes []jsontree.Node) []jsontree.Node {
	for i := range nodes {
		nodes[i] = d.anchor(nodes[i])
	}
	return nodes
}

// placed undoes anchor for the document that is being written.
func (w *writer) placed(n jsontree.Node) jsontree.Node {
	if n.Path {
		n.Text, n.Path = w.pathTo(n.Text).Text, false
	}
	n.Items = slices.Clone(n.Items)
	for i, item := range n.Items {
		n.Items[i] = w.placed(item)
	}
	return n
}

// gameFile stands for a file in the folder that a game's relative paths start from.
const gameFile = "saved game"

// portablePath returns a library's path as from that folder, which is the same wherever the game is installed.
func portablePath(assets *library.Library, path string) string {
	from, err := assets.Resolve(gameFile)
	if err != nil {
		return path
	}
	return assets.Relative(from, path)
}
