package tiles

import (
	"image"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/tilemap"
)

// Map shows a tile map, with the origin of its picture at the entity, so that it lies to the right and below.
// The entity moves, turns and evenly scales it. Its collision and its objects become the entity's children.
type Map struct {
	Asset Asset
	Level string // of an LDtk project; empty means all that lie beside its first

	// Layer is the ID of the [scene.SpriteLayer] whose settings it has, pixels per unit among them. It is drawn behind that one's sprites.
	Layer      int
	Front      string // names the lowest of its layers that is drawn in front of them
	NoParallax bool
	Inert      bool // it is only a picture: nothing is solid, and nothing is spawned

	Collision tilemap.Rules // besides what the file says
	Surface   physics.Surface
	Filter    physics.Filter

	// Prefabs are spawned for objects, by class. An object of another class becomes an entity with the registered component of that name, if there is one.
	Prefabs map[string]scene.Prefab

	// The simulation's state. A layer's key is its level's name and its path.
	edits    map[string]map[image.Point]tilemap.Cell
	hidden   map[string]bool
	editHash uint64            // of those two
	stale    []image.Point     // chunks whose collision has yet to follow an edit
	collider scene.Collider    // that its chunks have
	built    uint64            // the state's key, when its children were made
	spawned  map[string]uint64 // a hash of each object that has been, by id
}

// RequiredPlugin names the plugin, for a game that has forgotten it.
func (Map) RequiredPlugin() string { return Name }

// Object is on each entity that a map has spawned. Its lengths are in the map entity's units.
type Object struct {
	ID, Class string
	Size      math32.Vector2
	Points    []math32.Vector2 // of a polygon or a polyline, from the entity
}

// chunk is on each entity that has a square of a map's collision.
type chunk struct {
	At     image.Point
	OneWay bool
}

func components() []plugin.Component {
	return []plugin.Component{
		plugin.ComponentOf("ingot.TileMap", scene.TypeOptions[Map]{Icon: scene.IconImage, Fields: scene.Fields{
			"Level":     {Tooltip: "Of an LDtk project; empty shows them all"},
			"Layer":     {Tooltip: "The sprite layer whose settings it has"},
			"Front":     {Tooltip: "The lowest of the map's layers that is drawn in front of sprites"},
			"Collision": {Tooltip: "By the name of a layer, a class or an IntGrid value"},
			"Prefabs":   {Tooltip: "By the class of an object"},
		}}),
		plugin.ComponentOf("ingot.TileObject", scene.TypeOptions[Object]{}),
		plugin.ComponentOf("ingot.TileChunk", scene.TypeOptions[chunk]{}),
	}
}
