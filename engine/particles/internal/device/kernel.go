package device

import (
	"errors"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

// kernel is a compute shader with two arguments.
type kernel struct {
	parameters
	compute   *render.Compute // nil until it is loaded
	arguments [2]material.Param[uint32]
}

// ready loads a kernel if need be, and gives it the buffers.
func (d *Device) ready(k *kernel, shader, first, second string) (err error) {
	if k.compute == nil {
		if k.parameters, err = newParameters(shader); err != nil {
			return err
		}
		var missing [2]error
		k.arguments[0], missing[0] = material.Find[uint32](k.values, first)
		k.arguments[1], missing[1] = material.Find[uint32](k.values, second)
		if err = errors.Join(missing[:]...); err != nil {
			return err
		}
		if k.compute, err = d.renderer.NewCompute(k.values, render.ComputeOptions{}); err != nil {
			return err
		}
	}
	return d.bind(&k.parameters)
}

func (k *kernel) dispatch(first, second, x, y int) error {
	k.arguments[0].Set(uint32(first))
	k.arguments[1].Set(uint32(second))
	return k.compute.Dispatch(x, y, 1)
}

func (k *kernel) close() {
	if k.compute != nil {
		k.compute.Close()
	}
}
