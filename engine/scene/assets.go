package scene

import "github.com/ingot3d/ingot/engine/library"

// Own hands the scene one load or add of an asset, which it releases when it
// closes. It already owns what its file and prefabs name.
func (s *Scene) Own(h library.Handle) {
	if s.closed {
		s.assets.Release(h)
	} else {
		s.owned = append(s.owned, h)
	}
}

func (s *Scene) releaseAssets() {
	for _, h := range s.owned {
		s.assets.Release(h)
	}
	s.owned = nil
	s.files.Released()
}
