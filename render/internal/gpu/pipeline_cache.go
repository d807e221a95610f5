package gpu

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// cacheStamp heads a saved pipeline cache. Drivers trust what they are given, so a cache
// that is damaged or from another driver is dropped here.
func (d *Device) cacheStamp(data []byte) []byte {
	p := &d.adapter.properties
	stamp := append([]byte("IngotPC1"), p.PipelineCacheUUID[:]...)
	for _, n := range []uint32{p.VendorID, p.DeviceID, p.DriverVersion, crc32.ChecksumIEEE(data)} {
		stamp = binary.LittleEndian.AppendUint32(stamp, n)
	}
	return stamp
}

func (d *Device) createPipelineCache(saved []byte) error {
	var info vk.PipelineCacheCreateInfo
	if n := len(d.cacheStamp(nil)); len(saved) > n && bytes.Equal(saved[:n], d.cacheStamp(saved[n:])) {
		info.InitialDataSize, info.PInitialData = uintptr(len(saved)-n), unsafe.Pointer(&bytes.Clone(saved[n:])[0])
	}
	return made(&d.cache, d.VK.CreatePipelineCache(d.Handle, &info, &d.cache))
}

// PipelineCache returns what Options.PipelineCache takes.
func (d *Device) PipelineCache() ([]byte, error) {
	var size uintptr
	if err := d.VK.GetPipelineCacheData(d.Handle, d.cache, &size, nil); err != nil || size == 0 {
		return nil, explain(err)
	}
	data := make([]byte, size)
	if err := d.VK.GetPipelineCacheData(d.Handle, d.cache, &size, unsafe.Pointer(&data[0])); err != nil {
		return nil, explain(err)
	}
	return append(d.cacheStamp(data[:size]), data[:size]...), nil
}
