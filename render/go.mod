module github.com/ingot3d/ingot/render

go 1.26.0

require (
	github.com/ebitengine/purego v0.11.3
	github.com/go-text/typesetting v0.3.5
	github.com/ingot3d/ingot/asset v0.1.0
	github.com/ingot3d/ingot/internal v0.1.0
	github.com/ingot3d/ingot/material v0.1.0
	github.com/ingot3d/ingot/math32 v0.1.0
	github.com/ingot3d/ingot/shaderreflect v0.1.0
	github.com/stretchr/testify v1.12.1
	golang.org/x/image v0.49.0
	golang.org/x/text v0.45.0
)

require (
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace (
	github.com/ingot3d/ingot/asset => ../asset
	github.com/ingot3d/ingot/internal => ../internal
	github.com/ingot3d/ingot/material => ../material
	github.com/ingot3d/ingot/math32 => ../math32
	github.com/ingot3d/ingot/shaderreflect => ../shaderreflect
)
