package glsl

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ingot3d/ingot/shaderreflect"
)

const (
	timeLimit      = 2 * time.Minute
	maxOutputBytes = 256 << 20

	unitMarker = "ingot_internal_unit"
)

// ErrNoCompiler says that glslc cannot be found.
var ErrNoCompiler = errors.New("glslc, the shader compiler, was not found; " +
	"install it (apt install glslc, brew install shaderc, or the Vulkan SDK) and put it on PATH")

// Unit is one stage compiled with one set of defines.
type Unit struct {
	Section Section
	Variant string // for errors
	Defines map[string]string

	// Compile fills in the rest. Units that preprocess to the same text share it.
	Scan *Scan
	Code []byte
}

// build is one use of glslc, in a folder of its own.
type build struct {
	*Source
	compiler, dir string
}

// Compile preprocesses, scans and compiles the units. An empty compiler means glslc on PATH.
func (s *Source) Compile(compiler string, units []*Unit) error {
	whole := Pos{File: s.files[0].name}
	compiler, err := findCompiler(compiler)
	if err != nil {
		return &Error{whole, err}
	}
	dir, err := os.MkdirTemp("", "ingot-shader-")
	if err != nil {
		return Errorf(whole, "no temporary folder to compile in: %w", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	b := &build{s, compiler, dir}

	texts, err := b.preprocess(units)
	if err != nil {
		return err
	}
	first := map[string]*Unit{}
	var distinct []*Unit
	for i, u := range units {
		if first[texts[i]] != nil {
			continue
		}
		first[texts[i]], distinct = u, append(distinct, u)
		if u.Scan, err = s.scan(texts[i]); err != nil {
			return err
		}
	}
	if err := b.compile(distinct); err != nil {
		return err
	}
	for i, u := range units {
		u.Scan, u.Code = first[texts[i]].Scan, first[texts[i]].Code
	}
	return nil
}

// CompilerIdentity returns a text that changes when the compiler is replaced.
func CompilerIdentity(name string) string {
	path, _ := findCompiler(name) // Compile reports a missing one
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano())
}

func findCompiler(name string) (string, error) {
	candidates := []string{name}
	if name == "" {
		candidates[0] = "glslc"
		if sdk := os.Getenv("VULKAN_SDK"); sdk != "" {
			candidates = append(candidates, filepath.Join(sdk, "bin", "glslc"))
		}
	}
	for _, c := range candidates {
		if found, err := exec.LookPath(c); err == nil {
			return filepath.Abs(found)
		}
	}
	if name != "" {
		return "", fmt.Errorf("%s: %w", name, ErrNoCompiler)
	}
	return "", ErrNoCompiler
}

// preprocess returns each unit's text, from its #include of the shader on.
func (b *build) preprocess(units []*Unit) ([]string, error) {
	names, err := b.write(units, true)
	if err != nil {
		return nil, err
	}
	out, complaints, err := b.run(append([]string{"-E"}, names...))
	if err != nil {
		return nil, b.diagnose(complaints, err, nil)
	}
	// Each unit is marked at both ends.
	pieces := strings.Split(out, unitMarker)
	if len(pieces) != 2*len(units)+1 {
		return nil, Errorf(Pos{File: b.files[0].name}, "%s -E gave output that is not understood; is it shaderc's glslc?", b.compiler)
	}
	texts := make([]string, len(units))
	for i := range texts {
		text := pieces[2*i+1]
		texts[i] = text[:max(strings.LastIndex(text, "#line"), 0)] // which returns to the unit's own file
	}
	return texts, nil
}

func (b *build) compile(units []*Unit) error {
	names, err := b.write(units, false)
	if err != nil {
		return err
	}
	// The numbers that glslc gives are replaced afterwards; the flags only make it accept their absence.
	flags := []string{"-c", "--target-env=vulkan1.2", "-fauto-bind-uniforms", "-fauto-map-locations"}
	_, complaints, runErr := b.run(append(flags, names...))
	for i, u := range units {
		if u.Code, err = os.ReadFile(filepath.Join(b.dir, names[i]+".spv")); err != nil {
			if runErr != nil {
				err = runErr
			}
			return b.diagnose(complaints, err, u)
		}
	}
	if runErr != nil {
		return b.diagnose(complaints, runErr, nil)
	}
	return nil
}

var extensions = map[shaderreflect.Stage]string{
	shaderreflect.Vertex: "vert", shaderreflect.Fragment: "frag", shaderreflect.Compute: "comp",
}

// write saves the files and a root for each unit, and returns the roots' names.
func (b *build) write(units []*Unit, scanning bool) ([]string, error) {
	contents := map[string]string{}
	pick, marker := func(f *file) []string { return f.code }, ""
	if scanning {
		pick, marker = func(f *file) []string { return f.scan }, unitMarker
	}
	for _, f := range b.files[1:] {
		contents[fmt.Sprint("f", f.id)] = guarded(f, pick(f))
	}
	var names []string
	for i, u := range units {
		section, extension := u.Section, extensions[u.Section.Stage]
		body := fmt.Sprint("f", section.file.id)
		if section.file.id == 0 {
			body += extension
			lines := slices.Clone(pick(section.file)[:section.to])
			clear(lines[b.Sections[0].from:section.from])
			contents[body] = guarded(section.file, lines)
		}
		root := fmt.Appendf(nil, "#version 460\n#define STAGE_%s 1\n", strings.ToUpper(section.Stage.String()))
		for _, name := range slices.Sorted(maps.Keys(u.Defines)) {
			root = fmt.Appendf(root, "#define %s %s\n", name, u.Defines[name])
		}
		names = append(names, fmt.Sprintf("u%d.%s", i, extension))
		contents[names[i]] = fmt.Sprintf("%s%s\n#include %q\n%s\n", root, marker, body, marker)
	}
	for name, text := range contents {
		if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o600); err != nil {
			return nil, Errorf(Pos{File: b.files[0].name}, "cannot write to the temporary folder: %w", err)
		}
	}
	return names, nil
}

// guarded makes a file count once in each stage, however often it is included.
func guarded(f *file, lines []string) string {
	return fmt.Sprintf("#ifndef INGOT_INTERNAL_FILE_%d\n#define INGOT_INTERNAL_FILE_%[1]d\n#line 1\n%s\n#endif\n", f.id, strings.Join(lines, "\n"))
}

// boundedBuffer stops glslc when macros expand without end.
type boundedBuffer struct {
	data bytes.Buffer
	stop context.CancelCauseFunc
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > maxOutputBytes {
		b.stop(fmt.Errorf("its output passed %d MiB", maxOutputBytes>>20))
		return len(p), nil
	}
	return b.data.Write(p)
}

func (b *build) run(args []string) (stdout, stderr string, err error) {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, fmt.Errorf("it took more than %v", timeLimit))
	defer cancel()
	out, complaints := &boundedBuffer{stop: stop}, &boundedBuffer{stop: stop}
	cmd := exec.CommandContext(ctx, b.compiler, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, out, complaints
	if err = cmd.Run(); ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return strings.ReplaceAll(out.data.String(), "\r", ""), strings.ReplaceAll(complaints.data.String(), "\r", ""), err
}

// position maps a line of a copy back to the user's file.
func (s *Source) position(copyName string, line int) (Pos, bool) {
	digits, isCopy := strings.CutPrefix(strings.TrimRight(copyName, "abcdefghijklmnopqrstuvwxyz"), "f")
	id, err := strconv.Atoi(digits)
	if !isCopy || err != nil || id < 0 || id >= len(s.files) {
		return Pos{}, false
	}
	f := s.files[id]
	return Pos{f.name, min(max(line, 1), len(f.code))}, true
}

var complaint = regexp.MustCompile(`(?m)^([\w.]+)(?::(\d+))?: error: (.*)$`)

// plainer adds the way out to the complaints that newcomers to Vulkan's GLSL meet first.
var plainer = []struct{ complaint, advice string }{
	{"non-opaque uniforms outside a block", "put it in a block: uniform Params { float gain; };"},
	{"Missing entry point", "write void main() in it"},
	{"'gl_FragColor'", "declare out vec4 color; and write to that"},
	{"'gl_VertexID'", "Vulkan calls it gl_VertexIndex"},
	{"'gl_InstanceID'", "Vulkan calls it gl_InstanceIndex"},
}

// end returns the section's last line of code.
func (s Section) end() Pos {
	n := cmp.Or(s.to, len(s.file.code))
	for n > s.from+1 && strings.TrimSpace(s.file.code[n-1]) == "" {
		n--
	}
	return Pos{s.file.name, n}
}

// diagnose makes one line of glslc's first complaint, as the later ones mostly follow from it.
func (b *build) diagnose(complaints string, cause error, failed *Unit) error {
	at := Pos{File: b.files[0].name}
	m := complaint.FindStringSubmatch(complaints)
	if m == nil {
		first, _, _ := strings.Cut(strings.TrimSpace(complaints), "\n")
		return Errorf(at, "glslc failed: %s", strings.TrimSpace(cause.Error()+" "+first))
	}
	text := strings.TrimPrefix(strings.Join(strings.Fields(strings.ToValidUTF8(m[3], "?")), " "), "'' : ")
	line, _ := strconv.Atoi(m[2]) // 0 if there is none
	if pos, ok := b.position(m[1], line); ok {
		at = pos
	} else if failed != nil {
		at = failed.Section.Pos
		if line > 0 && strings.Contains(text, "syntax error") { // met beyond the user's text
			at, text = failed.Section.end(), "syntax error at its end; look for a missing bracket or semicolon"
		}
	}
	for _, p := range plainer {
		if strings.Contains(text, p.complaint) {
			text += "; " + p.advice
		}
	}
	switch {
	case failed == nil:
		return Errorf(at, "%s", text)
	case failed.Variant == "":
		return Errorf(at, "%s stage: %s", failed.Section.Stage, text)
	}
	return Errorf(at, "%s stage of variant %q: %s", failed.Section.Stage, failed.Variant, text)
}
