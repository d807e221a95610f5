package plugin

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Subsystem is a plugin's part of one scene. Any field may be nil.
//
// What it keeps from step to step must be in the scene's snapshots: in components, in resources, or in
// a value given to [ecs.Keep]. What it draws is derived from that, and follows a restore through trackers.
type Subsystem struct {
	Tasks []Task
	// Extract adds to each picture of the scene, in every mode. It must not change the scene.
	// A frame may have no picture, or several: a screenshot is one, and so is a second try on a new device.
	Extract func(*Frame)
	// Prepare follows every plugin's Extract. It is for a plugin that draws what others have listed.
	Prepare func(*Frame)
	// Warm returns the jobs that ready the GPU for the entities of a world: that of the scene while it loads in the
	// background, or that of a prefab. It must not change or keep the world. The jobs are spread over frames.
	Warm func(*ecs.World) []Job
	// Close is called once the scene has closed: at once, or when the frame has ended.
	Close func()
}

// Job uploads something and starts its pipelines, as [render.Renderer.Warm] does. It may run after its scene has closed.
type Job func(*render.Renderer, *gpu.Cache)

// Task is a function that runs in one phase, unless its scene is closed. It may do all that a script's
// handler may. Its context has no entity.
type Task struct {
	Phase Phase
	Modes Modes // 0 means Play
	Run   func(*script.Context)
}

// Phase is a part of a frame. They come in this order.
type Phase uint8

// The phases. Those from PreStep to PostStep are one fixed step, of which a frame has any number.
// Only they should change what a game's outcome depends on.
const (
	BeginFrame  Phase = iota // before menus take their input
	Input                    // scripts' OnInput
	PreStep                  // forces and timers
	FixedUpdate              // scripts' OnFixedUpdate
	Physics                  // bodies move
	Collisions               // scripts' collision handlers
	PostStep                 // what follows from the step
	Update                   // scripts' OnUpdate
	Pose                     // what a frame's updates have attached is placed
	LateUpdate               // scripts' OnLateUpdate
	EndFrame                 // before the picture, if there is one
)

// Modes is a set of the ways in which a scene can run.
type Modes uint8

// The modes.
const (
	Edit     Modes = 1 << iota // it stands still, in an editor or frozen, and has no fixed steps
	Simulate                   // an editor runs physics without the game
	Play                       // the game runs, shipped or in an editor

	Always = Edit | Simulate | Play
)

// Frame is a picture in the making. It is valid until Extract or Prepare returns.
type Frame struct {
	// Frame has the main cameras and the scene's lines, and whatever earlier plugins gave it. Append to Lines, Layers,
	// Lights, Post, Draws and Views. Scene belongs to [Models], and a later plugin may keep instances of its own in it.
	render.Frame
	Models []Model // append to it, as to Lines
	// Cameras are the scene's views, for reading. After Prepare they follow those in Views, each with Post and its share of Layers.
	Cameras scene.Views

	// Renderer, Assets and Scene are new ones after the device was lost. Keep the renderer with what it made,
	// and when this differs, make those again. Closing the old ones is harmless.
	Renderer *render.Renderer
	Assets   *gpu.Cache

	Mode          Modes
	Width, Height int     // in pixels
	Time          float64 // the scene's, in seconds
	Blend         float32 // how far through the last fixed step bodies are drawn, from 0 to 1

	// OutOfMemory says that the scene's last picture failed for that. Scene is then a new one, with no instances.
	OutOfMemory bool
}

// Model is a library's model, at rest, drawn in one picture without an entity. It cannot be picked.
// Those with the same asset and material share draw calls.
type Model struct {
	Asset    library.Model    // zero, or one that was released, draws nothing
	Material library.Material // for every part; zero, or one that was released, means the asset's own
	Matrix   math32.Matrix4   // to the world
	Look     render.Look
	NoShadow bool
	Mask     render.Mask
}
