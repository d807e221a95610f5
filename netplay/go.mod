module github.com/ingot3d/ingot/netplay

go 1.26.0

require (
	github.com/ingot3d/ingot/internal v0.1.0
	github.com/quic-go/quic-go v0.66.0
	github.com/stretchr/testify v1.12.1
)

require (
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/crypto v0.54.0 // indirect
	golang.org/x/net v0.56.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/ingot3d/ingot/internal => ../internal
