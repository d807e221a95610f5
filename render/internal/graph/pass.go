package graph

import (
	"image"

	"github.com/ingot3d/ingot/render/internal/gpu"
)

// Step records a pass's commands. It places no barrier, and if the pass has attachments, drawing to them has begun.
type Step interface{ Record(*Graph) error }

// Pass is a step and what it uses.
type Pass struct {
	Color, Depth Attachment

	name                    string
	step                    Step
	images                  [14]imageUse
	memories                [4]memoryUse
	imageCount, memoryCount int
}

// Attachment is [gpu.Attachment] for a graph's images. Its contents are kept if a later pass uses them.
type Attachment struct {
	Image, Resolve Image
	Level, Layer   uint32
	Load           gpu.Load
	Clear          [4]float32
}

type imageUse struct {
	image    Image
	use      gpu.Use
	replaces bool // all that the image held
}

type memoryUse struct {
	memory Memory
	use    gpu.Use
	writes bool
}

// Add appends a pass, which is valid until the next. Its name is for timers and debuggers. With a nil step it only clears.
func (g *Graph) Add(name string, step Step) *Pass {
	g.passes = append(g.passes, Pass{name: name, step: step})
	return &g.passes[len(g.passes)-1]
}

// Sample declares images that the step's shaders read. Zero ones are passed over.
func (p *Pass) Sample(images ...Image) {
	for _, im := range images {
		p.use(im, gpu.Sampled, false)
	}
}

// Transfer declares images that the step copies between.
func (p *Pass) Transfer(from, to Image) {
	p.use(from, gpu.TransferRead, false)
	p.use(to, gpu.TransferWrite, false)
}

// Store declares a transient image that a compute step writes, and may read.
func (p *Pass) Store(im Image) { p.use(im, gpu.Compute, false) }

func (p *Pass) use(im Image, use gpu.Use, replaces bool) {
	if im != 0 {
		p.images[p.imageCount] = imageUse{im, use, replaces}
		p.imageCount++
	}
}

// Read declares memory that the step reads.
func (p *Pass) Read(m Memory, use gpu.Use) {
	p.memories[p.memoryCount] = memoryUse{m, use, false}
	p.memoryCount++
}

// Write declares memory that a compute step writes, and may read.
func (p *Pass) Write(m Memory) {
	p.memories[p.memoryCount] = memoryUse{m, gpu.Compute, true}
	p.memoryCount++
}

func (p *Pass) declareAttachments() {
	p.use(p.Color.Image, gpu.ColorTarget, p.Color.Load != gpu.Keep)
	p.use(p.Color.Resolve, gpu.ColorTarget, true)
	if p.Depth.Resolve == 0 {
		p.use(p.Depth.Image, gpu.DepthTarget, p.Depth.Load != gpu.Keep)
	} else {
		p.use(p.Depth.Image, gpu.DepthResolve, p.Depth.Load != gpu.Keep)
		p.use(p.Depth.Resolve, gpu.DepthResolve, true)
	}
}

type copyStep struct {
	from, to Image
	place    gpu.Patch
	convert  bool
}

// Copy adds a pass that puts the bits of one image at a place in another.
func (g *Graph) Copy(name string, from, to Image, at image.Point) {
	g.transfer(name, copyStep{from: from, to: to, place: gpu.Patch{X: at.X, Y: at.Y}})
}

// Convert is Copy for colours, between any formats.
func (g *Graph) Convert(name string, from, to Image, place gpu.Patch) {
	g.transfer(name, copyStep{from, to, place, true})
}

func (g *Graph) transfer(name string, s copyStep) {
	g.Add(name, Keep(g, s)).Transfer(s.from, s.to)
}

func (s *copyStep) Record(g *Graph) error {
	if from, to := g.Held(s.from), g.Held(s.to); s.convert {
		g.Device.ConvertPatch(from, to, s.place)
	} else {
		g.Device.CopyPatch(from, from.Whole(), to, s.place)
	}
	return nil
}
