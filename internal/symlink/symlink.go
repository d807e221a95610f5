// Package symlink counts paths as the operating system does where they pass through
// symbolic links, and otherwise leaves their spelling alone. Paths have forward slashes.
package symlink

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// maxHops is how many links are followed for one path, as on Linux.
const maxHops = 40

// Tree is where paths lead: into FS or, if that is nil, to the operating system's files.
type Tree struct{ FS fs.FS }

// walk is one question about a Tree.
type walk struct {
	Tree
	hops int
}

// Follow returns the file that name leads to, whether or not that exists. It is name unless that is a link.
func (t Tree) Follow(name string) string { return (&walk{Tree: t}).follow(name) }

// Real returns name with no link in any part of it, which is the same for every way to one file.
func (t Tree) Real(name string) string { return (&walk{Tree: t}).real(name) }

// Beside returns the path that stored stands for, when it is written in a file.
func (t Tree) Beside(file, stored string) string {
	w := walk{Tree: t}
	return w.join(path.Dir(w.follow(file)), stored)
}

// Relative undoes Beside. A target on another volume is returned as it is.
func (t Tree) Relative(file, target string) string {
	below := map[string]string{} // the rest of the target, by each real folder that it lies in
	for dir, rest := path.Dir(target), path.Base(target); ; dir, rest = path.Dir(dir), path.Base(dir)+"/"+rest {
		if real := t.Real(dir); below[real] == "" {
			below[real] = rest
		}
		if isTop(dir) {
			break
		}
	}
	for dir, up := t.Real(path.Dir(t.Follow(file))), ""; ; dir, up = path.Dir(dir), up+"../" {
		if rest := below[dir]; rest != "" {
			return path.Clean(up + rest)
		}
		if isTop(dir) {
			return target
		}
	}
}

// IsAbs reports whether a path is absolute on any system.
func IsAbs(name string) bool { return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" }

func isTop(dir string) bool { return path.Dir(dir) == dir || strings.HasSuffix(dir, ":") }

func (w *walk) follow(name string) string {
	for w.hops < maxHops {
		target, err := w.readLink(name)
		if err != nil {
			break
		}
		w.hops++
		next := w.join(path.Dir(name), filepath.ToSlash(target))
		if w.FS != nil && !fs.ValidPath(next) { // which only the link itself can reach
			break
		}
		name = next
	}
	return name
}

func (w *walk) readLink(name string) (string, error) {
	if w.FS != nil {
		return fs.ReadLink(w.FS, name)
	}
	return os.Readlink(name)
}

// join leaves a linked folder by the parent of the real one.
func (w *walk) join(dir, relative string) string {
	if relative = path.Clean(relative); IsAbs(relative) {
		return relative
	}
	for relative == ".." || strings.HasPrefix(relative, "../") {
		dir, relative = path.Join(w.follow(dir), ".."), strings.TrimPrefix(relative[2:], "/")
	}
	return path.Join(dir, relative)
}

func (w *walk) real(name string) string {
	if name = w.follow(name); isTop(name) {
		return name
	}
	return path.Join(w.real(path.Dir(name)), path.Base(name))
}
