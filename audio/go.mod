module github.com/ingot3d/ingot/audio

go 1.26.0

require (
	github.com/ebitengine/oto/v3 v3.4.0
	github.com/ingot3d/ingot/internal v0.1.0
	github.com/ingot3d/ingot/math32 v0.1.0
	github.com/jfreymuth/vorbis v1.0.2
	github.com/mewkiz/flac v1.0.14
	github.com/stretchr/testify v1.12.1
)

require (
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/icza/bitio v1.1.0 // indirect
	github.com/mewkiz/pkg v0.0.0-20250417130911-3f050ff8c56d // indirect
	github.com/mewpkg/term v0.0.0-20241026122259-37a80af23985 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace (
	github.com/ingot3d/ingot/internal => ../internal
	github.com/ingot3d/ingot/math32 => ../math32
)
