package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/internal/textfile"
)

const maxNesting = 512

var supportedExtensions = []string{
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	"KHR_lights_punctual",
	"KHR_materials_clearcoat",
	"KHR_materials_emissive_strength",
	"KHR_materials_ior",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen",
	"KHR_materials_specular",
	"KHR_materials_transmission",
	"KHR_materials_unlit",
	"KHR_materials_volume",
	"KHR_mesh_quantization",
	"KHR_meshopt_compression",
	"KHR_texture_transform",
	"MSFT_lod",
}

// parse reads a document and checks that its version and extensions are ours.
func parse(text []byte, budget *source.Budget) (*Document, error) {
	text = bytes.TrimRight(textfile.Decode(text), "\x00") // some exporters pad a GLB's JSON so
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, errors.New("not a glTF or GLB file: it starts with neither { nor a GLB header; export the model as glTF 2.0")
	}
	cost, err := weigh(text)
	if err == nil {
		err = budget.Spend(cost)
	}
	if err != nil {
		return nil, err
	}
	doc := &Document{}
	if err := json.Unmarshal(text, doc); err != nil {
		// Another version has another schema, and saying so is more use.
		var header Header
		if json.Unmarshal(text, &header) == nil && header.check() != nil {
			return nil, header.check()
		}
		return nil, explain(err, text)
	}
	return doc, doc.check()
}

func (h *Header) check() error {
	version, needs := h.Asset.Version, h.Asset.MinVersion
	switch {
	case version == "":
		return errors.New("the JSON has no asset.version, so it is not glTF; export the model as glTF 2.0")
	case !strings.HasPrefix(version+".", "2.") && needs != "2.0":
		return fmt.Errorf("glTF version %.20q is not supported; export the model as glTF 2.0", version)
	case needs != "" && needs != "2.0" && !strings.HasPrefix(needs, "1.") && !strings.HasPrefix(needs, "0."):
		return fmt.Errorf("needs a reader for glTF %.20q; export the model as glTF 2.0", needs)
	}
	var lacking []string
	for _, name := range h.ExtensionsRequired {
		if !slices.Contains(supportedExtensions, name) && len(lacking) < 16 {
			lacking = append(lacking, fmt.Sprintf("%.80q", name))
		}
	}
	if len(lacking) > 0 {
		return fmt.Errorf("requires unsupported extensions: %s; %s", strings.Join(lacking, ", "), wayOut(h.ExtensionsRequired))
	}
	return nil
}

// wayOut gives the command that undoes a compression. Each of glTF-Transform's also undoes Draco.
func wayOut(required []string) string {
	switch {
	case slices.Contains(required, "KHR_texture_basisu"):
		return "convert the file with: npx @gltf-transform/cli ktxdecompress IN.glb OUT.glb"
	case slices.Contains(required, "KHR_draco_mesh_compression"):
		return "convert the file with: npx @gltf-transform/cli copy IN.glb OUT.glb"
	}
	return "export the model without them"
}

// Ignored lists the extensions that the file uses and this package does not read.
func (d *Document) Ignored() []string {
	return slices.DeleteFunc(slices.Clone(d.ExtensionsUsed), func(name string) bool { return slices.Contains(supportedExtensions, name) })
}

// weigh checks the nesting of JSON and estimates the memory that its values will
// take, which for a list of empty objects is hundreds of times their text.
func weigh(text []byte) (int64, error) {
	const (
		listDepth    = 2 // inside "nodes", "materials" and the like
		elementBytes = 512
		valueBytes   = 64
	)
	cost, depth, inString := int64(len(text)), 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString:
			if c == '\\' {
				i++
			}
		case c == '{' || c == '[':
			if depth++; depth > maxNesting {
				return 0, fmt.Errorf("%s: JSON is nested more than %d deep", position(text, i), maxNesting)
			}
		case c == '}' || c == ']':
			depth--
			cost += valueBytes
		case c == ',' && depth == listDepth:
			cost += elementBytes
		case c == ',':
			cost += valueBytes
		}
	}
	return cost, nil
}

func position(text []byte, offset int) string {
	before := text[:min(max(offset, 0), len(text))]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n'))
}

// explain words a JSON error in terms of the file and not of Go's types.
func explain(err error, text []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: broken JSON: %w", position(text, int(syntax.Offset)-1), err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	want := map[reflect.Kind]string{
		reflect.Int64: "a whole number", reflect.Float32: "a 32-bit number", reflect.Float64: "a number", reflect.String: "a string",
		reflect.Bool: "true or false", reflect.Slice: "an array", reflect.Struct: "an object", reflect.Map: "an object",
	}[wrong.Type.Kind()]
	return fmt.Errorf("%s must be %s, not %.60s", propertyPath(wrong.Field), want, wrong.Value)
}

// propertyPath respells a dotted path of Go fields as the file has it.
func propertyPath(fields string) string {
	respell := strings.NewReplacer("Header.", "", "Location.", "", "PBR", "pbr", "URI", "uri",
		"YFov", "yfov", "ZNear", "znear", "ZFar", "zfar", "XMag", "xmag", "YMag", "ymag")
	parts := strings.Split(respell.Replace(fields), ".")
	for i, part := range parts {
		if part != "" && !strings.HasPrefix(part, "KHR_") && !strings.HasPrefix(part, "EXT_") {
			parts[i] = strings.ToLower(part[:1]) + part[1:]
		}
	}
	return strings.Join(parts, ".")
}
