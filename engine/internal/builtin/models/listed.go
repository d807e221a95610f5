package models

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/suit"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/render"
)

// listed draws the models that plugins list in a frame, with the instances of the frame before.
type listed struct {
	gpu       *render.Scene
	instances []listedInstance
}

type listedInstance struct {
	instance render.Instance
	options  render.InstanceOptions
}

func (l *listed) draw(models []plugin.Model, gpu *render.Scene, c *cache, checker *suit.Checker) {
	if l.gpu != gpu { // the last ran out of memory, or lost its device
		l.gpu, l.instances = gpu, l.instances[:0]
	}
	used := 0
	for i := range models {
		m := &models[i]
		checker.Material(ecs.None, "the Material of a model in a plugin's Frame.Models", m.Material, render.SurfaceShader)
		override := c.surface(m.Material)
		for _, p := range c.parts(m.Asset) {
			instance := l.set(used, render.InstanceOptions{
				Mesh: p.mesh, Material: cmp.Or(override, c.Material(p.material)), Look: m.Look, NoShadow: m.NoShadow, Mask: m.Mask,
			})
			gpu.SetMatrix(instance, m.Matrix.Mul(p.matrix))
			used++
		}
	}
	for _, spare := range l.instances[used:] {
		gpu.Remove(spare.instance)
	}
	clear(l.instances[used:])
	l.instances = l.instances[:used]
}

// set makes instance i, or changes what differs in it.
func (l *listed) set(i int, o render.InstanceOptions) render.Instance {
	if i == len(l.instances) {
		l.instances = append(l.instances, listedInstance{l.gpu.Add(o), o})
	}
	slot := &l.instances[i]
	if slot.options != o {
		l.gpu.SetMesh(slot.instance, o.Mesh)
		l.gpu.SetMaterial(slot.instance, o.Material)
		l.gpu.SetLook(slot.instance, o.Look)
		l.gpu.SetNoShadow(slot.instance, o.NoShadow)
		l.gpu.SetMask(slot.instance, o.Mask)
		slot.options = o
	}
	return slot.instance
}
