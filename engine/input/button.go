package input

import (
	"strconv"
	"strings"
)

// Button is anything that is pressed and released: a key, or a button of the
// mouse or a gamepad. So is a trigger, and each direction of a stick, the wheel
// and the mouse; [State.Value] says how far those go. The zero Button is none,
// and is never held. Numbers never change and new buttons come last, so ask
// [Button.Device] what one is on, and do not compare them.
//
// A key is named for its place on a US keyboard, not for what it types, so
// KeyW, KeyA, KeyS and KeyD keep their shape under every layout.
type Button uint16

// The buttons.
const (
	MouseLeft Button = iota + 1
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward

	KeyA
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftAlt
	KeyRightAlt
	KeyLeftSuper
	KeyRightSuper
	KeyMenu
	KeyCapsLock
	KeyScrollLock
	KeyNumLock
	KeyPrintScreen
	KeyPause
	KeyApostrophe
	KeyComma
	KeyMinus
	KeyPeriod
	KeySlash
	KeySemicolon
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	KeyGraveAccent
	KeyInternational1
	KeyInternational2
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyF13
	KeyF14
	KeyF15
	KeyF16
	KeyF17
	KeyF18
	KeyF19
	KeyF20
	KeyF21
	KeyF22
	KeyF23
	KeyF24
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadDecimal
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadSubtract
	KeyNumpadAdd
	KeyNumpadEnter
	KeyNumpadEqual

	PadSouth // A on an Xbox pad, the cross on a PlayStation's
	PadEast
	PadWest
	PadNorth
	PadLeftShoulder
	PadRightShoulder
	PadBack
	PadStart
	PadGuide
	PadLeftStick // the stick clicked in
	PadRightStick
	PadLeft // the directional pad
	PadRight
	PadDown
	PadUp

	// These go down half way through their travel, and make Tilt events too.
	PadLeftTrigger
	PadRightTrigger
	PadLeftStickLeft
	PadLeftStickRight
	PadLeftStickDown
	PadLeftStickUp
	PadRightStickLeft
	PadRightStickRight
	PadRightStickDown
	PadRightStickUp

	// These are tapped in each frame and step in which the wheel or the mouse
	// goes that way. Their events are Scroll and Move.
	WheelLeft
	WheelRight
	WheelDown
	WheelUp
	MotionLeft
	MotionRight
	MotionDown
	MotionUp

	buttonCount // a new button goes just above, with a row in buttonNames
)

// String returns the name of the constant, such as "KeySpace".
func (b Button) String() string {
	if !b.valid() {
		return "Button(" + strconv.Itoa(int(b)) + ")"
	}
	return buttonNames[b]
}

// Device is a kind of thing that has buttons.
type Device uint8

// The devices.
const (
	Keyboard Device = iota + 1
	Mouse
	Gamepad
)

// Device returns what b is on, or zero if b is no button.
func (b Button) Device() Device {
	if b >= buttonCount {
		return 0
	}
	return buttonDevices[b]
}

// buttonDevices goes by names, since a button that is added lies in no device's range.
var buttonDevices = func() (devices [buttonCount]Device) {
	for b := Button(1); b < buttonCount; b++ {
		switch name := buttonNames[b]; {
		case strings.HasPrefix(name, "Key"):
			devices[b] = Keyboard
		case strings.HasPrefix(name, "Pad"):
			devices[b] = Gamepad
		default:
			devices[b] = Mouse
		}
	}
	return devices
}()

const analogCount = WheelLeft - PadLeftTrigger

func (b Button) valid() bool    { return b > 0 && b < buttonCount }
func (b Button) analog() bool   { return b >= PadLeftTrigger && b < WheelLeft }
func (b Button) relative() bool { return b >= WheelLeft && b <= MotionUp }

var buttonNames = [buttonCount]string{
	MouseLeft: "MouseLeft", MouseRight: "MouseRight", MouseMiddle: "MouseMiddle",
	MouseBack: "MouseBack", MouseForward: "MouseForward", KeyA: "KeyA",
	KeyB: "KeyB", KeyC: "KeyC", KeyD: "KeyD",
	KeyE: "KeyE", KeyF: "KeyF", KeyG: "KeyG",
	KeyH: "KeyH", KeyI: "KeyI", KeyJ: "KeyJ",
	KeyK: "KeyK", KeyL: "KeyL", KeyM: "KeyM",
	KeyN: "KeyN", KeyO: "KeyO", KeyP: "KeyP",
	KeyQ: "KeyQ", KeyR: "KeyR", KeyS: "KeyS",
	KeyT: "KeyT", KeyU: "KeyU", KeyV: "KeyV",
	KeyW: "KeyW", KeyX: "KeyX", KeyY: "KeyY",
	KeyZ: "KeyZ", Key0: "Key0", Key1: "Key1",
	Key2: "Key2", Key3: "Key3", Key4: "Key4",
	Key5: "Key5", Key6: "Key6", Key7: "Key7",
	Key8: "Key8", Key9: "Key9", KeySpace: "KeySpace",
	KeyEnter: "KeyEnter", KeyEscape: "KeyEscape", KeyTab: "KeyTab",
	KeyBackspace: "KeyBackspace", KeyInsert: "KeyInsert", KeyDelete: "KeyDelete",
	KeyLeft: "KeyLeft", KeyRight: "KeyRight", KeyUp: "KeyUp",
	KeyDown: "KeyDown", KeyPageUp: "KeyPageUp", KeyPageDown: "KeyPageDown",
	KeyHome: "KeyHome", KeyEnd: "KeyEnd", KeyLeftShift: "KeyLeftShift",
	KeyRightShift: "KeyRightShift", KeyLeftControl: "KeyLeftControl", KeyRightControl: "KeyRightControl",
	KeyLeftAlt: "KeyLeftAlt", KeyRightAlt: "KeyRightAlt", KeyLeftSuper: "KeyLeftSuper",
	KeyRightSuper: "KeyRightSuper", KeyMenu: "KeyMenu", KeyCapsLock: "KeyCapsLock",
	KeyScrollLock: "KeyScrollLock", KeyNumLock: "KeyNumLock", KeyPrintScreen: "KeyPrintScreen",
	KeyPause: "KeyPause", KeyApostrophe: "KeyApostrophe", KeyComma: "KeyComma",
	KeyMinus: "KeyMinus", KeyPeriod: "KeyPeriod", KeySlash: "KeySlash",
	KeySemicolon: "KeySemicolon", KeyEqual: "KeyEqual", KeyLeftBracket: "KeyLeftBracket",
	KeyRightBracket: "KeyRightBracket", KeyBackslash: "KeyBackslash", KeyGraveAccent: "KeyGraveAccent",
	KeyInternational1: "KeyInternational1", KeyInternational2: "KeyInternational2", KeyF1: "KeyF1",
	KeyF2: "KeyF2", KeyF3: "KeyF3", KeyF4: "KeyF4",
	KeyF5: "KeyF5", KeyF6: "KeyF6", KeyF7: "KeyF7",
	KeyF8: "KeyF8", KeyF9: "KeyF9", KeyF10: "KeyF10",
	KeyF11: "KeyF11", KeyF12: "KeyF12", KeyF13: "KeyF13",
	KeyF14: "KeyF14", KeyF15: "KeyF15", KeyF16: "KeyF16",
	KeyF17: "KeyF17", KeyF18: "KeyF18", KeyF19: "KeyF19",
	KeyF20: "KeyF20", KeyF21: "KeyF21", KeyF22: "KeyF22",
	KeyF23: "KeyF23", KeyF24: "KeyF24", KeyNumpad0: "KeyNumpad0",
	KeyNumpad1: "KeyNumpad1", KeyNumpad2: "KeyNumpad2", KeyNumpad3: "KeyNumpad3",
	KeyNumpad4: "KeyNumpad4", KeyNumpad5: "KeyNumpad5", KeyNumpad6: "KeyNumpad6",
	KeyNumpad7: "KeyNumpad7", KeyNumpad8: "KeyNumpad8", KeyNumpad9: "KeyNumpad9",
	KeyNumpadDecimal: "KeyNumpadDecimal", KeyNumpadDivide: "KeyNumpadDivide", KeyNumpadMultiply: "KeyNumpadMultiply",
	KeyNumpadSubtract: "KeyNumpadSubtract", KeyNumpadAdd: "KeyNumpadAdd", KeyNumpadEnter: "KeyNumpadEnter",
	KeyNumpadEqual: "KeyNumpadEqual",

	PadSouth: "PadSouth", PadEast: "PadEast", PadWest: "PadWest",
	PadNorth: "PadNorth", PadLeftShoulder: "PadLeftShoulder", PadRightShoulder: "PadRightShoulder",
	PadBack: "PadBack", PadStart: "PadStart", PadGuide: "PadGuide",
	PadLeftStick: "PadLeftStick", PadRightStick: "PadRightStick", PadLeft: "PadLeft",
	PadRight: "PadRight", PadDown: "PadDown", PadUp: "PadUp",
	PadLeftTrigger: "PadLeftTrigger", PadRightTrigger: "PadRightTrigger", PadLeftStickLeft: "PadLeftStickLeft",
	PadLeftStickRight: "PadLeftStickRight", PadLeftStickDown: "PadLeftStickDown", PadLeftStickUp: "PadLeftStickUp",
	PadRightStickLeft: "PadRightStickLeft", PadRightStickRight: "PadRightStickRight", PadRightStickDown: "PadRightStickDown",
	PadRightStickUp: "PadRightStickUp", WheelLeft: "WheelLeft", WheelRight: "WheelRight",
	WheelDown: "WheelDown", WheelUp: "WheelUp", MotionLeft: "MotionLeft",
	MotionRight: "MotionRight", MotionDown: "MotionDown", MotionUp: "MotionUp",
}
