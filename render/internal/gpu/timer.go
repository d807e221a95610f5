package gpu

import (
	"math"
	"time"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// maxMarks bounds a frame's timestamps. Sections past it count toward the last that had one.
const maxMarks = 64

// Section is a named part of a frame, and its time on the GPU.
type Section struct {
	Name string
	Time time.Duration
}

// timer holds what timing and naming need, so that a frame allocates nothing.
type timer struct {
	Sections []Section // of the last frame that finished

	debugUtils bool
	timing     bool
	section    string
	ticks      [maxMarks]uint64
	label      vk.DebugUtilsLabelEXT
	text       []byte
}

// StartTimer marks where GPUTime starts in this frame, and begins its first section.
// Nothing may be submitted before StopTimer.
func (d *Device) StartTimer(name string) {
	f := d.current
	f.sections, d.timing = f.sections[:0], true
	if d.adapter.timestampBits != 0 {
		d.VK.CmdResetQueryPool(d.Cmd, f.timestamps, 0, maxMarks)
	}
	d.beginSection(name)
}

// Mark ends one section and begins the next, unless that has the same name. Call it outside a pass.
func (d *Device) Mark(name string) {
	if d.timing && name != d.section {
		d.endLabel()
		d.beginSection(name)
	}
}

// StopTimer marks where GPUTime ends in this frame, if it has started.
func (d *Device) StopTimer() {
	if !d.timing {
		return
	}
	d.endLabel()
	if d.timing = false; d.adapter.timestampBits != 0 {
		d.stamp()
		d.current.timed = true
	}
}

func (d *Device) beginSection(name string) {
	d.section = name
	if f := d.current; d.adapter.timestampBits != 0 && len(f.sections) < maxMarks-1 {
		d.stamp()
		f.sections = append(f.sections, name)
	}
	if d.debugUtils {
		d.label = vk.DebugUtilsLabelEXT{PLabelName: d.terminated(name)}
		d.VK.CmdBeginDebugUtilsLabelEXT(d.Cmd, &d.label)
	}
}

func (d *Device) endLabel() {
	if d.debugUtils {
		d.VK.CmdEndDebugUtilsLabelEXT(d.Cmd)
	}
}

func (d *Device) stamp() {
	d.VK.CmdWriteTimestamp2(d.Cmd, Anything.Stages, d.current.timestamps, uint32(len(d.current.sections)))
}

func (d *Device) readTimer(f *frame) error {
	t := &d.ticks
	err := d.VK.GetQueryPoolResults(d.Handle, f.timestamps, 0, uint32(len(f.sections)+1), unsafe.Sizeof(*t), unsafe.Pointer(t),
		uint64(unsafe.Sizeof(t[0])), vk.QUERY_RESULT_64_BIT|vk.QUERY_RESULT_WAIT_BIT)
	d.GPUTime, d.Sections = 0, d.Sections[:0]
	for i, name := range f.sections {
		ticks := (t[i+1] - t[i]) & (math.MaxUint64 >> (64 - d.adapter.timestampBits))
		spent := time.Duration(float64(ticks) * float64(d.Limits.TimestampPeriod))
		d.GPUTime, d.Sections = d.GPUTime+spent, append(d.Sections, Section{name, spent})
	}
	return err
}

// setName gives an object the name that debuggers and the validation layer show.
func (d *Device) setName(kind vk.ObjectType, handle uint64, name string) {
	if d.debugUtils && name != "" {
		info := vk.DebugUtilsObjectNameInfoEXT{ObjectType: kind, ObjectHandle: handle, PObjectName: d.terminated(name)}
		_ = d.VK.SetDebugUtilsObjectNameEXT(d.Handle, &info) // nothing depends on a name
	}
}

// terminated returns a C string that lasts until the next call.
func (d *Device) terminated(s string) *byte {
	d.text = append(append(d.text[:0], s...), 0)
	return &d.text[0]
}
