package animation

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// attachments keeps the Transforms of attached entities on their nodes.
type attachments struct {
	scene *scene.Scene
	all   *ecs.Query1[scene.Attachment]
}

func newAttachments(s *scene.Scene) *attachments {
	return &attachments{s, ecs.NewQuery1(s.World(), ecs.Read[scene.Attachment]())}
}

func (a *attachments) placeAll(*script.Context) { a.place(true) }

// placeNew comes before physics can make a body in the wrong place.
func (a *attachments) placeNew(*script.Context) { a.place(false) }

func (a *attachments) place(again bool) {
	for e := range a.all.All() {
		model := a.scene.World().Parent(e)
		if err := a.scene.Tools().PlaceAttached(e, again); err != nil && !missing(a.scene, model) {
			a.scene.Warn(e, "its Attachment has nothing to follow in its parent: "+err.Error())
		}
	}
}

// missing reports whether an entity's model is a placeholder, of which loading has warned.
func missing(s *scene.Scene, e ecs.Entity) bool {
	m, ok := scene.Get[scene.Model](s, e)
	return ok && s.Assets().Missing(m.Asset)
}
