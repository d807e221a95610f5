package library

// Model is the handle of a model.
type Model uint64

// Material is the handle of a shader and the values of its parameters.
type Material uint64

// Texture is the handle of an image and the way it is sampled. It is the value
// to give a material's texture parameter.
type Texture uint64

// Sound is the handle of a recording.
type Sound uint64

// Font is the handle of a typeface. Zero stands for the Go font.
type Font uint64

// The models that every library has. They are matt white, centred on the
// origin, and never released.
const (
	Box      Model = iota + 1 // a 1 m cube
	Sphere                    // 1 m across
	Capsule                   // 1 m across and 2 m tall
	Cylinder                  // 1 m across and 1 m tall
	Plane                     // a 1 m square that faces up
)

// Handle is a [Model], [Material], [Texture], [Sound], [Font] or [Asset]. Nothing else can implement it.
type Handle interface{ id() id }

// HandleType is any one type of handle, as a type parameter.
type HandleType interface {
	~uint64
	Handle
}

func (h Model) id() id    { return id(h) }
func (h Material) id() id { return id(h) }
func (h Texture) id() id  { return id(h) }
func (h Sound) id() id    { return id(h) }
func (h Font) id() id     { return id(h) }

// id holds a slot in its low half and a generation in its high half. All kinds
// share the slots, so a handle converted to another kind misses too.
type id uint64

func (i id) slot() int { return int(uint32(i)) }

// next returns the id of the slot's next owner, or 0 if its generations have run out.
func (i id) next() id {
	if i>>32 == 1<<32-1 {
		return 0
	}
	return i + 1<<32
}
