module github.com/ingot3d/ingot/math32

go 1.26.0

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/stretchr/testify v1.12.1
)

require (
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/image v0.0.0-20190321063152-3fc05d484e9f // indirect
)
