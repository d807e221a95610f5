package gpu

import (
	"maps"
	"slices"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// counted is Vulkan's commands, with a count of the device's objects that they
// have made and not destroyed.
type counted struct {
	vk.Commands
	objects                        map[string]int
	sizes                          map[vk.DeviceMemory]uint64
	descriptorSets, commandBuffers pooled
}

func count(commands *vk.Commands) *counted {
	return &counted{Commands: *commands, objects: map[string]int{}, sizes: map[vk.DeviceMemory]uint64{}}
}

func (c *counted) made(kind string, n int, err error) error {
	if err == nil {
		c.objects[kind] += n
	}
	return err
}

func (c *counted) destroyed(kind string, handle uint64) {
	if handle != 0 {
		c.objects[kind]--
	}
}

// pooled counts objects that go with their pool. Pools are few and every frame
// takes sets from them, so this is not a map.
type pooled []poolCount

type poolCount struct {
	pool uint64
	n    int
}

func (p *pooled) in(pool uint64) *int {
	for i := range *p {
		if c := &(*p)[i]; c.pool == pool {
			return &c.n
		}
	}
	*p = append(*p, poolCount{pool: pool})
	return &(*p)[len(*p)-1].n
}

func (p *pooled) drop(pool uint64) {
	*p = slices.DeleteFunc(*p, func(c poolCount) bool { return c.pool == pool })
}

func (p *pooled) total() (n int) {
	for _, c := range *p {
		n += c.n
	}
	return n
}

// Objects returns the number of the device's objects by type, less the types of which there are none.
func (d *Device) Objects() map[string]int {
	objects := maps.Clone(d.VK.objects)
	objects["VkDescriptorSet"], objects["VkCommandBuffer"] = d.VK.descriptorSets.total(), d.VK.commandBuffers.total()
	maps.DeleteFunc(objects, func(_ string, n int) bool { return n == 0 })
	return objects
}

// MemoryBytes returns the memory that the driver has given, and the part of it that is not free for reuse.
func (d *Device) MemoryBytes() (allocated, used uint64) {
	for _, size := range d.VK.sizes {
		allocated += size
	}
	used = allocated
	for kind := range d.memory.pools {
		for _, p := range d.memory.pools[kind] {
			for _, b := range p.blocks {
				if _, alive := d.VK.sizes[b.memory]; alive { // Close leaves its blocks listed
					for _, s := range b.free {
						used -= s.Size
					}
				}
			}
		}
	}
	return allocated, used
}
