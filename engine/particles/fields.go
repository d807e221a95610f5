package particles

import (
	"math"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func fields() scene.Fields {
	inf := math.Inf(1)
	both := func(f scene.Field) scene.Fields { return scene.Fields{"Min": f, "Max": f} }
	at := scene.Field{Max: 1, Tooltip: "From 0 at birth to 1 at death"}
	keys := scene.Fields{"At": at, "Value": {Max: inf}}
	cells := scene.Field{Max: inf, Placeholder: 1}
	return scene.Fields{
		"Rate":     {Max: inf, Unit: "/s", Placeholder: defaultRate},
		"Bursts":   {Tooltip: "In each cycle", Fields: scene.Fields{"Time": {Max: inf, Unit: "s"}, "Count": {Max: inf}}},
		"Duration": {Min: shortestCycle, Max: inf, Unit: "s", Placeholder: defaultDuration, Tooltip: "Of a cycle"},
		"Once":     {Tooltip: "It emits for one cycle. While the scene is edited it repeats"},
		"Prewarm":  {Tooltip: "It starts as if it had been running for a lifetime"},
		"Stopped":  {Tooltip: "The living finish"},

		"Radius": {Max: inf, Unit: "m", Placeholder: defaultRadius, Tooltip: "Of a sphere, disc or ring"},
		"Box":    {Max: inf, Unit: "m", Placeholder: math32.Vec3(1, 1, 1), Tooltip: "The size of a box"},
		"Spread": {Max: math.Pi, Unit: scene.Radians, Tooltip: "How far a direction may stray from its shape's. Unset is 25° for a cone, and otherwise 0"},

		"Lifetime": {Placeholder: defaultLifetime, Fields: both(scene.Field{Max: inf, Unit: "s"})},
		"Speed":    {Placeholder: defaultSpeed, Fields: both(scene.Field{Unit: "m/s"})},
		"Size":     {Placeholder: defaultSize, Tooltip: "A billboard's width, or a model's scale", Fields: both(scene.Field{Max: inf})},
		"Angle":    {Fields: both(scene.Field{Unit: scene.Radians})},
		"Spin":     {Fields: both(scene.Field{Unit: scene.Radians + "/s"})},

		"Color":         {Placeholder: white},
		"Brightness":    {Max: inf, Placeholder: 1, Tooltip: "Multiplies the colour"},
		"ColorOverLife": {Tooltip: "Multiplies the colour. With no keys, a billboard fades in and out", Fields: scene.Fields{"At": at}},
		"SizeOverLife":  {Tooltip: "Multiplies the size", Fields: keys},
		"SpeedOverLife": {Tooltip: "Multiplies all motion", Fields: keys},

		"Gravity":        {Unit: "m/s²"},
		"Drag":           {Max: inf, Unit: "/s"},
		"Turbulence":     {Max: inf, Unit: "m/s", Tooltip: "The speed of the eddies that carry particles"},
		"TurbulenceSize": {Max: inf, Unit: "m", Placeholder: 1, Tooltip: "How far across the largest eddies are"},
		"Local":          {Tooltip: "The living move with the entity"},

		"Texture": {Tooltip: "With none, a particle is a soft dot"},
		"Sheet": {Tooltip: "Cuts the texture into cells", Fields: scene.Fields{
			"Columns": cells, "Rows": cells,
			"Count":  {Max: inf, ZeroLabel: "All"},
			"Rate":   {Max: inf, Unit: "fps", ZeroLabel: "Once a life"},
			"Random": {Tooltip: "It starts at any cell, and with no rate stays there"},
		}},
		"Noise":      {Max: 1, Tooltip: "How ragged a billboard's edge is"},
		"Softness":   {Max: inf, Unit: "m", Tooltip: "A billboard fades out within this distance of the surface behind it"},
		"Stretch":    {Max: inf, Unit: "s", Tooltip: "A particle is longer by the way that it goes in this time"},
		"Model":      {Tooltip: "Takes the place of billboards"},
		"NoShadow":   {Tooltip: "The model casts none"},
		"SortOffset": {Unit: "m", Tooltip: "It is sorted as if it were this much nearer"},
		"Mask":       {Placeholder: 1, Tooltip: "The groups that it is in, for a camera's mask"},
		"Layer":      {Tooltip: "The ID of a 2D layer to draw it in, in that layer's units"},
	}
}
