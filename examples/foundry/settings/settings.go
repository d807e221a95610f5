// Package settings keeps the player's options and best score in a JSON file.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ingot3d/ingot/engine/input"
)

const (
	version = 1
	maxSize = 64 << 10
)

// Settings are what lasts from one run to the next.
type Settings struct {
	Version    int     `json:"version"`
	Music      float32 `json:"music"`   // 0 to 1
	Effects    float32 `json:"effects"` // 0 to 1
	Fullscreen bool    `json:"fullscreen"`
	Bindings   string  `json:"bindings"` // from [input.Actions.MarshalText]; "" means the defaults
	Best       int     `json:"best"`
}

var defaults = Settings{Version: version, Music: 0.7, Effects: 0.8}

// File is settings and the place where they are kept.
type File struct {
	Settings
	path    string
	damaged bool
}

// Open reads the file at path, of up to 64 KiB. If there is none it gives the defaults, and
// with a path of "" they are never saved. The File is good even with an error, and then
// has the defaults too.
func Open(path string) (*File, error) {
	f := &File{Settings: defaults, path: path}
	if path == "" {
		return f, nil
	}
	s, err := read(path)
	if err == nil {
		f.Settings = s
	} else if !errors.Is(err, fs.ErrNotExist) {
		f.damaged = true
		return f, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func read(path string) (Settings, error) {
	s := defaults
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return s, err
	}
	if len(data) > maxSize {
		return s, errors.New("it is larger than 64 KiB")
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &s); err != nil {
		return s, err
	}
	if s.Version != version {
		return s, fmt.Errorf("it has version %d, and this game reads version %d", s.Version, version)
	}
	s.Music, s.Effects = min(max(s.Music, 0), 1), min(max(s.Effects, 0), 1)
	if s.Bindings != "" {
		err = new(input.Actions).UnmarshalText([]byte(s.Bindings))
	}
	return s, err
}

// Save replaces the file, so that a crash or a full disk leaves the old one whole.
// One that Open could not use is first renamed, with ".unread-" and a number added.
func (f *File) Save() error {
	if f.path == "" {
		return nil
	}
	data, err := json.MarshalIndent(f.Settings, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(f.path), ".saving-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(append(data, '\n'))
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if err := f.setAside(); err != nil {
		return err
	}
	return os.Rename(temp.Name(), f.path)
}

func (f *File) setAside() error {
	for n := 1; f.damaged; n++ {
		name := fmt.Sprintf("%s.unread-%d", f.path, n)
		if _, err := os.Lstat(name); err == nil {
			continue
		}
		if err := os.Rename(f.path, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		f.damaged = false
	}
	return nil
}
