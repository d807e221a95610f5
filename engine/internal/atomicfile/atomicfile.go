// Package atomicfile replaces a file so that a crash or a full disk leaves the
// old contents or the new, and never a part of either.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces or creates the file at path. It follows a symbolic link, keeps
// the file's permissions, and refuses one that is read-only.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	switch {
	case err != nil:
		old = nil
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file; choose another name")
	case old.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only; make it writable, or choose another name")
	}
	folder := filepath.Dir(path)
	temporary := filepath.Join(folder, ".ingot-"+rand.Text()+".tmp")
	if err = create(temporary, data, old); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return cmp.Or(errors.Unwrap(err), err) // without the temporary name
	}
	if dir, err := os.Open(folder); err == nil {
		_ = dir.Sync() // makes the rename last, on the systems that can
		_ = dir.Close()
	}
	return nil
}

func create(path string, data []byte, like fs.FileInfo) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		_ = f.Chmod(like.Mode().Perm()) // not every file system has permissions
	}
	_, err = f.Write(data)
	return cmp.Or(err, f.Sync(), f.Close())
}
