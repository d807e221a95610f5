package gui

import "github.com/AllenDang/cimgui-go/imgui"

const fontSize = 15 // points, from ascent to descent

// The theme's colours, in sRGB.
var (
	Foreground = rgb(0xdfe2e8)
	Dim        = rgb(0x8d94a1)
	Accent     = rgb(0xf0a03c)
	Good       = rgb(0x6fcf8a)
	Warning    = rgb(0xf2c94c)
	Error      = rgb(0xff7a72)
	Link       = rgb(0x7db4ff)
	Selection  = rgb(0x35496b)
	Backdrop   = rgb(0x15171b)
	Panel      = rgb(0x22252b)
)

func rgb(hex uint32) imgui.Vec4 {
	return imgui.Vec4{X: float32(hex>>16) / 255, Y: float32(hex>>8&0xff) / 255, Z: float32(hex&0xff) / 255, W: 1}
}

// Faded returns a colour with another opacity.
func Faded(color imgui.Vec4, alpha float32) imgui.Vec4 {
	color.W = alpha
	return color
}

// Packed returns a colour as a draw list takes it, faded if the item is disabled.
func Packed(color imgui.Vec4) uint32 { return imgui.ColorU32Vec4(color) }

func applyTheme(s *imgui.Style) {
	s.SetFontSizeBase(fontSize)
	s.SetWindowPadding(imgui.Vec2{X: 8, Y: 8})
	s.SetFramePadding(imgui.Vec2{X: 7, Y: 4})
	s.SetItemSpacing(imgui.Vec2{X: 8, Y: 5})
	s.SetItemInnerSpacing(imgui.Vec2{X: 4, Y: 4})
	s.SetCellPadding(imgui.Vec2{X: 4, Y: 2})
	s.SetIndentSpacing(14)
	s.SetScrollbarSize(12)
	s.SetWindowRounding(6)
	s.SetPopupRounding(5)
	s.SetChildRounding(4)
	s.SetFrameRounding(4)
	s.SetGrabRounding(3)
	s.SetTabRounding(4)
	s.SetTabBarOverlineSize(2)
	s.SetSeparatorTextBorderSize(1)
	s.SetSeparatorTextPadding(imgui.Vec2{Y: 3})
	s.SetDockingSeparatorSize(3)
	s.SetDockingNodeHasCloseButton(false)
	s.SetTabCloseButtonMinWidthSelected(0)
	s.SetWindowMenuButtonPosition(imgui.DirNone)
	s.SetDisabledAlpha(0.4)

	field, raised, hovered, line := rgb(0x17191e), rgb(0x343841), rgb(0x434955), rgb(0x383c45)
	colors := s.Colors()
	for _, role := range []struct {
		color imgui.Vec4
		uses  []imgui.Col
	}{
		{Foreground, []imgui.Col{imgui.ColText, imgui.ColInputTextCursor}},
		{Dim, []imgui.Col{imgui.ColTextDisabled, imgui.ColScrollbarGrabActive}},
		{Panel, []imgui.Col{imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected}},
		{rgb(0x2a2d35), []imgui.Col{imgui.ColPopupBg, imgui.ColTableHeaderBg}},
		{Backdrop, []imgui.Col{
			imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed, imgui.ColMenuBarBg,
			imgui.ColTab, imgui.ColTabDimmed, imgui.ColDockingEmptyBg,
		}},
		{field, []imgui.Col{imgui.ColFrameBg}},
		{rgb(0x2d313a), []imgui.Col{imgui.ColFrameBgHovered}},
		{raised, []imgui.Col{imgui.ColButton, imgui.ColHeader, imgui.ColFrameBgActive, imgui.ColTabHovered}},
		{hovered, []imgui.Col{imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColScrollbarGrab}},
		{rgb(0x59606e), []imgui.Col{imgui.ColScrollbarGrabHovered}},
		{Selection, []imgui.Col{imgui.ColButtonActive, imgui.ColHeaderActive}},
		{rgb(0x3d5c91), []imgui.Col{imgui.ColTextSelectedBg}},
		{line, []imgui.Col{imgui.ColBorder, imgui.ColSeparator, imgui.ColTableBorderStrong, imgui.ColTableBorderLight, imgui.ColTreeLines}},
		{Accent, []imgui.Col{
			imgui.ColCheckMark, imgui.ColSliderGrab, imgui.ColSliderGrabActive, imgui.ColSeparatorActive, imgui.ColResizeGripActive,
			imgui.ColTabSelectedOverline, imgui.ColPlotLines, imgui.ColPlotHistogram, imgui.ColDragDropTarget, imgui.ColNavCursor,
		}},
		{Faded(Accent, 0.5), []imgui.Col{imgui.ColSeparatorHovered, imgui.ColResizeGripHovered, imgui.ColDockingPreview}},
		{Link, []imgui.Col{imgui.ColTextLink}},
		{Faded(Foreground, 0.025), []imgui.Col{imgui.ColTableRowBgAlt}},
		{imgui.Vec4{W: 0.5}, []imgui.Col{imgui.ColModalWindowDimBg}},
		{imgui.Vec4{}, []imgui.Col{imgui.ColChildBg, imgui.ColScrollbarBg, imgui.ColResizeGrip, imgui.ColTabDimmedSelectedOverline}},
	} {
		for _, use := range role.uses {
			colors[use] = role.color
		}
	}
	s.SetColors(&colors)
}
