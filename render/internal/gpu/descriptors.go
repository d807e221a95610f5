package gpu

import (
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// Resource is what one descriptor points to: a range of a buffer, or a view and a sampler.
type Resource struct {
	Buffer       vk.Buffer
	Offset, Size uint64
	View         vk.ImageView
	Sampler      vk.Sampler
	Storage      bool // the view is of a storage image, which never leaves the general layout
}

// SetLayout is a descriptor set layout and the bindings that it was made from.
type SetLayout struct {
	handle   vk.DescriptorSetLayout
	bindings []vk.DescriptorSetLayoutBinding
	count    uint32 // descriptors in all
}

// Set is a descriptor set that lasts until it is freed.
type Set struct {
	Handle vk.DescriptorSet
	pool   *setPool
	count  uint32
}

// setPools is a growing list of descriptor pools. Each has room for its size in descriptors
// of every type, and they are counted here, as some drivers never report a full pool.
type setPools struct {
	pools    []*setPool
	freeable bool
}

type setPool struct {
	handle     vk.DescriptorPool
	size, used uint32
}

func (p *setPools) allocate(d *Device, layout *SetLayout) (Set, error) {
	a := &d.args
	for i := 0; ; i++ {
		fresh := i == len(p.pools)
		if fresh {
			if err := p.add(d, max(layout.count, 256<<min(i, 6))); err != nil {
				return Set{}, err
			}
		}
		pool := p.pools[i]
		if pool.used+layout.count > pool.size {
			continue
		}
		a.allocateSet = vk.DescriptorSetAllocateInfo{DescriptorPool: pool.handle, DescriptorSetCount: 1, PSetLayouts: &layout.handle}
		err := d.VK.AllocateDescriptorSets(d.Handle, &a.allocateSet, &a.set)
		if err == nil {
			pool.used += layout.count
			return Set{a.set, pool, layout.count}, nil
		}
		if fresh { // an older pool may only be fragmented
			d.VK.DestroyDescriptorPool(d.Handle, pool.handle)
			p.pools = p.pools[:i]
			return Set{}, explain(err)
		}
	}
}

func (p *setPools) add(d *Device, size uint32) error {
	var sizes []vk.DescriptorPoolSize
	for _, kind := range []vk.DescriptorType{
		vk.DESCRIPTOR_TYPE_UNIFORM_BUFFER, vk.DESCRIPTOR_TYPE_STORAGE_BUFFER,
		vk.DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, vk.DESCRIPTOR_TYPE_SAMPLED_IMAGE, vk.DESCRIPTOR_TYPE_SAMPLER, vk.DESCRIPTOR_TYPE_STORAGE_IMAGE,
	} {
		sizes = append(sizes, vk.DescriptorPoolSize{Type: kind, DescriptorCount: size})
	}
	info := vk.DescriptorPoolCreateInfo{MaxSets: size, PoolSizeCount: uint32(len(sizes)), PPoolSizes: &sizes[0]}
	if p.freeable {
		info.Flags = vk.DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT
	}
	pool := &setPool{size: size}
	if err := d.VK.CreateDescriptorPool(d.Handle, &info, &pool.handle); err != nil {
		return explain(err)
	}
	p.pools = append(p.pools, pool)
	return nil
}

func (p *setPools) reset(d *Device) error {
	for _, pool := range p.pools {
		pool.used = 0
		if err := d.VK.ResetDescriptorPool(d.Handle, pool.handle, 0); err != nil {
			return err
		}
	}
	return nil
}

func (p *setPools) destroy(d *Device) {
	for _, pool := range p.pools {
		d.VK.DestroyDescriptorPool(d.Handle, pool.handle)
	}
}

// NewSet returns a set that points to resources, given in the order of the layout's descriptors.
func (d *Device) NewSet(layout *SetLayout, resources []Resource) (Set, error) {
	return d.fill(&d.sets, layout, resources)
}

// FrameSet is NewSet for a set that lasts for the current frame.
func (d *Device) FrameSet(layout *SetLayout, resources []Resource) (vk.DescriptorSet, error) {
	set, err := d.fill(&d.current.sets, layout, resources)
	return set.Handle, err
}

// FreeSet frees a set, which may be zero, once the frames that may use it are done.
func (d *Device) FreeSet(s Set) {
	if s.Handle != 0 {
		d.Retire(func() {
			d.args.set = s.Handle
			_ = d.VK.FreeDescriptorSets(d.Handle, s.pool.handle, 1, &d.args.set) // it has no failure codes
			s.pool.used -= s.count
		})
	}
}

func (d *Device) fill(pools *setPools, layout *SetLayout, resources []Resource) (Set, error) {
	if layout.count == 0 {
		return Set{}, nil
	}
	set, err := pools.allocate(d, layout)
	if err != nil {
		return Set{}, err
	}
	a := &d.args
	a.buffers, a.images, a.writes = a.buffers[:0], a.images[:0], slices.Grow(a.writes[:0], len(layout.bindings))
	for _, r := range resources {
		a.buffers = append(a.buffers, vk.DescriptorBufferInfo{Buffer: r.Buffer, Offset: r.Offset, Range: r.Size})
		layout := Sampled.Layout
		if r.Storage {
			layout = Anything.Layout
		}
		a.images = append(a.images, vk.DescriptorImageInfo{Sampler: r.Sampler, ImageView: r.View, ImageLayout: layout})
	}
	next := uint32(0)
	for _, b := range layout.bindings {
		// Vulkan reads whichever of the two arrays suits the type.
		a.writes = append(a.writes, vk.WriteDescriptorSet{
			DstSet: set.Handle, DstBinding: b.Binding, DescriptorCount: b.DescriptorCount, DescriptorType: b.DescriptorType,
			PBufferInfo: &a.buffers[next], PImageInfo: &a.images[next],
		})
		next += b.DescriptorCount
	}
	d.VK.UpdateDescriptorSets(d.Handle, uint32(len(a.writes)), &a.writes[0], 0, nil)
	return set, nil
}

// BindSet binds a set, unless it is zero.
func (d *Device) BindSet(layout *Layout, index int, set vk.DescriptorSet) {
	if set != 0 {
		d.args.set = set
		d.VK.CmdBindDescriptorSets(d.Cmd, layout.BindPoint, layout.Handle, uint32(index), 1, &d.args.set, 0, nil)
	}
}

// Push sets the one word of push constants that a layout has.
func (d *Device) Push(layout *Layout, word uint32) {
	d.args.pushed = word
	d.VK.CmdPushConstants(d.Cmd, layout.Handle, layout.Pushed, 0, 4, unsafe.Pointer(&d.args.pushed))
}
