package tiled

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
)

// These are the records of both formats. A field with one tag is that format's alone.

type mapRecord struct {
	XMLName         xml.Name         `json:"-"`
	Type            string           `xml:"-"                    json:"type"`
	Orientation     string           `xml:"orientation,attr"     json:"orientation"`
	RenderOrder     string           `xml:"renderorder,attr"     json:"renderorder"`
	Width           int              `xml:"width,attr"           json:"width"`
	Height          int              `xml:"height,attr"          json:"height"`
	TileWidth       int              `xml:"tilewidth,attr"       json:"tilewidth"`
	TileHeight      int              `xml:"tileheight,attr"      json:"tileheight"`
	HexSideLength   int              `xml:"hexsidelength,attr"   json:"hexsidelength"`
	StaggerAxis     string           `xml:"staggeraxis,attr"     json:"staggeraxis"`
	StaggerIndex    string           `xml:"staggerindex,attr"    json:"staggerindex"`
	ParallaxOriginX float32          `xml:"parallaxoriginx,attr" json:"parallaxoriginx"`
	ParallaxOriginY float32          `xml:"parallaxoriginy,attr" json:"parallaxoriginy"`
	BackgroundColor string           `xml:"backgroundcolor,attr" json:"backgroundcolor"`
	Infinite        bool             `xml:"infinite,attr"        json:"infinite"`
	Properties      []propertyRecord `xml:"properties>property"  json:"properties"`
	Tilesets        []tilesetRecord  `xml:"tileset"              json:"tilesets"`
	EditorSettings  struct{}         `xml:"editorsettings"       json:"-"`
	Layers          []layerRecord    `xml:",any"                 json:"layers"`
}

type layerRecord struct {
	XMLName    xml.Name         `json:"-"`
	Type       string           `xml:"-"                   json:"type"`
	Name       string           `xml:"name,attr"           json:"name"`
	Class      string           `xml:"class,attr"          json:"class"`
	X          int              `xml:"x,attr"              json:"x"`
	Y          int              `xml:"y,attr"              json:"y"`
	Width      int              `xml:"width,attr"          json:"width"`
	Height     int              `xml:"height,attr"         json:"height"`
	Opacity    *float32         `xml:"opacity,attr"        json:"opacity"`
	Visible    *bool            `xml:"visible,attr"        json:"visible"`
	TintColor  string           `xml:"tintcolor,attr"      json:"tintcolor"`
	OffsetX    float32          `xml:"offsetx,attr"        json:"offsetx"`
	OffsetY    float32          `xml:"offsety,attr"        json:"offsety"`
	ParallaxX  *float32         `xml:"parallaxx,attr"      json:"parallaxx"`
	ParallaxY  *float32         `xml:"parallaxy,attr"      json:"parallaxy"`
	Mode       string           `xml:"mode,attr"           json:"mode"`
	DrawOrder  string           `xml:"draworder,attr"      json:"draworder"`
	RepeatX    bool             `xml:"repeatx,attr"        json:"repeatx"`
	RepeatY    bool             `xml:"repeaty,attr"        json:"repeaty"`
	Properties []propertyRecord `xml:"properties>property" json:"properties"`
	Objects    []objectRecord   `xml:"object"              json:"objects"`
	Layers     []layerRecord    `xml:",any"                json:"layers"`
	pictured

	XMLData     dataRecord      `xml:"data" json:"-"`
	Data        json.RawMessage `xml:"-"    json:"data"`
	Chunks      []dataRecord    `xml:"-"    json:"chunks"`
	Compression string          `xml:"-"    json:"compression"`
}

// dataRecord is a layer's cells, or a chunk's.
type dataRecord struct {
	X           int             `xml:"x,attr"           json:"x"`
	Y           int             `xml:"y,attr"           json:"y"`
	Width       int             `xml:"width,attr"       json:"width"`
	Height      int             `xml:"height,attr"      json:"height"`
	Encoding    string          `xml:"encoding,attr"    json:"-"`
	Compression string          `xml:"compression,attr" json:"-"`
	Text        []byte          `xml:",chardata"        json:"-"`
	Chunks      []dataRecord    `xml:"chunk"            json:"-"`
	Data        json.RawMessage `xml:"-"                json:"data"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// pictured is a record's image.
type pictured struct {
	XMLImage struct {
		Source string `xml:"source,attr"`
		Trans  string `xml:"trans,attr"`
		Format string `xml:"format,attr"`
	} `xml:"image" json:"-"`
	Image            string `xml:"-" json:"image"`
	TransparentColor string `xml:"-" json:"transparentcolor"`
}

type tilesetRecord struct {
	XMLName         xml.Name         `json:"-"`
	FirstGID        uint32           `xml:"firstgid,attr"        json:"firstgid"`
	Source          string           `xml:"source,attr"          json:"source"`
	Name            string           `xml:"name,attr"            json:"name"`
	TileWidth       int              `xml:"tilewidth,attr"       json:"tilewidth"`
	TileHeight      int              `xml:"tileheight,attr"      json:"tileheight"`
	Spacing         int              `xml:"spacing,attr"         json:"spacing"`
	Margin          int              `xml:"margin,attr"          json:"margin"`
	ObjectAlignment string           `xml:"objectalignment,attr" json:"objectalignment"`
	TileRenderSize  string           `xml:"tilerendersize,attr"  json:"tilerendersize"`
	FillMode        string           `xml:"fillmode,attr"        json:"fillmode"`
	TileOffset      pointRecord      `xml:"tileoffset"           json:"tileoffset"`
	Properties      []propertyRecord `xml:"properties>property"  json:"properties"`
	Tiles           []tileRecord     `xml:"tile"                 json:"tiles"`
	Grid            struct {
		Orientation string  `xml:"orientation,attr" json:"orientation"`
		Width       float32 `xml:"width,attr"       json:"width"`
		Height      float32 `xml:"height,attr"      json:"height"`
	} `xml:"grid" json:"grid"`
	pictured
}

type tileRecord struct {
	ID          int              `xml:"id,attr"             json:"id"`
	Type        string           `xml:"type,attr"           json:"type"`
	Class       string           `xml:"class,attr"          json:"class"`
	X           float32          `xml:"x,attr"              json:"x"`
	Y           float32          `xml:"y,attr"              json:"y"`
	Width       float32          `xml:"width,attr"          json:"width"`
	Height      float32          `xml:"height,attr"         json:"height"`
	Properties  []propertyRecord `xml:"properties>property" json:"properties"`
	ObjectGroup struct {
		Objects []objectRecord `xml:"object" json:"objects"`
	} `xml:"objectgroup" json:"objectgroup"`
	Animation []struct {
		TileID   int   `xml:"tileid,attr"   json:"tileid"`
		Duration int32 `xml:"duration,attr" json:"duration"`
	} `xml:"animation>frame" json:"animation"`
	pictured
}

// objectRecord has pointers where a template fills in what is absent.
type objectRecord struct {
	ID         int              `xml:"id,attr"             json:"id"`
	Name       string           `xml:"name,attr"           json:"name"`
	Type       string           `xml:"type,attr"           json:"type"`
	Class      string           `xml:"class,attr"          json:"class"`
	Template   string           `xml:"template,attr"       json:"template"`
	X          float32          `xml:"x,attr"              json:"x"`
	Y          float32          `xml:"y,attr"              json:"y"`
	Width      *float32         `xml:"width,attr"          json:"width"`
	Height     *float32         `xml:"height,attr"         json:"height"`
	Rotation   *float32         `xml:"rotation,attr"       json:"rotation"`
	Opacity    *float32         `xml:"opacity,attr"        json:"opacity"`
	Visible    *bool            `xml:"visible,attr"        json:"visible"`
	GID        uint32           `xml:"gid,attr"            json:"gid"`
	Ellipse    present          `xml:"ellipse"             json:"ellipse"`
	Capsule    present          `xml:"capsule"             json:"capsule"`
	Point      present          `xml:"point"               json:"point"`
	Polygon    pointList        `xml:"polygon"             json:"polygon"`
	Polyline   pointList        `xml:"polyline"            json:"polyline"`
	Properties []propertyRecord `xml:"properties>property" json:"properties"`
	Text       *struct {
		Text string `xml:",chardata" json:"text"`
	} `xml:"text" json:"text"`
}

type templateRecord struct {
	Tileset tilesetRecord `xml:"tileset" json:"tileset"`
	Object  *objectRecord `xml:"object"  json:"object"`
}

type propertyRecord struct {
	Name         string           `xml:"name,attr"           json:"name"`
	Type         string           `xml:"type,attr"           json:"type"`
	PropertyType string           `xml:"propertytype,attr"   json:"propertytype"`
	Attribute    *string          `xml:"value,attr"          json:"-"`
	Text         string           `xml:",chardata"           json:"-"`
	Members      []propertyRecord `xml:"properties>property" json:"-"`
	Items        []propertyRecord `xml:"item"                json:"-"`
	Value        json.RawMessage  `xml:"-"                   json:"value"`
}

type pointRecord struct {
	X float32 `xml:"x,attr" json:"x"`
	Y float32 `xml:"y,attr" json:"y"`
}

// present is an empty element, or a JSON bool.
type present bool

func (p *present) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*p = true
	return d.Skip()
}

type pointList []pointRecord

func (l *pointList) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	for _, a := range start.Attr {
		if a.Name.Local != "points" {
			continue
		}
		for pair := range strings.FieldsSeq(a.Value) {
			first, second, _ := strings.Cut(pair, ",")
			x, errX := strconv.ParseFloat(first, 32)
			y, errY := strconv.ParseFloat(second, 32)
			if errX != nil || errY != nil {
				return fmt.Errorf("%.40q is no point", pair)
			}
			*l = append(*l, pointRecord{float32(x), float32(y)})
		}
	}
	return d.Skip()
}

func or[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}
