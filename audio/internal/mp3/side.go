package mp3

// The types of block. A start and a stop block are long ones that lead to and from short ones.
const (
	normalType = iota
	startType
	shortType
	stopType
)

// sideInfo says where a frame's data lies, and how it is coded.
type sideInfo struct {
	sound    bool // nothing in it is impossible
	back     int  // bytes before the frame's body at which its data begins
	granules [2][2]granule
}

// granule describes 576 samples of one channel.
type granule struct {
	length int // bits of scale factors and code words

	blockType int
	mixed     bool // the lowest two subbands are in a normal block
	bandCount int
	bandArray [maxBands]band

	gain        int    // in quarters of a doubling
	windowGains [4]int // taken off it, by band.window
	factorStep  int    // taken off it by each unit of a scale factor
	preemphasis bool
	layout      factorLayout
	reused      int // a bit for each group of scale factors that stays as it was, the first highest

	regionEnds [3]int // of the lines that are coded in pairs
	tables     [3]int // for each region
	quadTable  int

	intensityStep int // at the lower rates, the quarters of a doubling between two positions on one side
}

func (g *granule) bands() []band { return g.bandArray[:g.bandCount] }

func (g *granule) shape() blockShape {
	switch {
	case g.blockType != shortType:
		return longBlock
	case g.mixed:
		return mixedBlocks
	}
	return shortBlocks
}

func readSideInfo(frame []byte) (side sideInfo) {
	h := ReadHeader(frame)
	var padded [32 + 8]byte
	copy(padded[:h.SideSize()], frame[h.sideStart():])
	r, channels := bitReader{data: padded[:]}, h.Channels()
	if h.version() == mpeg1 {
		side.back = r.read(9)
		r.at += 7 - 2*channels // private bits
		for c := range channels {
			side.granules[1][c].reused = r.read(4)
		}
	} else {
		side.back = r.read(8)
		r.at += channels
	}
	side.sound = true
	for n := range h.Samples() / lines {
		for c := range channels {
			side.sound = side.granules[n][c].read(&r, h, c) && side.sound
		}
	}
	return side
}

// read reports whether the fields are possible.
func (g *granule) read(r *bitReader, h Header, channel int) bool {
	edges, first := edgesAt(h.Rate()), h.version() == mpeg1
	g.length = r.read(12)
	paired := 2 * r.read(9)
	g.gain = r.read(8) - 210
	var compress int
	if first {
		compress = r.read(4)
	} else {
		compress = r.read(9)
	}
	switched := r.flag()
	if switched {
		g.readSwitched(r, &edges)
	} else {
		g.readNormal(r, &edges)
	}
	for i, end := range g.regionEnds {
		g.regionEnds[i] = min(end, paired)
	}
	g.bandCount = len(edges.appendBands(g.bandArray[:0], g.shape()))
	if first {
		g.layout, g.preemphasis = mpeg1Layout(compress, g.shape()), r.flag()
	} else {
		g.layout, g.preemphasis = mpeg2Layout(compress, g.shape(), channel == 1 && h.intensity())
		g.intensityStep = 1 + compress&1
	}
	g.factorStep = 2 << r.read(1)
	g.quadTable = r.read(1)
	return paired <= lines && switched == (g.blockType != normalType)
}

func (g *granule) readNormal(r *bitReader, edges *bandEdges) {
	g.tables = [3]int{r.read(5), r.read(5), r.read(5)}
	second := r.read(4) + 1
	third := min(second+r.read(3)+1, len(edges.long)-1)
	g.regionEnds = [3]int{edges.long[second], edges.long[third], lines}
}

func (g *granule) readSwitched(r *bitReader, edges *bandEdges) {
	g.blockType, g.mixed = r.read(2), r.flag()
	g.tables = [3]int{r.read(5), r.read(5)}
	g.windowGains = [4]int{8 * r.read(3), 8 * r.read(3), 8 * r.read(3)}
	g.regionEnds = [3]int{edges.long[8], lines, lines}
	if g.blockType == shortType {
		g.regionEnds[0], g.reused = 3*edges.short[3], 0
	}
}
