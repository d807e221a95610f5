// Package api records the exported API of the released modules as text, and
// finds the changes to it that would break a user's program.
package api

import (
	"bytes"
	"errors"
	"fmt"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/typecheck"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Dir is the folder of the record, at the root.
const Dir = "api"

// record holds Go declarations without bodies or comments, by import path.
type record map[string][]byte

// builds must all have the same API. The first is the one recorded.
var builds = []typecheck.Build{
	{OS: "linux", Arch: "amd64", Cgo: "1"}, {OS: "linux", Arch: "arm64", Cgo: "0"},
	{OS: "windows", Arch: "amd64", Cgo: "1"}, {OS: "darwin", Arch: "arm64", Cgo: "1"},
}

// needsCgo is the package whose importers have no build without cgo.
const needsCgo = workspace.Prefix + "editor/internal/gui"

func fileOf(path string) string {
	return Dir + "/" + strings.TrimPrefix(path, workspace.Prefix) + ".txt"
}

// readRecord reads the record as it is on disk.
func readRecord(root string) (record, error) {
	r := record{}
	fsys := os.DirFS(root)
	err := fs.WalkDir(fsys, Dir, func(name string, _ fs.DirEntry, err error) error {
		if dir, ok := strings.CutSuffix(strings.TrimPrefix(name, Dir+"/"), ".txt"); ok && err == nil {
			var text []byte
			text, err = fs.ReadFile(fsys, name)
			r[workspace.Prefix+dir] = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	return r, err
}

// write replaces the record old on disk.
func (r record) write(root string, old record) error {
	files := git.Tree{}
	for path, text := range r {
		files[fileOf(path)] = text
	}
	if err := files.Write(root); err != nil {
		return err
	}
	for path := range old {
		if r[path] == nil {
			if err := os.Remove(filepath.Join(root, fileOf(path))); err != nil {
				return err
			}
		}
	}
	return nil
}

// differences returns the packages whose text is not the same in other.
func (r record) differences(other record) []string {
	all := maps.Clone(r)
	maps.Copy(all, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return bytes.Equal(r[path], other[path]) })
}

// takeRecord reads the API from the source, and fails unless every build has the same.
func takeRecord(s *typecheck.Sources) (record, error) {
	text, err := os.ReadFile(filepath.Join(s.Root, workspace.VersionsFile))
	if err != nil {
		return nil, err
	}
	versions, err := workspace.ParseVersions(text)
	if err != nil {
		return nil, err
	}
	all, err := publicPackages(s, versions)
	if err != nil {
		return nil, err
	}
	first, err := recordOf(s, all)
	if err != nil {
		return nil, err
	}
	cgoOnly := func(p *typecheck.Listed) bool {
		return s.Listed[p.ImportPath] != nil && slices.Contains(s.Listed[p.ImportPath].Deps, needsCgo)
	}
	for _, b := range builds[1:] {
		other, want := typecheck.New(s.Root, b), first
		public, err := publicPackages(other, versions)
		if err == nil && b.Cgo == "0" {
			public = slices.DeleteFunc(public, cgoOnly)
			want, err = recordOf(s, slices.DeleteFunc(slices.Clone(all), cgoOnly))
		}
		if err != nil {
			return nil, err
		}
		got, err := recordOf(other, public)
		if err != nil {
			return nil, fmt.Errorf("%v: %w", b, err)
		}
		if paths := want.differences(got); len(paths) > 0 {
			return nil, fmt.Errorf("%s: its API for %v differs from that for %v; export the same names in every build", paths[0], b, s.Build)
		}
	}
	return first, nil
}

func publicPackages(s *typecheck.Sources, versions workspace.Versions) ([]*typecheck.Listed, error) {
	var patterns []string
	for _, dir := range versions.Dirs() {
		patterns = append(patterns, "./"+dir+"/...")
	}
	packages, err := s.List(patterns...)
	return slices.DeleteFunc(packages, func(p *typecheck.Listed) bool {
		return p.Name == "main" || isInternal(p.ImportPath) || p.Error == nil && len(p.GoFiles)+len(p.CgoFiles) == 0
	}), err
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func recordOf(s *typecheck.Sources, public []*typecheck.Listed) (record, error) {
	var packages []*types.Package
	for _, p := range public {
		pkg, err := s.Import(p.ImportPath)
		if err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	r, surface := record{}, surfaceOf(packages)
	for pkg := range surface.objects {
		var err error
		if r[pkg.Path()], err = surface.print(pkg); err != nil {
			return nil, err
		}
	}
	return r, nil
}
