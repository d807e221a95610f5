package mp3

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	ts "github.com/ingot3d/ingot/audio/internal/testsound"
)

type bitWriter struct {
	data []byte
	at   int
}

func (w *bitWriter) put(v, n int) {
	for i := n - 1; i >= 0; i-- {
		if w.at%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.at/8] |= byte(v >> i & 1 << (7 - w.at%8))
		w.at++
	}
}

func (w *bitWriter) word(code uint32) { w.put(int(code), bits.Len32(code)-1) }

// noise writes frames of random content, with the features that LAME never uses. It shares
// the decoder's tables, so that mpg123 loses its way in the stream if one of those is wrong.
type noise struct {
	*rand.Rand
	header     Header
	mixed      bool
	blockType  int
	side, body bitWriter
}

func (n *noise) frame() []byte {
	h := n.header
	n.side, n.body = bitWriter{}, bitWriter{}
	n.side.put(int(h), 32)
	types := make([]int, h.Samples()/lines)
	for i := range types {
		n.blockType = [4][2]int{{normalType, startType}, {shortType, shortType}, {shortType, stopType}, {normalType, startType}}[n.blockType][n.IntN(2)]
		types[i] = n.blockType
	}
	reused := 0
	if h.version() == mpeg1 {
		if !slices.Contains(types, shortType) {
			reused = n.IntN(16)
		}
		n.side.put(0, 9+7-2*h.Channels())
		n.side.put(reused*0x11, 4*h.Channels())
	} else {
		n.side.put(0, 8+h.Channels())
	}
	for i, blockType := range types {
		for c := range h.Channels() {
			n.granule(granule{blockType: blockType, mixed: n.mixed && blockType != normalType, reused: i * reused}, c == 1 && h.intensity())
		}
	}
	frame := slices.Concat(n.side.data, n.body.data)
	return append(frame, make([]byte, h.Size()-len(frame))...)
}

func (n *noise) granule(g granule, positions bool) {
	h, start := n.header, n.body.at
	first, edges := h.version() == mpeg1, edgesAt(h.Rate())
	compress, compressBits := n.IntN(512), 9
	if g.layout, _ = mpeg2Layout(compress, g.shape(), positions); first {
		compress, compressBits = compress%16, 4
		g.layout = mpeg1Layout(compress, g.shape())
	}
	n.factors(&g, positions)

	table := func() int {
		return []int{0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 13, 15, 15, 16 + n.IntN(8), 24 + n.IntN(8)}[n.IntN(18)]
	}
	g.tables, g.quadTable = [3]int{table(), table(), table()}, n.IntN(2)
	second, third := n.IntN(13), n.IntN(8)
	switch g.blockType {
	case normalType:
		g.regionEnds = [3]int{edges.long[second+1], edges.long[second+third+2], lines}
	case shortType:
		g.regionEnds = [3]int{3 * edges.short[3], lines, lines}
	default:
		g.regionEnds = [3]int{edges.long[8], lines, lines}
	}
	limit := start + (8*h.BodySize())/(h.Samples()/lines*h.Channels()) - 60
	pairs, largest := n.values(&g, min(limit, start+4000), positions)

	w := &n.side
	w.put(n.body.at-start, 12)
	w.put(pairs, 9)
	w.put(190-5*bits.Len(uint(largest)), 8)
	w.put(compress, compressBits)
	if g.blockType == normalType {
		w.put(g.tables[0]<<17|g.tables[1]<<12|g.tables[2]<<7|second<<3|third, 23)
	} else {
		w.put(4|g.blockType, 3)
		w.put(map[bool]int{true: 1}[g.mixed], 1)
		w.put(g.tables[0]<<14|g.tables[1]<<9|n.IntN(512)&0o333, 19)
	}
	if first {
		w.put(n.IntN(2), 1)
	}
	w.put(n.IntN(2)<<1|g.quadTable, 2)
}

func (n *noise) factors(g *granule, positions bool) {
	for group, width := range g.layout.widths {
		for i := 0; i < g.layout.counts[group] && g.reused&(8>>group) == 0; i++ {
			v := n.IntN(1 << width)
			switch {
			case positions && n.header.version() == mpeg1:
				v &= 7
			case positions && width != 3 && (v == 7 || v == 1<<width-1):
				v = 0 // mpg123 takes 7 for the position that opts out, whatever the width
			}
			n.body.put(v, width)
		}
	}
}

// values writes code words until they come to a bit.
func (n *noise) values(g *granule, limit int, sparse bool) (pairs, largest int) {
	w, paired, all := &n.body, n.IntN(lines), lines
	if sparse {
		paired = n.IntN(1 + n.IntN(1+n.IntN(lines)))
		all = paired + n.IntN(40)
	}
	for region, end := range g.regionEnds {
		table := g.tables[region]
		codes := pairCodes[min(table, max(table&^7, 16))]
		for ; 2*pairs < min(end, paired) && w.at < limit; pairs++ {
			if table == 0 {
				continue
			}
			x, y := n.IntN(len(codes)), n.IntN(len(codes))
			w.word(codes[x][y])
			for _, v := range []int{x, y} {
				if v == 15 {
					escape := n.IntN(1 << escapeBits[table])
					w.put(escape, escapeBits[table])
					v += escape
				}
				w.put(n.IntN(2), min(v, 1))
				largest = max(largest, v)
			}
		}
	}
	for line := 2 * pairs; line+4 <= min(all, lines) && w.at < limit; line += 4 {
		set := n.IntN(16)
		w.word(quadCodes[g.quadTable][set])
		w.put(n.IntN(16), bits.OnesCount(uint(set)))
	}
	return pairs, largest
}

func TestEveryCodingMatchesAnotherDecoder(t *testing.T) {
	const layer3AtTheHighestBitRate = 0xffe3e000
	for _, version := range []Header{mpeg1, mpeg2, mpeg25} {
		for rate := range Header(3) {
			for _, mixed := range []bool{false, true} {
				// At the lower rates decoders disagree on mixed blocks: on the
				// bands of their intensity stereo, and in MPEG-2.5 on their regions too.
				stereoKinds := []Header{0, 1, 2, 3}
				if mixed && version == mpeg25 {
					continue
				} else if mixed && version == mpeg2 {
					stereoKinds = []Header{0, 2}
				}
				h := layer3AtTheHighestBitRate | version<<19 | rate<<10
				t.Run(fmt.Sprint(h.Rate(), "Hz,mixed=", mixed), func(t *testing.T) {
					n := noise{Rand: rand.New(rand.NewPCG(1, uint64(h))), mixed: mixed}
					var file []byte
					var got []float32
					var d Decoder
					var out [2][MaxSamples]float32
					for range 100 {
						n.header = h | 0x40 | stereoKinds[n.IntN(len(stereoKinds))]<<4 // joint stereo, of each kind
						frame := n.frame()
						d.Decode(frame, &out)
						file = append(file, frame...)
						for i := range h.Samples() {
							got = append(got, out[0][i], out[1][i])
						}
					}
					assert.Greater(t, ts.SignalToNoise(ts.MPG123(t, file), got), 100.0)
				})
			}
		}
	}
}

func TestRandomFramesAreSafeAndAllocateNothing(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	var d Decoder
	var out [2][MaxSamples]float32
	frame, decoded := make([]byte, maxFrameSize), 0
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 2000 {
			_, _ = random.Read(frame)
			frame[0], frame[1] = 0xff, frame[1]&0x19|0xe2
			if h := ReadHeader(frame); h.Follows(h) {
				d.Decode(frame[:h.Size()], &out)
				decoded++
			}
		}
	}))
	assert.Greater(t, decoded, 1000)
}
