package animate

import (
	"io"
	"io/fs"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
)

// Name is the plugin's, for others to order themselves by.
const Name = "ingot.animate"

// Graph is the handle of a graph, from a .graph file or from [library.Add].
type Graph = library.Asset[anim.Graph]

// Load reads a .graph file, which then hot-reloads.
func Load(l *library.Library, path string) (Graph, error) {
	return library.Load[Graph](l, library.Source{Path: path})
}

// Plugin returns the feature, for an engine's Use. Graphs advance after scripts' OnFixedUpdate, just before bodies move.
func Plugin() plugin.Plugin {
	return plugin.Plugin{
		Name: Name, Before: []string{plugin.Animation, plugin.RigidBodies},
		Assets: []*library.Kind{library.NewKind("animation graph", library.KindOptions[anim.Graph]{Extensions: []string{".graph"}, Load: loadGraph})},
		Components: []plugin.Component{
			plugin.ComponentOf("ingot.AnimationPlayer", scene.TypeOptions[Player]{Fields: scene.Fields{
				"Clips": {Tooltip: "More models to take clips from, whose bones have the same names"},
			}}),
			plugin.ComponentOf("ingot.IK", scene.TypeOptions[IK]{}),
		},
		Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
			return plugin.Subsystem{Tasks: []plugin.Task{
				{Phase: plugin.Physics, Run: newPlayers(s).advance},
				{Phase: plugin.EndFrame, Modes: plugin.Always, Run: newSolver(s).review},
			}}, nil
		},
	}
}

func loadGraph(fsys fs.FS, name string) (*anim.Graph, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, anim.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	return anim.ParseGraph(data)
}
