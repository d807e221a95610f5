package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/asset"
)

type imageSummary struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Format string `json:"format"`
}

func summarizeImage(img *asset.Image) imageSummary {
	formats := map[asset.PixelFormat]string{asset.RGBA8: "RGBA8", asset.RGBA32F: "RGBA32F"}
	return imageSummary{img.Name, img.Width, img.Height, formats[img.Format]}
}

func (s imageSummary) String() string {
	return fmt.Sprintf("%q: %d x %d, %s\n", s.Name, s.Width, s.Height, s.Format)
}

type clipSummary struct {
	Name     string  `json:"name"`
	Seconds  float32 `json:"seconds"`
	Channels int     `json:"channels"`
}

// lodSummary is a mesh that has levels of detail.
type lodSummary struct {
	Mesh      string         `json:"mesh"`
	Triangles int            `json:"triangles"`
	Levels    []levelSummary `json:"levels"`
}

type levelSummary struct {
	Triangles int     `json:"triangles"`
	Error     float32 `json:"error"`
}

func summarizeLODs(m *asset.Model) []lodSummary {
	all := []lodSummary{}
	for _, mesh := range m.Meshes {
		s := lodSummary{Mesh: mesh.Name, Triangles: mesh.TriangleCount()}
		for _, level := range mesh.LODs {
			s.Levels = append(s.Levels, levelSummary{len(level.Indices) / 3, level.Error})
		}
		if len(s.Levels) > 0 {
			all = append(all, s)
		}
	}
	return all
}

func (s lodSummary) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%q: %d triangles", s.Mesh, s.Triangles)
	for _, level := range s.Levels {
		fmt.Fprintf(&text, ", %d within %.2g", level.Triangles, level.Error)
	}
	return text.String()
}

// modelSummary's triangles and box are those of the default scene as stored. With
// no triangles, the box is all zero.
type modelSummary struct {
	Name       string         `json:"name"`
	Triangles  int            `json:"triangles"`
	Min        [3]float32     `json:"min"`
	Max        [3]float32     `json:"max"`
	Nodes      int            `json:"nodes"`
	SceneNodes int            `json:"scene_nodes"`
	Scenes     int            `json:"scenes"`
	Primitives int            `json:"primitives"`
	Materials  int            `json:"materials"`
	Skins      int            `json:"skins"`
	Animations int            `json:"animations"`
	Cameras    int            `json:"cameras"`
	Lights     int            `json:"lights"`
	Clips      []clipSummary  `json:"clips"`
	Images     []imageSummary `json:"images"`
	LODs       []lodSummary   `json:"lods"`
	Warnings   []string       `json:"warnings"`
}

func summarizeModel(name string, m *asset.Model) (modelSummary, error) {
	s := modelSummary{
		Name: name, Triangles: m.TriangleCount(), Nodes: len(m.Nodes), Scenes: len(m.Scenes), Primitives: len(m.Meshes),
		Materials: len(m.Materials), Skins: len(m.Skins), Animations: len(m.Animations), Cameras: len(m.Cameras), Lights: len(m.Lights),
		Clips: []clipSummary{}, Images: []imageSummary{}, LODs: summarizeLODs(m), Warnings: append([]string{}, m.Warnings...),
	}
	if s.Triangles > 0 {
		box := undeformed(m).Bounds()
		if !box.Min.IsFinite() || !box.Max.IsFinite() {
			return s, fmt.Errorf("%s: its nodes put vertices beyond the range of 32-bit numbers; check their scales", name)
		}
		s.Min, s.Max = [3]float32{box.Min.X, box.Min.Y, box.Min.Z}, [3]float32{box.Max.X, box.Max.Y, box.Max.Z}
	}
	for range m.Walk() {
		s.SceneNodes++
	}
	for _, a := range m.Animations {
		s.Clips = append(s.Clips, clipSummary{a.Name, a.Duration, len(a.Channels)})
	}
	for _, img := range m.Images {
		s.Images = append(s.Images, summarizeImage(img))
	}
	return s, nil
}

// undeformed returns m without its skins and morph weights, so that each mesh is placed by its node alone.
func undeformed(m *asset.Model) *asset.Model {
	plain := *m
	plain.Nodes = slices.Clone(m.Nodes)
	for i := range plain.Nodes {
		plain.Nodes[i].Skin, plain.Nodes[i].Weights = nil, nil
	}
	return &plain
}

func (s modelSummary) String() string {
	var text strings.Builder
	row := func(title, value string) { fmt.Fprintf(&text, "  %-11s %s\n", title, value) }
	text.WriteString(s.Name + "\n")
	row("triangles", fmt.Sprint(s.Triangles))
	if s.Triangles > 0 {
		row("bounds", fmt.Sprintf("%.6g to %.6g", s.Min, s.Max))
	}
	row("nodes", fmt.Sprintf("%d (%d in the default scene)", s.Nodes, s.SceneNodes))
	for _, c := range []struct {
		title string
		count int
	}{
		{"scenes", s.Scenes}, {"primitives", s.Primitives}, {"materials", s.Materials},
		{"skins", s.Skins}, {"cameras", s.Cameras}, {"lights", s.Lights},
	} {
		if c.count > 0 {
			row(c.title, fmt.Sprint(c.count))
		}
	}
	for _, c := range s.Clips {
		row("animation", fmt.Sprintf("%q: %.4g s, channels: %d", c.Name, c.Seconds, c.Channels))
	}
	for _, img := range s.Images {
		row("image", strings.TrimSpace(img.String()))
	}
	for _, lods := range s.LODs {
		row("levels", lods.String())
	}
	for _, warning := range s.Warnings {
		row("warning", warning)
	}
	return text.String()
}
