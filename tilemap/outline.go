package tilemap

import (
	"cmp"
	"image"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap/internal/union"
)

// Path is a line of an outline. It runs anticlockwise round what is solid, as seen in the picture.
type Path struct {
	Points []math32.Vector2
	Open   bool // its last point is not joined to its first
}

// OutlineOptions say what is solid.
type OutlineOptions struct {
	Layers []*Layer // nil means all of the map's. Those with parallax are left out.
	Rules  Rules
	// At, if set, is read in place of [Layer.At], for a program that keeps its own changes. Layer is an index into Layers.
	At func(layer int, at image.Point) Cell
}

// Outliner merges a map's solid tiles and objects into outlines, which have no edge where two meet, so nothing catches there.
//
// What a tile is follows from the first of these that says: a rule for its class or tag; its property; a rule for its layer; the
// layer's property. With none, a tile is solid if it has shapes. In a layer that is said to be Passable, nothing is solid.
// It is for one goroutine at a time, and for a map whose tile sets and objects do not change.
type Outliner struct {
	m       *Map
	options OutlineOptions
	layers  []solidLayer
	objects []solidShape
	union   union.Union
	points  []math32.Vector2
}

type solidLayer struct {
	*Layer
	index    int
	fallback Collision
	margin   float32
	kinds    map[Cell]Collision // of the tiles that it has met
}

type solidShape struct {
	points       []math32.Vector2
	bounds       math32.Box2
	open, oneWay bool
}

// NewOutliner reads the map's tile sets and objects.
func NewOutliner(m *Map, o OutlineOptions) *Outliner {
	t := &Outliner{m: m, options: o}
	if o.Layers == nil {
		o.Layers = m.Layers
	}
	overhangs := map[Grid]float32{}
	for i, l := range o.Layers {
		fallback, said := o.Rules.OfLayer(l)
		if l.Parallax != math32.Vec2(1, 1) || said && fallback == Passable {
			continue
		}
		if size := (Grid{Orientation: l.Grid.Orientation, Cell: l.Grid.Cell}); size.Cell.X > 0 {
			if _, known := overhangs[size]; !known {
				overhangs[size] = m.Overhang(&size)
			}
			t.layers = append(t.layers, solidLayer{l, i, fallback, overhangs[size] + max(size.Cell.X, size.Cell.Y), map[Cell]Collision{}})
		}
		for n := range l.Objects {
			t.addObject(&l.Objects[n], o.Rules.OfObject(l, &l.Objects[n]))
		}
	}
	return t
}

func (t *Outliner) addObject(o *Object, kind Collision) {
	keep := func(points []math32.Vector2, open, oneWay bool) {
		if len(points) > 1 {
			t.objects = append(t.objects, solidShape{slices.Clone(points), union.Bounds(points), open, oneWay})
		}
	}
	if p := t.m.PlaceObject(o, o.Cell); kind != Passable && p.Tile != nil {
		t.eachShape(&p, kind, nil, image.Point{}, keep)
	} else if kind != Passable {
		t.points = o.AppendOutline(t.points[:0])
		for i, p := range t.points {
			t.points[i] = o.Position.Add(p.Rotate(o.Rotation))
		}
		keep(t.points, o.Shape == Polyline, kind == OneWay)
	}
}

// eachShape gives the shapes of a tile. With a grid, one that has none fills its cell.
func (t *Outliner) eachShape(p *Placement, kind Collision, g *Grid, at image.Point, take func(points []math32.Vector2, open, oneWay bool)) {
	switch t.points = t.points[:0]; {
	case kind == RampUp || kind == RampDown:
		t.points = append(t.points, p.Apply(math32.Vec2(0, 1)), p.Apply(math32.Vec2(1, 1)), p.Apply(math32.Vec2(float32(RampDown-kind), 0)))
	case len(p.Tile.Shapes) > 0:
		for i := range p.Tile.Shapes {
			s := &p.Tile.Shapes[i]
			t.points = s.AppendOutline(t.points[:0])
			for n, point := range t.points {
				t.points[n] = p.Apply(s.Position.Add(point.Rotate(s.Rotation)).Div(p.Tile.Source.Size()))
			}
			if own, said := s.Properties.Collision(); !said || own != Passable {
				take(t.points, s.Shape == Polyline, cmp.Or(own, kind) == OneWay)
			}
		}
		return
	case g != nil:
		t.points = g.AppendOutline(t.points, at)
	default:
		t.points = append(t.points, p.Apply(math32.Vec2(0, 0)), p.Apply(math32.Vec2(0, 1)), p.Apply(math32.Vec2(1, 1)), p.Apply(math32.Vec2(1, 0)))
	}
	take(t.points, false, kind == OneWay)
}

func (t *Outliner) kind(l *solidLayer, c Cell) Collision {
	kind, known := l.kinds[c&^Flips]
	if tile := t.m.Tile(c); !known && tile != nil {
		if kind, known = t.options.Rules.ofTile(tile); !known {
			if kind = l.fallback; kind == Passable && len(tile.Shapes) > 0 {
				kind = Solid
			}
		}
		l.kinds[c&^Flips] = kind
	}
	return kind
}

// Margin returns how far from a cell a change to it can alter the outlines.
func (t *Outliner) Margin() (most float32) {
	for i := range t.layers {
		most = max(most, t.layers[i].margin)
	}
	return most
}

// AppendAreas appends, in no order, rectangles outside which nothing is solid, unless [OutlineOptions.At] makes it so.
func (t *Outliner) AppendAreas(areas []math32.Box2) []math32.Box2 {
	var used []image.Rectangle
	for i := range t.layers {
		l := &t.layers[i]
		used = l.AppendUsed(used[:0])
		for _, cells := range used {
			if t.hasSolid(l, cells) {
				areas = append(areas, l.Grid.Area(cells).Expand(l.margin))
			}
		}
	}
	for _, o := range t.objects {
		areas = append(areas, o.bounds.Expand(1))
	}
	return areas
}

func (t *Outliner) hasSolid(l *solidLayer, cells image.Rectangle) bool {
	key, _ := split(cells.Min)
	last := Cell(0)
	for _, c := range l.chunks[key] {
		if c != last && t.kind(l, c) != Passable {
			return true
		}
		last = c
	}
	return false
}

// Outline returns the edges whose middles are in an area, without its right and bottom sides. So areas that
// tile the map give each edge once, and a path that leaves one goes on in the next. Its cost follows the area.
func (t *Outliner) Outline(area math32.Box2) (solid, oneWay []Path) {
	t.union.Reset(area, t.Margin())
	for i := range t.layers {
		t.addCells(&t.layers[i], area)
	}
	for _, o := range t.objects {
		if o.bounds.Expand(1).Overlaps(area.Expand(t.Margin())) {
			t.union.Add(o.points, o.open, o.oneWay)
		}
	}
	t.union.Trace(func(points []math32.Vector2, open, isOneWay bool) {
		if isOneWay {
			oneWay = append(oneWay, Path{points, open})
		} else {
			solid = append(solid, Path{points, open})
		}
	})
	return solid, oneWay
}

func (t *Outliner) addCells(l *solidLayer, area math32.Box2) {
	area = area.Expand(2 * l.margin)
	if levels := t.m.Levels; len(levels) > 1 && !levels[l.Level].Bounds.Union(l.Grid.Area(l.Bounds)).Overlaps(area) {
		return
	}
	first, last := l.Grid.Rows(area)
	for number := first; number <= last; number++ {
		row := l.Grid.Row(number, area.Min.X, area.Max.X)
		for at, left := row.First, row.Count; left > 0; at, left = at.Add(row.Step), left-1 {
			c := l.At(at)
			if t.options.At != nil {
				c = t.options.At(l.index, at)
			}
			if c == 0 {
				continue
			}
			if kind := t.kind(l, c); kind != Passable {
				p := t.m.Place(&l.Grid, at, c)
				t.eachShape(&p, kind, &l.Grid, at, t.union.Add)
			}
		}
	}
}
