package gpu

// ReadBuffers waits for all that has been recorded, and calls use with the
// index and the contents of each range. The contents last only for the call.
func (d *Device) ReadBuffers(ranges []Resource, use func(i int, data []byte)) error {
	size := 0
	for _, r := range ranges {
		size += int(r.Size)
	}
	b := Buffer{Location: Readback}
	if err := d.Allocate(&b, max(size, 1)); err != nil {
		return err
	}
	defer d.Free(&b)
	d.Barrier(Anything, TransferRead)
	offset := 0
	for _, r := range ranges {
		d.Copy(&b, offset, r)
		offset += int(r.Size)
	}
	d.Barrier(TransferWrite, HostRead)
	if err := d.Finish(); err != nil {
		return err
	}
	if err := d.Invalidate(&b); err != nil {
		return err
	}
	rest := b.Bytes
	for i, r := range ranges {
		use(i, rest[:r.Size])
		rest = rest[r.Size:]
	}
	return nil
}
