package ecs

import (
	"hash/crc32"
	"unsafe"
)

// A digest is a running 64-bit hash, made of two CRCs. The standard library's 64-bit
// hashes are seeded for each process or ten times slower: amd64 and arm64 both have
// instructions for these.
type digest struct {
	ieee, castagnoli uint32
}

func (d *digest) write(data []byte) {
	d.ieee = crc32.Update(d.ieee, crc32.IEEETable, data)
	d.castagnoli = crc32.Update(d.castagnoli, crc32.MakeTable(crc32.Castagnoli), data)
}

func (d *digest) sum() uint64 { return uint64(d.ieee)<<32 | uint64(d.castagnoli) }

func digestOf(data []byte) uint64 {
	var d digest
	d.write(data)
	return d.sum()
}

// nameDigest is never 0, which stands for the zero handle.
func nameDigest(name string) uint64 {
	return digestOf(unsafe.Slice(unsafe.StringData(name), len(name))) | 1
}
