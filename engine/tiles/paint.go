package tiles

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/tilemap"
)

// maxSprites is what every device can draw in a layer. A camera that sees more tiles sees only these.
const maxSprites = 2_300_000

// painter fills a batch with what is in its windows.
type painter struct {
	*state
	settings *Map
	batch    *batch
	elapsed  time.Duration

	// A pixel of the picture is at origin + x*right + y*down.
	origin, right, down math32.Vector2
	scale, angle        float32

	layer *layerState
	shift math32.Vector2 // of the layer, for its parallax origin
}

// animated is a sprite that shows the frames of a cell or an object.
type animated struct {
	index       int
	cell, shown tilemap.Cell
	layer       *layerState
	at          image.Point
	offset      math32.Vector2
	object      *tilemap.Object
	opacity     float32
}

func newPainter(st *state, m *Map, b *batch, matrix *math32.Matrix4, elapsed time.Duration) painter {
	right := math32.Vec2(matrix[0], matrix[1]).Div(math32.Vec2(st.density, st.density))
	return painter{
		state: st, settings: m, batch: b, elapsed: elapsed,
		origin: math32.Vec2(matrix[12], matrix[13]), right: right, down: math32.Vec2(right.Y, -right.X), scale: right.Length(), angle: right.Angle(),
	}
}

// toLayer takes the picture to the space of the batch's sprites. With parallax, the map's own place is seen from as much less as the camera's is.
func (p *painter) toLayer(pixel math32.Vector2) math32.Vector2 {
	return p.origin.Mul(p.batch.parallax).AddScaled(p.right, pixel.X).AddScaled(p.down, pixel.Y)
}

func (p *painter) toPicture(point math32.Vector2) math32.Vector2 {
	point = point.Sub(p.origin.Mul(p.batch.parallax))
	return math32.Vec2(point.Dot(p.right), point.Dot(p.down)).Scale(1 / p.right.LengthSq())
}

func (p *painter) choose(l *layerState) {
	p.layer, p.shift = l, l.ParallaxOrigin.Mul(p.batch.parallax.Sub(math32.Vec2(1, 1)))
}

func (p *painter) fill() {
	b := p.batch
	b.sprites.Clear()
	b.animated, b.translucent = b.animated[:0], false
	for i := b.first; i < b.end && p.scale > 0; i++ {
		if p.choose(&p.layers[i]); p.settings.isHidden(p.layer) || !(p.layer.Tint.A > 0) {
			continue
		}
		if p.layer.Picture != nil {
			p.addPicture(p.layer.Picture)
		}
		if p.layer.hasCells() {
			p.addCells()
		}
		p.addObjects()
	}
}

func (p *painter) animate() {
	for i := range p.batch.animated {
		a := &p.batch.animated[i]
		if shown := p.data.Animate(a.cell, p.elapsed); shown != a.shown {
			a.shown = shown
			p.choose(a.layer)
			p.batch.sprites.Set(a.index, p.sprite(a))
		}
	}
}

// window returns one of the batch's, in the layer's own picture.
func (p *painter) window(i int) math32.Box2 {
	w := p.batch.windows[i]
	return math32.Box2{Min: w.Min.Sub(p.shift), Max: w.Max.Sub(p.shift)}
}

func (p *painter) add(a animated) {
	tile, b := p.data.Tile(a.cell), p.batch
	if tile == nil || b.sprites.Len() >= maxSprites {
		return
	}
	if a.shown, a.layer, a.index = a.cell, p.layer, b.sprites.Len(); len(tile.Frames) > 0 {
		a.shown = p.data.Animate(a.cell, p.elapsed)
		b.animated = append(b.animated, a)
	}
	b.sprites.Add(p.sprite(&a))
}

func (p *painter) sprite(a *animated) render.Sprite {
	var at tilemap.Placement
	if a.object != nil {
		at = p.data.PlaceObject(a.object, a.shown)
	} else {
		at = p.data.Place(&p.layer.Grid, a.at, a.shown)
	}
	tint := faded(p.layer.Tint, a.opacity)
	if at.Tile.Image == nil {
		tint = faded(at.Tile.Color, tint.A)
	}
	s := p.rectangle(at.Tile.Image, at.Tile.Source, at.Center.Add(a.offset), at.Size, tint)
	s.Rotation, s.FlipX, s.FlipY = p.angle-at.Rotation, at.FlipX, at.FlipY
	return s
}

func (p *painter) rectangle(im *tilemap.Image, source math32.Box2, center, size math32.Vector2, tint math32.Color4) render.Sprite {
	s := render.Sprite{
		Position: p.toLayer(center.Add(p.shift)), Rotation: p.angle, Size: size.Scale(p.scale),
		Additive: p.layer.Blend == tilemap.Add, Hidden: !(size.X > 0 && size.Y > 0 && tint.A > 0),
	}
	if im != nil {
		s.Image, s.Normals, s.Source = im.Pixels, im.Normals, source
	}
	if tint != math32.RGBA(1, 1, 1, 1) {
		s.Tint = opt.Of(tint)
	}
	if !s.Hidden && (im != nil && (im.Translucent || tint != math32.RGBA(1, 1, 1, 1)) || tint.A < 1 || s.Additive) {
		p.batch.translucent = true
	}
	return s
}

// addCells goes row by row, as the editors do, through the cells that any window has.
func (p *painter) addCells() {
	l, edits := p.layer, p.settings.edits[p.layer.key]
	used := l.Bounds
	for at := range edits {
		if !at.In(used) {
			used = used.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
		}
	}
	if used.Empty() {
		return
	}
	p.areas, p.stamps = p.areas[:0], p.stamps[:0]
	all := l.Grid.Area(used)
	for i := range p.batch.windows {
		if area := p.window(i).Expand(l.overhang + p.stampReach()).Intersect(all); !area.IsEmpty() {
			p.areas = append(p.areas, area)
		}
	}
	if len(p.areas) == 0 {
		return
	}
	whole := p.areas[0]
	for _, area := range p.areas {
		whole = whole.Union(area)
	}
	first, last := l.Grid.Rows(whole)
	for n := first; n <= last && p.batch.sprites.Len() < maxSprites; n++ {
		if l.Grid.Upward {
			p.addRow(first+last-n, edits)
		} else {
			p.addRow(n, edits)
		}
	}
	slices.SortFunc(p.stamps, func(a, b stamp) int { return a.Order - b.Order })
	for _, s := range p.stamps {
		p.add(animated{cell: s.Cell, at: s.at, offset: s.Offset, opacity: s.Opacity})
	}
}

type stamp struct {
	tilemap.Stamp
	at image.Point
}

func (p *painter) stampReach() float32 {
	if len(p.layer.Stamps) == 0 {
		return 0
	}
	return p.layer.Grid.Cell.X
}

// addRow joins the spans of windows that overlap, so that no cell is drawn twice.
func (p *painter) addRow(number int, edits map[image.Point]tilemap.Cell) {
	g := &p.layer.Grid
	p.spans = p.spans[:0]
	for _, area := range p.areas {
		if first, last := g.Rows(area); number >= first && number <= last {
			p.spans = append(p.spans, math32.Vec2(area.Min.X, area.Max.X))
		}
	}
	slices.SortFunc(p.spans, func(a, b math32.Vector2) int { return cmp.Compare(a.X, b.X) })
	for i := 0; i < len(p.spans); {
		span := p.spans[i]
		for i++; i < len(p.spans) && p.spans[i].X <= span.Y+float32(2*g.Cell.X); i++ {
			span.Y = max(span.Y, p.spans[i].Y)
		}
		row := g.Row(number, span.X, span.Y)
		if g.Leftward {
			row.First, row.Step = row.First.Add(row.Step.Mul(row.Count-1)), row.Step.Mul(-1)
		}
		for at := row.First; row.Count > 0; at, row.Count = at.Add(row.Step), row.Count-1 {
			c, edited := edits[at]
			if !edited {
				c = p.layer.At(at)
				for _, s := range p.layer.Stamps[at] {
					p.stamps = append(p.stamps, stamp{s, at})
				}
			}
			if c != 0 {
				p.add(animated{cell: c, at: at, opacity: 1})
			}
		}
	}
}

// addObjects draws the tiles of those that have not become entities.
func (p *painter) addObjects() {
	for i := range p.layer.Objects {
		o := &p.layer.Objects[i]
		if o.Cell == 0 || o.Hidden {
			continue
		}
		reach := math32.Box2{Min: o.Position, Max: o.Position}.Expand(2 * (o.Size.X + o.Size.Y))
		for w := range p.batch.windows {
			if p.window(w).Overlaps(reach) {
				if _, spawned := p.settings.spawned[o.ID]; !spawned {
					p.add(animated{cell: o.Cell, object: o, opacity: o.Opacity})
				}
				break
			}
		}
	}
}

func (p *painter) addPicture(picture *tilemap.Picture) {
	size, seen := picture.Bounds.Size(), p.window(0)
	for i := range p.batch.windows {
		seen = seen.Union(p.window(i))
	}
	clipped := picture.Clip != math32.Box2{}
	if clipped {
		seen = seen.Intersect(picture.Clip)
	}
	copies := func(repeats bool, low, high, start, length float32) (first, last int) {
		if !repeats || !(length >= 1) {
			return 0, 0
		}
		return int(math32.Floor((low - start) / length)), int(math32.Floor((high - start) / length))
	}
	left, right := copies(picture.RepeatX, seen.Min.X, seen.Max.X, picture.Bounds.Min.X, size.X)
	top, bottom := copies(picture.RepeatY, seen.Min.Y, seen.Max.Y, picture.Bounds.Min.Y, size.Y)
	for y := top; y <= bottom && p.batch.sprites.Len() < maxSprites; y++ {
		for x := left; x <= right && p.batch.sprites.Len() < maxSprites; x++ {
			center := picture.Bounds.Center().Add(size.Mul(math32.Vec2(float32(x), float32(y))))
			s := p.rectangle(picture.Image, picture.Source, center, size, p.layer.Tint)
			if clipped {
				s.Clip = opt.Of(around(picture.Clip, p.toLayer))
			}
			p.batch.sprites.Add(s)
		}
	}
}
