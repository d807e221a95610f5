// Package glsl turns a one-file shader into SPIR-V for each of its stages.
//
// It reads and splits the source itself and hands glslc copies under names of
// its own making, so the compiler sees no path, option or comment that a user
// wrote. glslc runs twice, each time for all stages and variants. The first run
// only preprocesses, on copies in which pragmas and annotations have become
// marker words: what is left tells which declarations, pragmas and annotations
// are in force, after every #if and macro. The second run compiles.
package glsl

import (
	"fmt"
	"hash"
	"io/fs"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Pos is a place in the user's files. Line counts from 1; 0 means the whole file.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is a fault at a place.
type Error struct {
	Pos
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Pos, e.Err) }

// Errorf returns an *Error.
func Errorf(at Pos, format string, args ...any) error { return &Error{at, fmt.Errorf(format, args...)} }

// Section is one stage of a shader.
type Section struct {
	Stage shaderreflect.Stage
	Pos   Pos // of its #pragma stage, or the default vertex stage's file

	file     *file
	from, to int // the lines that are its own; those before the first section are shared
}

// Pragma is a pipeline-state pragma.
type Pragma struct {
	Pos  Pos
	Name string
	Args []string // in lower case
}

// mark is something that counts only if the preprocessor keeps its line.
type mark struct {
	pos      Pos
	pragma   *Pragma
	fault    error
	note     string
	trailing bool // the note follows code on its line
}

// Source is a shader with everything it includes.
type Source struct {
	Sections []Section

	roots []fs.FS // the user's, then the host's
	files []*file
	bytes int
	marks []mark
	found map[request]found
}

// file holds each line twice: for the compiler, and with marker words for the scan.
type file struct {
	name       string
	root       int
	text       string
	code, scan []string
	id         int
}

var (
	stageWords = map[string]shaderreflect.Stage{
		"vertex": shaderreflect.Vertex, "fragment": shaderreflect.Fragment, "compute": shaderreflect.Compute,
	}
	pragmaWords = []string{"stage", "blend", "cull", "depth"}
	// compilerPragmas are those of GLSL and glslang, which are passed on.
	compilerPragmas = []string{
		"stdgl", "optimize", "debug", "use_storage_buffer", "use_vulkan_memory_model", "use_variable_pointers",
		"use_replicated_composites", "glslang_binary_double_output",
	}
	// idlePragmas are dropped: editors' markers, and once, which every file is anyway.
	idlePragmas = []string{"once", "region", "endregion", "mark"}
)

// Read loads a shader. If it has a fragment stage and no vertex stage, the file
// defaultVertex in includes becomes that stage, unless it includes a key of vertexFor.
func Read(fsys fs.FS, name string, includes []fs.FS, defaultVertex string, vertexFor map[string]string) (*Source, error) {
	s := &Source{roots: append([]fs.FS{fsys}, includes...), found: map[request]found{}}
	if _, err := s.open(0, name); err != nil {
		return nil, Errorf(Pos{File: name}, "cannot read the shader: %w", err)
	}
	if err := s.translateFrom(0); err != nil {
		return nil, err
	}
	done := len(s.files)
	if err := s.completeStages(defaultVertex, vertexFor); err != nil {
		return nil, err
	}
	if err := s.translateFrom(done); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Source) translateFrom(first int) error {
	for i := first; i < len(s.files); i++ { // translating a file adds those it includes
		if err := s.translate(s.files[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Source) completeStages(defaultVertex string, vertexFor map[string]string) error {
	var stages shaderreflect.Stage
	for _, section := range s.Sections {
		stages |= section.Stage
	}
	switch {
	case stages == 0:
		return Errorf(Pos{File: s.files[0].name}, "no stage; write #pragma stage vertex, fragment or compute above each main function")
	case stages&shaderreflect.Compute != 0 && stages != shaderreflect.Compute:
		return Errorf(s.Sections[1].Pos, "a compute stage cannot share a shader with another stage; move it to a file of its own")
	case stages == shaderreflect.Fragment:
		return s.addDefaultVertex(defaultVertex, vertexFor)
	}
	return nil
}

func (s *Source) addDefaultVertex(name string, vertexFor map[string]string) error {
	at, chooser := s.Sections[0].Pos, ""
	for _, f := range s.files[1:] {
		vertex, chooses := vertexFor[f.name]
		if !chooses {
			continue
		}
		if chooser != "" && vertex != name {
			return Errorf(at, "%s and %s go with different vertex stages; include one of them, or add #pragma stage vertex", chooser, f.name)
		}
		name, chooser = vertex, f.name
	}
	if name == "" {
		return Errorf(at, "a fragment stage needs a vertex stage; add #pragma stage vertex")
	}
	f, err := s.include(request{name: name, root: hostRoot})
	if err != nil {
		return Errorf(at, "the default vertex stage: %w", err)
	}
	s.Sections = append(s.Sections, Section{Stage: shaderreflect.Vertex, Pos: Pos{File: f.name}, file: f})
	return nil
}

// translate fills in a file's code and scan lines.
func (s *Source) translate(f *file) error {
	lines, err := splitLines(f.name, f.text)
	if err != nil {
		return err
	}
	f.code, f.scan = make([]string, len(lines)), make([]string, len(lines))
	var open []Pos // of each #if not yet ended
	for i, l := range lines {
		at := Pos{f.name, i + 1}
		directive, isDirective := strings.CutPrefix(strings.TrimSpace(l.text), "#")
		if !isDirective {
			f.code[i], f.scan[i] = l.text, s.withNotes(l, at)
			continue
		}
		word, rest := cutWord(strings.TrimSpace(directive))
		f.code[i] = strings.TrimRight(l.text, "\\") // must not continue onto the next line after all
		f.scan[i] = f.code[i]
		switch word {
		case "if", "ifdef", "ifndef":
			open = append(open, at)
		case "endif", "else", "elif":
			if len(open) == 0 {
				return Errorf(at, "#%s has no #if before it", word)
			}
			if word == "endif" {
				open = open[:len(open)-1]
			}
		case "version", "line":
			f.code[i], f.scan[i] = "", ""
		case "extension":
			if strings.Join(strings.Fields(rest), "") == "all:disable" { // which would turn off #include
				f.code[i], f.scan[i] = "", ""
			}
		case "include":
			f.code[i], f.scan[i] = s.includeLines(f, strings.TrimSpace(rest), at)
		case "pragma":
			if err := s.pragma(f, rest, at, open); err != nil {
				return err
			}
		}
	}
	if len(open) > 0 {
		return Errorf(open[len(open)-1], "this #if has no #endif")
	}
	return nil
}

func (s *Source) pragma(f *file, text string, at Pos, open []Pos) error {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t(),;:=", r) })
	if len(words) == 0 {
		return nil
	}
	var marker string
	meant, near := suggest.Closest(words[0], pragmaWords)
	switch {
	case slices.Contains(compilerPragmas, words[0]):
		return nil
	case slices.Contains(idlePragmas, words[0]):
	case words[0] == "stage" || words[0] == "shader_stage":
		if err := s.startSection(f, strings.Join(words[1:], " "), at, open); err != nil {
			return err
		}
	case meant == words[0]:
		marker = s.mark(mark{pragma: &Pragma{at, words[0], words[1:]}})
	case near:
		fault := Errorf(at, "unknown pragma %q; did you mean %q?", words[0], meant)
		if len(open) == 0 { // at once, as a misspelt stage leads to other faults
			return fault
		}
		marker = s.mark(mark{fault: fault})
	default: // refused, so that a word can be given a meaning later
		marker = s.mark(mark{fault: Errorf(at, "unknown pragma %q; remove it, or use one of %s", words[0], strings.Join(pragmaWords, ", "))})
	}
	f.code[at.Line-1], f.scan[at.Line-1] = "", marker
	return nil
}

func (s *Source) startSection(f *file, word string, at Pos, open []Pos) error {
	stage, known := stageWords[word]
	before := slices.IndexFunc(s.Sections, func(other Section) bool { return other.Stage == stage })
	switch {
	case f.id != 0:
		return Errorf(at, "an included file cannot start a stage; move #pragma stage to %s", s.files[0].name)
	case !known:
		return Errorf(at, "unknown stage %q; %s", word, suggest.Advice(word, []string{"vertex", "fragment", "compute"}))
	case len(open) > 0:
		return Errorf(at, "a stage cannot start inside the #if of line %d; end that first", open[len(open)-1].Line)
	case before >= 0:
		return Errorf(at, "the %s stage already started on line %d; join the two", stage, s.Sections[before].Pos.Line)
	}
	if n := len(s.Sections); n > 0 {
		s.Sections[n-1].to = at.Line - 1
	}
	s.Sections = append(s.Sections, Section{Stage: stage, Pos: at, file: f, from: at.Line - 1, to: len(f.code)})
	return nil
}

const markPrefix = "ingot_internal_mark_"

func (s *Source) mark(m mark) string {
	s.marks = append(s.marks, m)
	return fmt.Sprintf(" %s%d ", markPrefix, len(s.marks)-1)
}

func (s *Source) withNotes(l line, at Pos) string {
	if len(l.notes) == 0 {
		return l.text
	}
	var b strings.Builder
	done, indent := 0, len(l.text)-len(strings.TrimLeft(l.text, " \t"))
	for _, n := range l.notes {
		b.WriteString(l.text[done:n.column])
		b.WriteString(s.mark(mark{pos: at, note: n.text, trailing: indent < n.column}))
		done = n.column
	}
	return b.String() + l.text[done:]
}

// Hash writes the text of every file to h, in a form that does not depend on how it was saved.
func (s *Source) Hash(h hash.Hash) {
	for _, f := range s.files {
		text := strings.TrimRight(f.text, "\n")
		h.Write(fmt.Appendf(nil, "%d %s", len(text), text))
	}
}
