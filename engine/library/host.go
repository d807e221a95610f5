package library

// Host is the part of a library that is for the engine that owns it. A game needs none of it.
type Host struct{ library *Library }

// Host returns checkpoints, reloading and placeholders. It costs nothing.
func (l *Library) Host() Host { return Host{l} }
