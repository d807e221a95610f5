package multiplayer

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/ingot3d/ingot/engine/library"
)

// hashAssets sums up the files that a game reads, and the names of its inputs. It passes over hidden
// files and the line ends of text, which differ between systems.
func hashAssets(l *library.Library, folders []string, c *controls) (string, error) {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "%q%q", c.actions, c.values) // a hash does not fail
	if folders == nil {
		if err := hashFolder(sum, l, "assets"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("multiplayer: the folder assets: %w", err)
		}
	}
	for _, folder := range folders {
		if err := hashFolder(sum, l, folder); err != nil {
			return "", fmt.Errorf("multiplayer: the folder %q of Options.Assets: %w", folder, err)
		}
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil)), nil
}

func hashFolder(sum io.Writer, l *library.Library, folder string) error {
	fsys, err := l.Host().Folder(folder)
	if err != nil {
		return err
	}
	return fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// These are the names that go:embed leaves out.
		hidden := name != "." && (strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "_"))
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() {
			return nil
		}
		data, err := fs.ReadFile(fsys, name)
		if utf8.Valid(data) {
			data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
		_, _ = fmt.Fprintf(sum, "%q%x", name, sha256.Sum256(data))
		return err
	})
}
