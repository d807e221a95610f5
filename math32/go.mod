module github.com/ingot3d/ingot/math32

go 1.26.0

require github.com/stretchr/testify v1.12.1 // indirect
