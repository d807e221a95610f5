module github.com/ingot3d/ingot/tilemap

go 1.26.0

require (
	github.com/ingot3d/ingot/asset v0.1.0
	github.com/ingot3d/ingot/internal v0.1.0
	github.com/ingot3d/ingot/math32 v0.1.0
	github.com/klauspost/compress v1.21.0
	github.com/stretchr/testify v1.12.1
)

require (
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace (
	github.com/ingot3d/ingot/asset => ../asset
	github.com/ingot3d/ingot/internal => ../internal
	github.com/ingot3d/ingot/math32 => ../math32
)
