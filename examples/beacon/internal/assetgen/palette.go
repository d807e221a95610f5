package main

const (
	grass  = 0x9ccb5a
	turf   = 0x5f9a4a
	needle = 0x2f7d5b
	sand   = 0xe3b98a
	rock   = 0xc08e78
	shale  = 0x94707a
	wet    = 0x534a63
	stone  = 0xb0a8ad
	wood   = 0xc9925a
	timber = 0x80533a
	rope   = 0xead7a8
	iron   = 0x39405a
	white  = 0xfff6e8
	red    = 0xe04a3c
	yellow = 0xffc22e
	skin   = 0xf5bb94
	flame  = 0xffc41a
)
