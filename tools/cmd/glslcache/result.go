package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/ingot3d/ingot/internal/atomicfile"
)

// result is all that one run of the compiler did.
type result struct {
	Status         int
	Stdout, Stderr []byte
	Files          map[string][]byte // that it added to its working directory
}

// keyOf identifies all that a result depends on: the compiler, its arguments and the files around it.
func keyOf(cmd *exec.Cmd, inputs map[string][]byte) (string, error) {
	compiler, err := os.Stat(cmd.Path)
	if err != nil {
		return "", err
	}
	h := sha256.New()
	fmt.Fprintf(h, "%d %d %q %q", compiler.Size(), compiler.ModTime().UnixNano(), cmd.Args, inputs)
	return fmt.Sprintf("%x", h.Sum(nil)), nil
}

func readResult(name string) (r result, err error) {
	data, err := os.ReadFile(name)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&r)
	}
	return r, err
}

func (r result) write(name string) error {
	var data bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&data).Encode(r), os.MkdirAll(filepath.Dir(name), 0o777)); err != nil {
		return err
	}
	return atomicfile.Write(name, data.Bytes())
}

func (r result) replay(cmd *exec.Cmd) error {
	for name, data := range r.Files {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), data, 0o666); err != nil {
			return err
		}
	}
	_, outErr := cmd.Stdout.Write(r.Stdout)
	_, errErr := cmd.Stderr.Write(r.Stderr)
	return errors.Join(outErr, errErr)
}

func readFiles(dir string) (map[string][]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, e := range entries {
		if files[e.Name()], err = os.ReadFile(filepath.Join(dir, e.Name())); err != nil {
			return nil, err
		}
	}
	return files, nil
}
