package input

// CursorMode says what the mouse's cursor does over a window.
type CursorMode uint8

// The modes.
const (
	CursorNormal   CursorMode = iota
	CursorHidden              // unseen, for a game that draws its own
	CursorCaptured            // unseen and held still, while Motion is unbounded and, where the system allows, unaccelerated
)
