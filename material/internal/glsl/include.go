package glsl

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
)

const (
	maxFiles       = 1024
	maxSourceBytes = 16 << 20

	hostRoot = 1 // the first of the host's roots
)

// request is an #include: the name, and the folder and root of the file that asks.
type request struct {
	name, dir string
	root      int
	angled    bool
}

type found struct {
	file *file
	err  error
}

// includeLines returns what stands for an #include. One that cannot be met
// becomes a mark, as it is no fault unless its #if holds.
func (s *Source) includeLines(from *file, operand string, at Pos) (code, scan string) {
	n := len(operand)
	if n < 3 || (operand[0] != '"' || operand[n-1] != '"') && (operand[0] != '<' || operand[n-1] != '>') {
		return "", s.mark(mark{fault: Errorf(at, `#include needs a name in quotes, such as #include "noise.glsl"`)})
	}
	r := request{strings.ReplaceAll(operand[1:n-1], `\`, "/"), path.Dir(from.name), from.root, operand[0] == '<'}
	result, seen := s.found[r]
	if !seen {
		result.file, result.err = s.include(r)
		s.found[r] = result
	}
	if result.err != nil {
		return "", s.mark(mark{fault: &Error{at, result.err}})
	}
	code = fmt.Sprintf(`#include "f%d"`, result.file.id)
	return code, code
}

// include looks beside the file that asks, unless the name is in angle brackets,
// and then from the top of each root. The host's files never see the user's.
func (s *Source) include(r request) (*file, error) {
	type candidate struct {
		root int
		name string
	}
	var candidates []candidate
	if !r.angled && r.dir != "" {
		candidates = append(candidates, candidate{r.root, path.Join(r.dir, r.name)})
	}
	for root := min(r.root, hostRoot); root < len(s.roots); root++ {
		candidates = append(candidates, candidate{root, path.Clean(r.name)})
	}
	var near []string
	inside := false
	for _, c := range candidates {
		if path.IsAbs(r.name) || !fs.ValidPath(c.name) {
			continue
		}
		inside = true
		f, err := s.open(c.root, c.name)
		if err == nil {
			return f, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot include %q: %w", r.name, err)
		}
		entries, _ := fs.ReadDir(s.roots[c.root], path.Dir(c.name)) // only for advice
		for _, e := range entries {
			near = append(near, path.Join(path.Dir(r.name), e.Name()))
		}
	}
	if !inside && len(candidates) > 0 {
		return nil, fmt.Errorf("cannot include %q: it is outside the folder that shaders are read from; move it inside", r.name)
	}
	if meant, ok := suggest.Closest(r.name, near); ok {
		return nil, fmt.Errorf("cannot include %q: no such file; did you mean %q?", r.name, meant)
	}
	return nil, fmt.Errorf("cannot include %q: no such file beside the shader or in any include root", r.name)
}

// open loads a file once, even if two roots offer it.
func (s *Source) open(root int, name string) (*file, error) {
	name = matchCase(s.roots[root], name)
	for _, f := range s.files {
		if f.name == name && f.root == root && f.id != 0 {
			return f, nil
		}
	}
	data, err := readAtMost(s.roots[root], name, maxSourceBytes-s.bytes)
	if err != nil {
		return nil, err
	}
	text := decode(data)
	for _, f := range s.files {
		if f.root != root && f.text == text && path.Base(f.name) == path.Base(name) && f.id != 0 {
			return f, nil
		}
	}
	if len(s.files) == maxFiles {
		return nil, fmt.Errorf("a shader can have at most %d files", maxFiles)
	}
	s.bytes += len(data)
	f := &file{name: name, root: root, text: text, id: len(s.files)}
	s.files = append(s.files, f)
	return f, nil
}

func readAtMost(fsys fs.FS, name string, limit int) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, errors.New(`its name must be a path within the file system, with forward slashes and no leading "/" or ".."`)
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("a shader and its includes can have at most %d MiB", maxSourceBytes>>20)
	}
	return data, withoutPath(err)
}

// withoutPath keeps an error from naming its file twice.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// matchCase returns name as the file system spells it, so that a shader written
// where letter case does not matter is found where it does.
func matchCase(fsys fs.FS, name string) string {
	if _, err := fs.Stat(fsys, name); !errors.Is(err, fs.ErrNotExist) || !fs.ValidPath(name) {
		return name
	}
	spelt := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(fsys, spelt) // an unreadable folder has no match
		match := ""
		for _, e := range entries {
			if e.Name() == part || match == "" && strings.EqualFold(e.Name(), part) {
				match = e.Name()
			}
		}
		if match == "" {
			return name
		}
		spelt = path.Join(spelt, match)
	}
	return spelt
}
