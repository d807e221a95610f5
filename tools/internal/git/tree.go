package git

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Tree maps the paths of regular files, with slashes, to their contents.
// Symbolic links are left out, as the go command leaves them out of a module.
type Tree map[string][]byte

// WorkingTree reads what a commit of everything under root would hold: tracked
// and new files as they are now, without the ignored ones. Root need not be a repository.
func WorkingTree(root string) (Tree, error) {
	args := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard"}
	if !IsRepository(root) {
		empty, err := os.MkdirTemp("", "ingot-git")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(empty)
		if _, err := RunUnconfigured(empty, nil, "init", "--bare", "--template="); err != nil {
			return nil, err
		}
		args = append([]string{"--git-dir=" + empty, "--work-tree=."}, args...)
	}
	names, err := Run(root, nil, args...)
	if err != nil {
		return nil, err
	}
	tree := Tree{}
	for _, name := range records(names) {
		file := filepath.Join(root, name)
		switch info, err := os.Lstat(file); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR): // tracked, and since deleted
		case err != nil:
			return nil, err
		case info.Mode().IsRegular():
			if tree[name], err = os.ReadFile(file); err != nil {
				return nil, err
			}
		}
	}
	return tree, nil
}

// CommitTree reads the files of a commit.
func CommitTree(root, commit string) (Tree, error) {
	listing, err := Run(root, nil, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	var names, objects []string
	for _, entry := range records(listing) {
		head, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(head); strings.HasPrefix(fields[0], "100") {
			names, objects = append(names, name), append(objects, fields[2])
		}
	}
	contents, err := Objects(root, objects)
	if err != nil {
		return nil, err
	}
	tree := Tree{}
	for i, name := range names {
		tree[name] = contents[i]
	}
	return tree, nil
}

// Objects returns the content of each named object, such as COMMIT:PATH, or nil where there is none.
func Objects(root string, names []string) ([][]byte, error) {
	out, err := Run(root, strings.NewReader(strings.Join(names, "\n")), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	contents := make([][]byte, len(names))
	for i := range contents {
		var head []byte
		if head, out, _ = bytes.Cut(out, []byte("\n")); bytes.HasSuffix(head, []byte(" missing")) {
			continue
		}
		var size int
		if _, err := fmt.Sscan(string(head), &size); err != nil || size >= len(out) {
			return nil, fmt.Errorf("git cat-file: unexpected answer %q for %s", head, names[i])
		}
		contents[i], out = out[:size:size], out[size+1:]
	}
	return contents, nil
}

// Write puts the files under dir.
func (t Tree) Write(dir string) error {
	for name, content := range t {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func records(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}
