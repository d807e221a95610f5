package material

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Parameter describes something that a path names.
type Parameter struct {
	Path string
	Type *shaderreflect.Type
	Hint Hint
}

// Parameters lists the material's own parameters in order of binding: the
// members of each block, and each texture, sampler and array of blocks.
func (s *Shader) Parameters() []Parameter {
	var list []Parameter
	l := s.set(s.materialSet)
	for i, b := range l.bindings {
		if b.Type.Kind != shaderreflect.KindStruct {
			list = append(list, Parameter{b.Name, b.Type, b.Hint})
			continue
		}
		for n, m := range b.Type.Members {
			path := memberName(b.Type, n)
			if r := l.roots[path]; len(r) != 1 || r[0] != (root{i, n}) {
				path = b.Name + "." + path
			}
			list = append(list, Parameter{path, m.Type, s.hints[hintKey(b.Type.Name, m.Name)]})
		}
	}
	return list
}

// Parameter describes what a path into the material's own set names, at any depth.
func (s *Shader) Parameter(path string) (Parameter, error) {
	p, err := s.set(s.materialSet).resolve(path)
	return Parameter{path, p.typ, p.hint}, err
}

// memberName makes one up for stripped SPIR-V.
func memberName(t *shaderreflect.Type, i int) string {
	if name := t.Members[i].Name; name != "" {
		return name
	}
	return "_m" + strconv.Itoa(i)
}

// root is where a path can start: at a binding, or at a member of a block.
type root struct{ binding, member int }

const wholeBinding = -1

// scope resolves paths among some bindings.
type scope struct {
	shader   *Shader
	bindings []Binding
	roots    map[string][]root
	label    string // for errors
}

// newScope lets a binding's name hide an instance's, and that a member's: what
// is hidden can still be reached through its block.
func newScope(s *Shader, bindings []Binding, label string) scope {
	members, instances, own := map[string][]root{}, map[string][]root{}, map[string][]root{}
	for i, b := range bindings {
		for n := range b.Type.Members {
			name := memberName(b.Type, n)
			members[name] = append(members[name], root{i, n})
		}
		if b.Instance != "" {
			instances[b.Instance] = append(instances[b.Instance], root{i, wholeBinding})
		}
		own[b.Name] = []root{{i, wholeBinding}}
	}
	maps.Copy(members, instances)
	maps.Copy(members, own)
	return scope{shader: s, bindings: bindings, roots: members, label: label}
}

// place is what a path names.
type place struct {
	binding    int // index among the scope's bindings
	descriptor int // element of an array of descriptors
	inBlock    bool
	offset     int // in the block
	typ        *shaderreflect.Type
	hint       Hint
}

func cutName(path string) (name, rest string) {
	if i := strings.IndexAny(path, ".["); i >= 0 {
		return path[:i], path[i:]
	}
	return path, ""
}

func (sc *scope) resolve(path string) (place, error) {
	name, rest := cutName(path)
	roots := sc.roots[name]
	if len(roots) == 0 {
		return place{}, errorIn(sc.shader.name, "no parameter %q%s; %s", name, sc.label, suggest.Advice(name, slices.Sorted(maps.Keys(sc.roots))))
	}
	b := &sc.bindings[roots[0].binding]
	if len(roots) > 1 {
		return place{}, errorIn(sc.shader.name, "%q is in both %s and %s; write %q",
			name, b.Name, sc.bindings[roots[1].binding].Name, b.Name+"."+path)
	}
	p := place{binding: roots[0].binding, typ: b.Type, hint: b.Hint}
	if roots[0].member != wholeBinding {
		sc.enter(&p, roots[0].member)
	}
	for rest != "" {
		done := path[:len(path)-len(rest)]
		var err error
		if rest[0] == '.' {
			name, rest = cutName(rest[1:])
			err = sc.member(&p, name)
		} else {
			rest, err = p.index(rest)
		}
		if err != nil {
			return place{}, errorIn(sc.shader.name, "in %q, %s %w", path, done, err)
		}
	}
	return p, nil
}

func (sc *scope) enter(p *place, member int) {
	m := p.typ.Members[member]
	p.hint = sc.shader.hints[hintKey(p.typ.Name, m.Name)]
	p.typ, p.offset, p.inBlock = m.Type, p.offset+m.Offset, true
}

func (sc *scope) member(p *place, name string) error {
	if p.typ.Kind != shaderreflect.KindStruct {
		return fmt.Errorf("is %s, which has no members", p.typ)
	}
	names := make([]string, len(p.typ.Members))
	for i := range names {
		if names[i] = memberName(p.typ, i); names[i] == name {
			sc.enter(p, i)
			return nil
		}
	}
	return fmt.Errorf("has no member %q; %s", name, suggest.Advice(name, names))
}

// index follows the subscript that text starts with.
func (p *place) index(text string) (rest string, err error) {
	digits, rest, closed := strings.Cut(text[1:], "]")
	i, err := strconv.Atoi(strings.TrimSpace(digits))
	switch {
	case text[0] != '[' || !closed || err != nil:
		return "", errors.New(`is followed by neither ".member" nor "[number]"`)
	case p.typ.Kind == shaderreflect.KindRuntimeArray:
		return "", errors.New("has no elements; give it some with SetLength, or its buffer with SetBuffer")
	case p.typ.Kind != shaderreflect.KindArray:
		return "", fmt.Errorf("is %s, not an array", p.typ)
	case i < 0 || i >= p.typ.Len:
		return "", fmt.Errorf("has the elements 0 to %d", p.typ.Len-1)
	case p.inBlock:
		p.offset += i * p.typ.Stride
	default:
		p.descriptor = p.descriptor*p.typ.Len + i
	}
	p.typ = p.typ.Elem
	return rest, nil
}
