package tilemap

import (
	"fmt"
	"slices"
	"strings"
)

// Collision is how a tile or an object is solid.
type Collision uint8

// The kinds of collision. Ramps and blocks are flipped with their tiles.
const (
	Passable Collision = iota
	Solid              // the shapes that a tile has in Tiled, or else all of its cell
	OneWay             // the same, but only from above
	RampUp             // a slope that rises to the right, from corner to corner
	RampDown           // one that falls to the right
)

var collisionNames = []string{"Passable", "Solid", "OneWay", "RampUp", "RampDown"}

// String returns the constant's name.
func (c Collision) String() string {
	if int(c) < len(collisionNames) {
		return collisionNames[c]
	}
	return fmt.Sprintf("Collision(%d)", uint8(c))
}

// MarshalText gives the constant's name.
func (c Collision) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText takes a constant's name in any letter case, with any spaces, hyphens or underscores.
func (c *Collision) UnmarshalText(text []byte) error {
	name := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(string(text))
	i := slices.IndexFunc(collisionNames, func(n string) bool { return strings.EqualFold(n, name) })
	if i < 0 {
		return fmt.Errorf("%q is no kind of collision; use one of %s", text, strings.Join(collisionNames, ", "))
	}
	*c = Collision(i)
	return nil
}

// Rules say what is solid. Each key is a tile's or an object's class, a tag, the name of an IntGrid value, or that of a layer.
type Rules map[string]Collision

// CollisionProperty is the name of the property by which a map's own tiles, objects and layers say so: a kind's name, or a bool.
const CollisionProperty = "collision"

// Collision returns what the properties say, if they say anything that is understood.
func (all Properties) Collision() (c Collision, found bool) {
	p := all.Get(CollisionProperty)
	if p.Kind == Bool {
		return Collision(p.Number), true
	}
	if p.Kind != String {
		return c, false
	}
	found = c.UnmarshalText([]byte(p.Text)) == nil
	return c, found
}

// OfLayer returns what a layer's rule or property says.
func (r Rules) OfLayer(l *Layer) (c Collision, found bool) {
	for _, name := range [...]string{l.Path, l.Name, l.Class} {
		if c, found = r[name]; found && name != "" {
			return c, true
		}
	}
	return l.Properties.Collision()
}

// ofTile returns what a tile's rule or property says.
func (r Rules) ofTile(t *Tile) (c Collision, found bool) {
	if c, found = r[t.Class]; found && t.Class != "" {
		return c, true
	}
	for _, tag := range t.Tags {
		if c, found = r[tag]; found {
			return c, true
		}
	}
	return t.Properties.Collision()
}

// OfObject returns an object's, which is its layer's unless its own rule or property says otherwise.
func (r Rules) OfObject(l *Layer, o *Object) Collision {
	c, found := r[o.Class]
	if !found || o.Class == "" {
		if c, found = o.Properties.Collision(); !found {
			c, _ = r.OfLayer(l)
		}
	}
	return c
}
