module github.com/ingot3d/ingot/internal

go 1.26.0

require (
	github.com/stretchr/testify v1.12.1
	golang.org/x/text v0.45.0
)

require go.yaml.in/yaml/v3 v3.0.5 // indirect
