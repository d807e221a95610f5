// Package inspector is the panel that shows and edits the selection's components.
package inspector

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/document"
)

// Panel is the inspector of one document.
type Panel struct{ doc *document.Document }

// New returns the inspector of a document.
func New(doc *document.Document) *Panel { return &Panel{doc: doc} }

// Draw fills the current ImGui window.
func (p *Panel) Draw() { imgui.TextUnformatted(p.doc.Label(p.doc.Primary())) }
