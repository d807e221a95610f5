module github.com/ingot3d/ingot/tools

go 1.26.0

require (
	github.com/ingot3d/ingot/internal v0.1.0
	github.com/ingot3d/ingot/netplay v0.1.0
	github.com/mmcloughlin/avo v0.6.0
	github.com/stretchr/testify v1.12.1
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5
	golang.org/x/mod v0.44.0
)

require (
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)

replace github.com/ingot3d/ingot/internal => ../internal

replace github.com/ingot3d/ingot/netplay => ../netplay
