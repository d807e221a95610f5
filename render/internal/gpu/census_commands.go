package gpu

import "github.com/ingot3d/ingot/render/internal/vk"

// These hide the commands of the same names, so that no caller can go uncounted.

func (c *counted) CreateBuffer(d vk.Device, info *vk.BufferCreateInfo, h *vk.Buffer) error {
	return c.made("VkBuffer", 1, c.Commands.CreateBuffer(d, info, h))
}

func (c *counted) DestroyBuffer(d vk.Device, h vk.Buffer) {
	c.Commands.DestroyBuffer(d, h)
	c.destroyed("VkBuffer", uint64(h))
}

func (c *counted) CreateCommandPool(d vk.Device, info *vk.CommandPoolCreateInfo, h *vk.CommandPool) error {
	return c.made("VkCommandPool", 1, c.Commands.CreateCommandPool(d, info, h))
}

func (c *counted) DestroyCommandPool(d vk.Device, h vk.CommandPool) {
	c.Commands.DestroyCommandPool(d, h)
	c.destroyed("VkCommandPool", uint64(h))
	c.commandBuffers.drop(uint64(h))
}

func (c *counted) CreateDescriptorPool(d vk.Device, info *vk.DescriptorPoolCreateInfo, h *vk.DescriptorPool) error {
	return c.made("VkDescriptorPool", 1, c.Commands.CreateDescriptorPool(d, info, h))
}

func (c *counted) DestroyDescriptorPool(d vk.Device, h vk.DescriptorPool) {
	c.Commands.DestroyDescriptorPool(d, h)
	c.destroyed("VkDescriptorPool", uint64(h))
	c.descriptorSets.drop(uint64(h))
}

func (c *counted) CreateDescriptorSetLayout(d vk.Device, info *vk.DescriptorSetLayoutCreateInfo, h *vk.DescriptorSetLayout) error {
	return c.made("VkDescriptorSetLayout", 1, c.Commands.CreateDescriptorSetLayout(d, info, h))
}

func (c *counted) DestroyDescriptorSetLayout(d vk.Device, h vk.DescriptorSetLayout) {
	c.Commands.DestroyDescriptorSetLayout(d, h)
	c.destroyed("VkDescriptorSetLayout", uint64(h))
}

func (c *counted) CreateFence(d vk.Device, info *vk.FenceCreateInfo, h *vk.Fence) error {
	return c.made("VkFence", 1, c.Commands.CreateFence(d, info, h))
}

func (c *counted) DestroyFence(d vk.Device, h vk.Fence) {
	c.Commands.DestroyFence(d, h)
	c.destroyed("VkFence", uint64(h))
}

func (c *counted) CreateImage(d vk.Device, info *vk.ImageCreateInfo, h *vk.Image) error {
	return c.made("VkImage", 1, c.Commands.CreateImage(d, info, h))
}

func (c *counted) DestroyImage(d vk.Device, h vk.Image) {
	c.Commands.DestroyImage(d, h)
	c.destroyed("VkImage", uint64(h))
}

func (c *counted) CreateImageView(d vk.Device, info *vk.ImageViewCreateInfo, h *vk.ImageView) error {
	return c.made("VkImageView", 1, c.Commands.CreateImageView(d, info, h))
}

func (c *counted) DestroyImageView(d vk.Device, h vk.ImageView) {
	c.Commands.DestroyImageView(d, h)
	c.destroyed("VkImageView", uint64(h))
}

func (c *counted) CreatePipelineCache(d vk.Device, info *vk.PipelineCacheCreateInfo, h *vk.PipelineCache) error {
	return c.made("VkPipelineCache", 1, c.Commands.CreatePipelineCache(d, info, h))
}

func (c *counted) DestroyPipelineCache(d vk.Device, h vk.PipelineCache) {
	c.Commands.DestroyPipelineCache(d, h)
	c.destroyed("VkPipelineCache", uint64(h))
}

func (c *counted) CreatePipelineLayout(d vk.Device, info *vk.PipelineLayoutCreateInfo, h *vk.PipelineLayout) error {
	return c.made("VkPipelineLayout", 1, c.Commands.CreatePipelineLayout(d, info, h))
}

func (c *counted) DestroyPipelineLayout(d vk.Device, h vk.PipelineLayout) {
	c.Commands.DestroyPipelineLayout(d, h)
	c.destroyed("VkPipelineLayout", uint64(h))
}

func (c *counted) CreateQueryPool(d vk.Device, info *vk.QueryPoolCreateInfo, h *vk.QueryPool) error {
	return c.made("VkQueryPool", 1, c.Commands.CreateQueryPool(d, info, h))
}

func (c *counted) DestroyQueryPool(d vk.Device, h vk.QueryPool) {
	c.Commands.DestroyQueryPool(d, h)
	c.destroyed("VkQueryPool", uint64(h))
}

func (c *counted) CreateSampler(d vk.Device, info *vk.SamplerCreateInfo, h *vk.Sampler) error {
	return c.made("VkSampler", 1, c.Commands.CreateSampler(d, info, h))
}

func (c *counted) DestroySampler(d vk.Device, h vk.Sampler) {
	c.Commands.DestroySampler(d, h)
	c.destroyed("VkSampler", uint64(h))
}

func (c *counted) CreateSemaphore(d vk.Device, info *vk.SemaphoreCreateInfo, h *vk.Semaphore) error {
	return c.made("VkSemaphore", 1, c.Commands.CreateSemaphore(d, info, h))
}

func (c *counted) DestroySemaphore(d vk.Device, h vk.Semaphore) {
	c.Commands.DestroySemaphore(d, h)
	c.destroyed("VkSemaphore", uint64(h))
}

func (c *counted) CreateSwapchainKHR(d vk.Device, info *vk.SwapchainCreateInfoKHR, h *vk.SwapchainKHR) error {
	return c.made("VkSwapchainKHR", 1, c.Commands.CreateSwapchainKHR(d, info, h))
}

func (c *counted) DestroySwapchainKHR(d vk.Device, h vk.SwapchainKHR) {
	c.Commands.DestroySwapchainKHR(d, h)
	c.destroyed("VkSwapchainKHR", uint64(h))
}

func (c *counted) DestroyPipeline(d vk.Device, h vk.Pipeline) {
	c.Commands.DestroyPipeline(d, h)
	c.destroyed("VkPipeline", uint64(h))
}

func (c *counted) AllocateMemory(d vk.Device, info *vk.MemoryAllocateInfo, h *vk.DeviceMemory) error {
	err := c.made("VkDeviceMemory", 1, c.Commands.AllocateMemory(d, info, h))
	if err == nil {
		c.sizes[*h] = info.AllocationSize
	}
	return err
}

func (c *counted) FreeMemory(d vk.Device, h vk.DeviceMemory) {
	c.Commands.FreeMemory(d, h)
	c.destroyed("VkDeviceMemory", uint64(h))
	delete(c.sizes, h)
}

func (c *counted) AllocateCommandBuffers(d vk.Device, info *vk.CommandBufferAllocateInfo, h *vk.CommandBuffer) error {
	err := c.Commands.AllocateCommandBuffers(d, info, h)
	if err == nil {
		*c.commandBuffers.in(uint64(info.CommandPool)) += int(info.CommandBufferCount)
	}
	return err
}

func (c *counted) AllocateDescriptorSets(d vk.Device, info *vk.DescriptorSetAllocateInfo, h *vk.DescriptorSet) error {
	err := c.Commands.AllocateDescriptorSets(d, info, h)
	if err == nil {
		*c.descriptorSets.in(uint64(info.DescriptorPool)) += int(info.DescriptorSetCount)
	}
	return err
}

func (c *counted) FreeDescriptorSets(d vk.Device, pool vk.DescriptorPool, n uint32, h *vk.DescriptorSet) error {
	*c.descriptorSets.in(uint64(pool)) -= int(n)
	return c.Commands.FreeDescriptorSets(d, pool, n, h)
}

func (c *counted) ResetDescriptorPool(d vk.Device, pool vk.DescriptorPool, flags uint32) error {
	*c.descriptorSets.in(uint64(pool)) = 0
	return c.Commands.ResetDescriptorPool(d, pool, flags)
}
