package mp3

// blockShape says how a granule's lines are shared among windows in time.
type blockShape int

const (
	longBlock   blockShape = iota // one window
	shortBlocks                   // three
	mixedBlocks                   // one for the lowest lines, and three for the rest
)

// band is a run of lines with one scale factor. A short band is three of them, one for each window.
type band struct {
	from, to int
	window   int // 0 to 2, or whole
}

const (
	whole    = 3
	maxBands = 13 * 3
)

// bandEdges are the first lines of the bands, in a long block and in one short window.
type bandEdges struct {
	long  [23]int
	short [14]int
}

func edgesAt(rate int) bandEdges {
	switch rate {
	case 48000:
		return bandEdges{
			[...]int{0, 4, 8, 12, 16, 20, 24, 30, 36, 42, 50, 60, 72, 88, 106, 128, 156, 190, 230, 276, 330, 384, 576},
			[...]int{0, 4, 8, 12, 16, 22, 28, 38, 50, 64, 80, 100, 126, 192},
		}
	case 44100:
		return bandEdges{
			[...]int{0, 4, 8, 12, 16, 20, 24, 30, 36, 44, 52, 62, 74, 90, 110, 134, 162, 196, 238, 288, 342, 418, 576},
			[...]int{0, 4, 8, 12, 16, 22, 30, 40, 52, 66, 84, 106, 136, 192},
		}
	case 32000:
		return bandEdges{
			[...]int{0, 4, 8, 12, 16, 20, 24, 30, 36, 44, 54, 66, 82, 102, 126, 156, 194, 240, 296, 364, 448, 550, 576},
			[...]int{0, 4, 8, 12, 16, 22, 30, 42, 58, 78, 104, 138, 180, 192},
		}
	case 24000:
		return bandEdges{
			[...]int{0, 6, 12, 18, 24, 30, 36, 44, 54, 66, 80, 96, 114, 136, 162, 194, 232, 278, 332, 394, 464, 540, 576},
			[...]int{0, 4, 8, 12, 18, 26, 36, 48, 62, 80, 104, 136, 180, 192},
		}
	case 22050:
		return bandEdges{
			[...]int{0, 6, 12, 18, 24, 30, 36, 44, 54, 66, 80, 96, 116, 140, 168, 200, 238, 284, 336, 396, 464, 522, 576},
			[...]int{0, 4, 8, 12, 18, 24, 32, 42, 56, 74, 100, 132, 174, 192},
		}
	case 8000:
		return bandEdges{
			[...]int{0, 12, 24, 36, 48, 60, 72, 88, 108, 132, 160, 192, 232, 280, 336, 400, 476, 566, 568, 570, 572, 574, 576},
			[...]int{0, 8, 16, 24, 36, 52, 72, 96, 124, 160, 162, 164, 166, 192},
		}
	}
	return bandEdges{ // 16000, 12000 and 11025 Hz
		[...]int{0, 6, 12, 18, 24, 30, 36, 44, 54, 66, 80, 96, 116, 140, 168, 200, 238, 284, 336, 396, 464, 522, 576},
		[...]int{0, 4, 8, 12, 18, 26, 36, 48, 62, 80, 104, 134, 174, 192},
	}
}

// appendBands appends a granule's bands, in the order in which they are coded.
func (e *bandEdges) appendBands(bands []band, shape blockShape) []band {
	firstShort := [...]int{longBlock: 13, shortBlocks: 0, mixedBlocks: 3}[shape]
	for i := 0; e.long[i] < 3*e.short[firstShort]; i++ {
		bands = append(bands, band{e.long[i], e.long[i+1], whole})
	}
	for i := firstShort; i < 13; i++ {
		from, width := 3*e.short[i], e.short[i+1]-e.short[i]
		for w := range 3 {
			bands = append(bands, band{from + w*width, from + (w+1)*width, w})
		}
	}
	return bands
}
