package gpu

import "github.com/ingot3d/ingot/render/internal/vk"

// Layout is a pipeline layout and its set layouts.
type Layout struct {
	Handle    vk.PipelineLayout
	BindPoint vk.PipelineBindPoint
	Sets      []SetLayout
	Pushed    uint32 // the stages that have a word of push constants
}

// NewLayout makes a layout from the bindings of each set.
func (d *Device) NewLayout(point vk.PipelineBindPoint, sets [][]vk.DescriptorSetLayoutBinding, pushed uint32) (*Layout, error) {
	l := &Layout{BindPoint: point, Pushed: pushed}
	var handles []vk.DescriptorSetLayout
	for _, bindings := range sets {
		s := SetLayout{bindings: bindings}
		for _, b := range bindings {
			s.count += b.DescriptorCount
		}
		info := vk.DescriptorSetLayoutCreateInfo{BindingCount: uint32(len(bindings)), PBindings: vk.First(bindings)}
		if err := d.VK.CreateDescriptorSetLayout(d.Handle, &info, &s.handle); err != nil {
			d.FreeLayout(l)
			return nil, explain(err)
		}
		l.Sets, handles = append(l.Sets, s), append(handles, s.handle)
	}
	info := vk.PipelineLayoutCreateInfo{
		SetLayoutCount: uint32(len(handles)), PSetLayouts: vk.First(handles),
		PushConstantRangeCount: vk.Bool(pushed != 0), PPushConstantRanges: &vk.PushConstantRange{StageFlags: pushed, Size: 4},
	}
	if err := d.VK.CreatePipelineLayout(d.Handle, &info, &l.Handle); err != nil {
		l.Handle = 0
		d.FreeLayout(l)
		return nil, explain(err)
	}
	return l, nil
}

// FreeLayout destroys a layout once the frames that may use it are done.
func (d *Device) FreeLayout(l *Layout) {
	d.Retire(func() {
		d.VK.DestroyPipelineLayout(d.Handle, l.Handle)
		for _, s := range l.Sets {
			d.VK.DestroyDescriptorSetLayout(d.Handle, s.handle)
		}
	})
}
