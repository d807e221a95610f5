package sheet

import (
	"slices"
	"strings"

	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// readSlices reads Aseprite's. Each key holds from its frame until the next key's, and an empty one hides the slice.
func (p *parser) readSlices(all jsontree.Node) {
	for _, n := range p.list(all) {
		keys, name, data := p.list(n.Get("keys")), p.text(n.Get("name")), p.text(n.Get("data"))
		for i, key := range keys {
			from, to := p.frameIndex(key, "frame"), len(p.Frames)
			if i+1 < len(keys) {
				to = int(p.number(keys[i+1], "frame", from, to-1))
			}
			s := p.slice(key)
			if s.Name, s.Data = name, data; !p.spend(key, to-from) {
				return
			}
			for size := s.Bounds.Size(); from < to && size.X > 0 && size.Y > 0; from++ {
				p.Frames[from].Slices = append(p.Frames[from].Slices, s)
			}
		}
	}
	for i := range p.Frames {
		f := &p.Frames[i]
		if at := slices.IndexFunc(f.Slices, func(s Slice) bool { return strings.EqualFold(s.Name, "pivot") }); at >= 0 {
			f.Pivot = opt.Of(f.Slices[at].Pivot.Or(f.Slices[at].Bounds.Center()).Div(f.Size))
		} else if pivot, ok := onlyPivot(f.Slices); ok {
			f.Pivot = opt.Of(pivot.Div(f.Size))
		}
	}
}

func (p *parser) slice(key jsontree.Node) Slice {
	s := Slice{Bounds: p.rect(key, "bounds")}
	if present(key.Get("center")) {
		center := p.rect(key, "center")
		s.Center = math32.Box2{Min: center.Min.Add(s.Bounds.Min), Max: center.Max.Add(s.Bounds.Min)}
	}
	if pivot := key.Get("pivot"); present(pivot) {
		s.Pivot = opt.Of(p.point(pivot).Add(s.Bounds.Min))
	}
	return s
}

func onlyPivot(all []Slice) (pivot math32.Vector2, ok bool) {
	count := 0
	for _, s := range all {
		if at, has := s.Pivot.Get(); has {
			pivot, count = at, count+1
		}
	}
	return pivot, count == 1
}

// readCels makes events of the user data of Aseprite's cels, with commas between several.
func (p *parser) readCels(layers jsontree.Node) {
	for _, layer := range p.list(layers) {
		for _, cel := range p.list(layer.Get("cels")) {
			for event := range strings.SplitSeq(p.text(cel.Get("data")), ",") {
				if event = strings.TrimSpace(event); event != "" && p.spend(cel, 1) {
					f := &p.Frames[p.frameIndex(cel, "frame")]
					f.Events = append(f.Events, event)
				}
			}
		}
	}
}
