package ldtk

import "encoding/json"

// These are the records of LDtk's JSON that a game needs.

type projectRecord struct {
	worldRecord
	JSONVersion string        `json:"jsonVersion"`
	Worlds      []worldRecord `json:"worlds"`
	Defs        struct {
		Layers   []layerDefinition `json:"layers"`
		Tilesets []tilesetRecord   `json:"tilesets"`
	} `json:"defs"`
}

type worldRecord struct {
	Identifier  string        `json:"identifier"`
	WorldLayout string        `json:"worldLayout"`
	Levels      []levelRecord `json:"levels"`
}

type layerDefinition struct {
	UID             int     `json:"uid"`
	Identifier      string  `json:"identifier"`
	ParallaxFactorX float32 `json:"parallaxFactorX"`
	ParallaxFactorY float32 `json:"parallaxFactorY"`
	ParallaxScaling bool    `json:"parallaxScaling"`
	TilePivotX      float32 `json:"tilePivotX"`
	TilePivotY      float32 `json:"tilePivotY"`
	IntGridValues   []struct {
		Value      int    `json:"value"`
		Identifier string `json:"identifier"`
		Color      string `json:"color"`
		GroupUID   int    `json:"groupUid"`
	} `json:"intGridValues"`
	IntGridValuesGroups []struct {
		UID        int    `json:"uid"`
		Identifier string `json:"identifier"`
	} `json:"intGridValuesGroups"`
}

type tilesetRecord struct {
	UID          int    `json:"uid"`
	Identifier   string `json:"identifier"`
	RelPath      string `json:"relPath"`
	TileGridSize int    `json:"tileGridSize"`
	Spacing      int    `json:"spacing"`
	Padding      int    `json:"padding"`
	Columns      int    `json:"__cWid"`
	Rows         int    `json:"__cHei"`
	EnumTags     []struct {
		EnumValueID string `json:"enumValueId"`
		TileIDs     []int  `json:"tileIds"`
	} `json:"enumTags"`
	CustomData []struct {
		TileID int    `json:"tileId"`
		Data   string `json:"data"`
	} `json:"customData"`
}

type levelRecord struct {
	Identifier      string  `json:"identifier"`
	WorldX          float32 `json:"worldX"`
	WorldY          float32 `json:"worldY"`
	WorldDepth      int     `json:"worldDepth"`
	Width           float32 `json:"pxWid"`
	Height          float32 `json:"pxHei"`
	Color           string  `json:"__bgColor"`
	BgRelPath       string  `json:"bgRelPath"`
	BgMode          string  `json:"bgPos"`
	BgPivotX        float32 `json:"bgPivotX"`
	BgPivotY        float32 `json:"bgPivotY"`
	ExternalRelPath string  `json:"externalRelPath"`
	BgPos           struct {
		TopLeft  [2]float32 `json:"topLeftPx"`
		Scale    [2]float32 `json:"scale"`
		CropRect [4]float32 `json:"cropRect"`
	} `json:"__bgPos"`
	Fields []fieldRecord `json:"fieldInstances"`
	Layers []layerRecord `json:"layerInstances"`
}

type layerRecord struct {
	Identifier     string         `json:"__identifier"`
	Type           string         `json:"__type"`
	Columns        int            `json:"__cWid"`
	Rows           int            `json:"__cHei"`
	GridSize       float32        `json:"__gridSize"`
	Opacity        *float32       `json:"__opacity"`
	OffsetX        float32        `json:"__pxTotalOffsetX"`
	OffsetY        float32        `json:"__pxTotalOffsetY"`
	Tileset        *int           `json:"__tilesetDefUid"`
	Definition     int            `json:"layerDefUid"`
	Visible        *bool          `json:"visible"`
	IntGrid        []int32        `json:"intGridCsv"`
	AutoLayerTiles []tileRecord   `json:"autoLayerTiles"`
	GridTiles      []tileRecord   `json:"gridTiles"`
	Entities       []entityRecord `json:"entityInstances"`
}

type tileRecord struct {
	At      [2]float32 `json:"px"`
	Source  [2]int     `json:"src"`
	Flips   uint8      `json:"f"`
	Opacity *float32   `json:"a"`
}

type rectRecord struct {
	Tileset int `json:"tilesetUid"`
	X       int `json:"x"`
	Y       int `json:"y"`
	Width   int `json:"w"`
	Height  int `json:"h"`
}

type entityRecord struct {
	Identifier string        `json:"__identifier"`
	IID        string        `json:"iid"`
	Pivot      [2]float32    `json:"__pivot"`
	At         [2]float32    `json:"px"`
	Width      float32       `json:"width"`
	Height     float32       `json:"height"`
	Tile       *rectRecord   `json:"__tile"`
	Fields     []fieldRecord `json:"fieldInstances"`
}

type fieldRecord struct {
	Identifier string          `json:"__identifier"`
	Type       string          `json:"__type"`
	Value      json.RawMessage `json:"__value"`
}
