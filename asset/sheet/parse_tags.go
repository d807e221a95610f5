package sheet

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/internal/jsontree"
)

// readTags reads Aseprite's.
func (p *parser) readTags(tags jsontree.Node) {
	for _, n := range p.list(tags) {
		from := p.frameIndex(n, "from")
		to := int(p.number(n, "to", from, len(p.Frames)-1))
		if !p.spend(n, to+1-from) {
			return
		}
		t := &Tag{Frames: p.run(from, to+1), Data: p.text(n.Get("data"))}
		switch direction := p.text(n.Get("direction")); direction {
		case "", "forward", "reverse", "pingpong", "pingpong_reverse":
			t.Reverse, t.PingPong = strings.HasSuffix(direction, "reverse"), strings.HasPrefix(direction, "pingpong")
		default:
			p.fail(n, "no direction %.40q; give forward, reverse, pingpong or pingpong_reverse", direction)
		}
		if present(n.Get("repeat")) {
			t.Repeat = int(p.number(n, "repeat", 0, maxRepeat))
		}
		p.addTag(p.text(n.Get("name")), t)
	}
}

func (p *parser) run(from, to int) (frames []*Frame) {
	for i := from; i < to; i++ {
		frames = append(frames, &p.Frames[i])
	}
	return frames
}

func (p *parser) addTag(name string, t *Tag) {
	if p.Tags[name] != nil {
		p.warn(fmt.Sprintf("several tags are named %.80q, and only the first can be played; rename the others", name))
	} else {
		p.Tags[name] = t
	}
}

// readAnimations reads the lists of frames that TexturePacker writes for PixiJS.
func (p *parser) readAnimations(animations jsontree.Node) {
	if !p.expect(animations, jsontree.Object) {
		return
	}
	named := map[string]*Frame{}
	for i := range p.Frames {
		named[p.Frames[i].Name] = &p.Frames[i]
	}
	for _, n := range animations.Items {
		t := new(Tag)
		for _, name := range p.list(n) {
			if t.Frames = append(t.Frames, named[p.text(name)]); named[name.Text] == nil {
				p.fail(name, "animation %.80q: the sheet has no frame %.80q", n.Key, name.Text)
			}
		}
		if len(t.Frames) == 0 {
			p.fail(n, "animation %.80q has no frames", n.Key)
		}
		if p.spend(n, len(t.Frames)) {
			p.addTag(n.Key, t)
		}
	}
}

func (p *parser) addImpliedTags() {
	if len(p.Tags) == 0 {
		p.tagByNumbers()
	}
	if p.Tags[""] == nil {
		p.Tags[""] = &Tag{Frames: p.run(0, len(p.Frames))}
	}
	for i, f := range p.Frames {
		if p.Tags[f.Name] == nil {
			p.Tags[f.Name] = &Tag{Frames: p.run(i, i+1)}
		}
	}
}

// tagByNumbers makes the tag "walk" of frames named as "walk_1.png" is, in the order of their numbers.
func (p *parser) tagByNumbers() {
	for i := range p.Frames {
		if name, number := cutNumber(p.Frames[i].Name); name != "" && number != "" {
			if p.Tags[name] == nil {
				p.Tags[name] = new(Tag)
			}
			p.Tags[name].Frames = append(p.Tags[name].Frames, &p.Frames[i])
		}
	}
	for _, t := range p.Tags {
		slices.SortStableFunc(t.Frames, func(a, b *Frame) int {
			_, m := cutNumber(a.Name)
			_, n := cutNumber(b.Name)
			m, n = strings.TrimLeft(m, "0"), strings.TrimLeft(n, "0")
			return cmp.Or(len(m)-len(n), strings.Compare(m, n))
		})
	}
}

func cutNumber(file string) (name, digits string) {
	const all = "0123456789"
	if extension := path.Ext(file); strings.Trim(extension, "."+all) != "" {
		file = strings.TrimSuffix(file, extension)
	}
	file = strings.TrimSuffix(file, ")")
	name = strings.TrimRight(file, all)
	return strings.TrimRight(name, " _-./("), file[len(name):]
}
