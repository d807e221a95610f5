package tilemap

// Cell names a tile, and says how it is flipped. Zero is empty. Unlike Tiled's global ids, it stays the same when a tile set grows.
type Cell uint32

// The flips, which are Tiled's. The diagonal one comes first. On a hexagonal grid it turns the tile by 60 degrees instead.
const (
	FlipX        Cell = 1 << 31
	FlipY        Cell = 1 << 30
	FlipDiagonal Cell = 1 << 29
	Turn120      Cell = 1 << 28 // on a hexagonal grid

	Flips = FlipX | FlipY | FlipDiagonal | Turn120
)

// The most tile sets that a map has, and the most tiles in all of them.
const (
	MaxTilesets = 255
	MaxTiles    = 1 << 20
)

// NewCell returns the cell for a tile, by its index in a tile set and that of the set in [Map.Tilesets].
func NewCell(tileset, id int) Cell { return Cell((tileset+1)*MaxTiles + id) }

// Tileset returns an index into [Map.Tilesets], or -1 for an empty cell.
func (c Cell) Tileset() int { return int(c&^Flips)/MaxTiles - 1 }

// ID returns an index into [Tileset.Tiles].
func (c Cell) ID() int { return int(c % MaxTiles) }
