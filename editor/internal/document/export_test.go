package document

// Steps counts what can be undone.
func (d *Document) Steps() int { return len(d.done) }
