// Package ui gives a game its menus and its HUD, worked by mouse, keyboard or gamepad.
//
//	root.Push(ui.NewPanel(
//		ui.NewButton("Play", play),
//		ui.NewButton("Options", showOptions),
//		ui.NewButton("Quit", quit),
//	), ui.ScreenOptions{})
//
// A [Root] holds a stack of screens, and each screen a tree of widgets, which
// stays until it is changed. Sizes are in units, which are pixels at a display
// scale of 1. Rectangles come back in pixels, as the cursor does.
//
// A game makes a widget of its own by embedding [Node]: see [Widget].
//
// Callbacks run inside [Root.Update], for what the player does and not for a
// setter's change. They may be nil, and may change any widget or screen.
// Nothing here is safe for concurrent use.
package ui
