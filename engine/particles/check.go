package particles

import (
	"fmt"
	"math"

	"github.com/ingot3d/ingot/engine/particles/internal/device"
	"github.com/ingot3d/ingot/math32"
)

const (
	huge            = 1e9 // so that no product of two or three overflows
	longestLifetime = 3600
	shortestCycle   = 0.01
	mostKeys        = 64
	mostBursts      = 1024
	mostCells       = 4096 // along a side
)

// checker keeps the first mistake that it is shown. Its text has no value in it, so that it is logged once.
type checker struct{ mistake string }

func (c *checker) that(ok bool, mistake string) {
	if !ok && c.mistake == "" {
		c.mistake = mistake
	}
}

func (c *checker) within(field string, least, most float32, values ...float32) {
	for _, x := range values {
		if !(x >= least && x <= most) && c.mistake == "" {
			c.mistake = fmt.Sprintf("%s must be from %g to %g", field, least, most)
		}
	}
}

func (c *checker) color(field string, color math32.Color4) {
	c.within(field, 0, huge, color.R, color.G, color.B, color.A)
}

func (c *checker) curve(field string, keys []Key) {
	for _, k := range keys {
		if c.mistake == "" && !(k.At >= 0 && k.At <= 1 && k.Value >= 0 && k.Value <= huge) {
			c.mistake = field + " needs keys with an At from 0 to 1, and a Value of 0 or more"
		}
	}
}

// check returns the first field that cannot be used and why, or "".
func (e *Emitter) check() string {
	var c checker
	e.checkEmission(&c)
	e.checkMotion(&c)
	e.checkLook(&c)
	return c.mistake
}

func (e *Emitter) checkEmission(c *checker) {
	c.within("Rate", 0, huge, e.Rate.Or(0))
	c.within("Duration", shortestCycle, huge, e.duration())
	c.within("Lifetime", 0, longestLifetime, e.Lifetime.Min, e.Lifetime.Max)
	c.within("number of Bursts", 0, mostBursts, float32(len(e.Bursts)))
	for _, b := range e.Bursts {
		c.that(b.Time >= 0 && b.Time < e.duration(), "Bursts need a Time of 0 or more, and below the Duration")
		c.within("Count in Bursts", 0, device.MaxParticles, float32(b.Count))
	}
	c.that(e.mostAlive() <= device.MaxParticles, "Rate, Bursts and Lifetime would have more than 8,000,000 particles alive")
}

func (e *Emitter) checkMotion(c *checker) {
	speed := e.Speed.Or(Range{})
	c.that(e.Shape <= Ring, "Shape is none of the package's constants")
	c.within("Radius", 0, huge, e.Radius)
	c.within("Box", 0, huge, e.Box.X, e.Box.Y, e.Box.Z)
	c.within("Spread", 0, math.Pi, e.Spread.Or(0))
	c.within("Speed", -huge, huge, speed.Min, speed.Max)
	c.within("Angle", -huge, huge, e.Angle.Min, e.Angle.Max)
	c.within("Spin", -huge, huge, e.Spin.Min, e.Spin.Max)
	c.within("Gravity", -huge, huge, e.Gravity.X, e.Gravity.Y, e.Gravity.Z)
	c.within("Drag", 0, huge, e.Drag)
	c.within("Turbulence", 0, huge, e.Turbulence)
	c.within("TurbulenceSize", 0, huge, e.TurbulenceSize)
	c.within("number of keys in SpeedOverLife", 0, mostKeys, float32(len(e.SpeedOverLife)))
	c.curve("SpeedOverLife", e.SpeedOverLife)
}

func (e *Emitter) checkLook(c *checker) {
	c.within("Size", 0, huge, e.Size.Min, e.Size.Max)
	c.within("number of keys in SizeOverLife", 0, mostKeys, float32(len(e.SizeOverLife)))
	c.curve("SizeOverLife", e.SizeOverLife)
	c.color("Color", e.Color.Or(white))
	c.within("Brightness", 0, huge, e.Brightness)
	c.within("number of keys in ColorOverLife", 0, mostKeys, float32(len(e.ColorOverLife)))
	for _, k := range e.ColorOverLife {
		c.within("At in ColorOverLife", 0, 1, k.At)
		c.color("Color in ColorOverLife", k.Color)
	}
	c.that(e.Shading <= Additive, "Shading is none of the package's constants")
	c.within("Sheet.Columns", 0, mostCells, float32(e.Sheet.Columns))
	c.within("Sheet.Rows", 0, mostCells, float32(e.Sheet.Rows))
	c.that(e.Sheet.Count >= 0 && e.Sheet.Count <= max(e.Sheet.Columns, 1)*max(e.Sheet.Rows, 1), "Sheet.Count must be from 0 to its Columns times its Rows")
	c.within("Sheet.Rate", 0, 1e6, e.Sheet.Rate)
	c.within("Noise", 0, 1, e.Noise)
	c.within("Softness", 0, huge, e.Softness)
	c.within("Stretch", 0, huge, e.Stretch)
	c.within("SortOffset", -huge, huge, e.SortOffset)
	c.that(e.Model == 0 || !e.inLayer(), "Model cannot be drawn in a 2D Layer")
}

// unused returns why a field that is set has no effect, or "".
func (e *Emitter) unused() string {
	var c checker
	c.that(e.Softness == 0 || !e.inLayer(), "Softness does nothing in a 2D Layer")
	c.that(e.Mask == 0 || !e.inLayer(), "Mask does nothing in a 2D Layer")
	c.that(e.Model == 0 || e.Texture == 0 && e.Noise == 0 && e.Softness == 0, "Texture, Noise and Softness do nothing with a Model")
	c.that(e.Sheet == Sheet{} || e.Texture != 0, "Sheet does nothing without a Texture")
	c.that(e.Radius == 0 || e.Shape == Sphere || e.Shape == Disc || e.Shape == Ring, "Radius does nothing unless its Shape is Sphere, Disc or Ring")
	c.that(e.Box == math32.Vector3{} || e.Shape == Box, "Box does nothing unless its Shape is Box")
	return c.mistake
}
