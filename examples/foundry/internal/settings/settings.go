// Package settings keeps the player's options and best score in a JSON file.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
)

const (
	name    = "settings.json"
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

// File is settings that are kept among an engine's saves.
type File struct {
	Settings
	engine  *engine.Engine // nil if they are never saved
	damaged bool
}

// Open reads the settings, of up to 64 KiB. If there are none it gives the defaults, and
// with a nil engine they are never saved. The File is good even with an error, and then
// has the defaults too.
func Open(e *engine.Engine) (*File, error) {
	f := &File{Settings: defaults, engine: e}
	if e == nil {
		return f, nil
	}
	s, err := read(e)
	if err == nil {
		f.Settings = s
	} else if !errors.Is(err, fs.ErrNotExist) {
		f.damaged = true
		return f, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

func read(e *engine.Engine) (Settings, error) {
	s := defaults
	data, err := e.ReadSave(name)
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

// Save replaces the file. One that Open could not use is first copied, with ".unread-" and a number added.
func (f *File) Save() error {
	if f.engine == nil {
		return nil
	}
	data, err := json.MarshalIndent(f.Settings, "", "  ")
	if err != nil {
		return err
	}
	if f.damaged {
		if err := f.setAside(); err != nil {
			return err
		}
		f.damaged = false
	}
	return f.engine.WriteSave(name, append(data, '\n'))
}

func (f *File) setAside() error {
	unread, err := f.engine.ReadSave(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for n := 1; err == nil; n++ {
		aside := fmt.Sprintf("%s.unread-%d", name, n)
		if _, err = f.engine.ReadSave(aside); errors.Is(err, fs.ErrNotExist) {
			return f.engine.WriteSave(aside, unread)
		}
	}
	return err
}
