package gui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// ImGui draws a carriage return as nothing, so one after each "#" parts every pair.
var (
	labelEscaper = strings.NewReplacer("#", "#\r", "\n", " ", "\x00", "\uFFFD")
	lineEscaper  = strings.NewReplacer("\n", " ", "\x00", "\uFFFD")
)

// Label returns a user's text as the label of a widget, shown whole on one line.
// Equal labels are one widget to ImGui: push an id, or append "##" and one.
func Label(text string) string { return labelEscaper.Replace(text) }

// Text shows text as it is.
func Text(text string) { imgui.TextUnformatted(strings.ReplaceAll(text, "\x00", "\uFFFD")) }

// TextColored is [Text] in a colour.
func TextColored(color imgui.Vec4, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	Text(text)
	imgui.PopStyleColor()
}

// TextDim is [Text] for what matters less.
func TextDim(text string) { TextColored(Dim, text) }

// TextWrapped is [TextColored], wrapped at the window's edge.
func TextWrapped(color imgui.Vec4, text string) {
	imgui.PushTextWrapPos()
	TextColored(color, text)
	imgui.PopTextWrapPos()
}

// Tooltip shows text, if there is any, while the cursor rests on the last item.
func Tooltip(text string) {
	if text != "" && imgui.BeginItemTooltip() {
		imgui.PushTextWrapPosV(30 * fontSize)
		TextColored(Foreground, text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

// TextWidth returns the width of text, in points.
func TextWidth(text string) float32 { return imgui.CalcTextSizeV(text, false, -1).X }

// DrawText paints text on one line from a point of the screen, cut short with an
// ellipsis if it is wider than width. It adds no item, and returns the width that it took.
func DrawText(at imgui.Vec2, width float32, color imgui.Vec4, text string) float32 {
	text, width = fit(text, width)
	imgui.WindowDrawList().AddTextVec2(at, Packed(color), text)
	return width
}

// Fit returns text on one line, cut short with an ellipsis if it is wider than width.
func Fit(text string, width float32) string {
	text, _ = fit(text, width)
	return text
}

func fit(text string, width float32) (fitted string, taken float32) {
	const longest = 1024 // bytes: more than any panel is wide
	text = lineEscaper.Replace(text[:min(len(text), longest)])
	if taken = TextWidth(text); taken <= width {
		return text, taken
	}
	runes := []rune(text)
	fits, tooMany := 0, len(runes)
	for fits+1 < tooMany {
		if n := (fits + tooMany) / 2; TextWidth(string(runes[:n])+"…") <= width {
			fits = n
		} else {
			tooMany = n
		}
	}
	return string(runes[:fits]) + "…", width
}
