package main

import "math"

// tile is the width of the backdrops, which repeat.
const tile = 384

// sky is dusk, under enough night for a tall window.
func sky() canvas {
	const night = 332
	return painting(tile, night+122, func(x, y int) byte {
		if y -= night; y < 70 && hash(x, y, 300+8*max(y, 0)) == 0 {
			return "f54"[hash(y, x, 3)]
		}
		return ramp("01234567", float64(y-6)/118, x, y)
	})
}

func sun() canvas {
	return painting(56, 56, func(x, y int) byte {
		if distance(x, y, 28, 28) > 27.6 {
			return 0
		}
		return ramp("Yff77", float64(y)/50, x, y)
	})
}

// clouds is a column of 96 by 12 cells, from the high and dark to the low and bright.
func clouds() canvas {
	c := newCanvas(96, 6*12)
	for i, w := range []int{80, 60, 84, 96, 56, 50} {
		inks := []string{"234", "456", "567"}[i/2]
		c.paint(0, 12*i, w, 12, func(x, y int) byte {
			swell := math.Sin(math.Pi * float64(x) / float64(w))
			top := 9 - swell*(4+4*math.Abs(math.Sin(float64(x+w)/6)))
			if float64(y) < top || float64(y) > 9+2*swell {
				return 0
			}
			return ramp(inks, float64(y-4)/7, x, y)
		})
	}
	return c
}

// town is the far skyline, pale with haze.
func town() canvas {
	c := painting(tile, 60, func(x, y int) byte {
		a := 2 * math.Pi * float64(x) / tile
		if float64(y) < 34+7*math.Sin(2*a)+4*math.Sin(5*a+1)+math.Sin(17*a) {
			return 0
		}
		return '5'
	})
	for left := 0; left < tile; left += 16 {
		top := 42 + hash(left, 1, 16)
		if hash(left, 2, 5) < 2 {
			stack := top - 14 - hash(left, 3, 18)
			c.fill(left+5, stack, 3, 60, '4')
			c.fill(left+4, stack+1, 5, 2, '4')
		}
		c.paint(left, top, 16, 96, func(x, y int) byte {
			if y < []int{0, x % 8 / 2, max(7-x, x-8) / 2}[hash(left, 4, 3)] {
				return 0
			}
			if x%4 == 2 && y%5 == 1 && y > 5 && hash(left+x, y, 4) == 0 {
				return '7'
			}
			return '4'
		})
	}
	return c
}

// works is the nearer skyline, of furnaces, sheds and pipes.
func works() canvas {
	c := newCanvas(tile, 128)
	tower := func(middle, top int, half func(y int) int) {
		c.paint(middle-24, top, 48, 128, func(x, y int) byte {
			switch x, h := x-24, half(y); {
			case x < -h || x >= h:
				return 0
			case x == h-1:
				return '4'
			case y%14 == 9:
				return '1'
			default:
				return ramp("1223", float64(x+h)/float64(2*h), x, y)
			}
		})
	}
	for _, y := range []int{72, 77} {
		c.fill(22, y, 108, 2, '2')
		c.fill(268, y+3, 88, 2, '2')
	}
	for _, stack := range [][2]int{{22, 14}, {130, 40}, {268, 26}, {286, 44}} {
		tower(stack[0], stack[1], func(y int) int { return 4 + y/36 })
		c.fill(stack[0]-5, stack[1], 10, 3, '2')
	}
	for _, stove := range [][2]int{{92, 56}, {112, 64}, {356, 66}} {
		tower(stove[0], stove[1], func(y int) int { return int(math.Sqrt(float64(90 - max(9-y, 0)*max(9-y, 0)))) })
	}
	for _, furnace := range [][2]int{{56, 36}, {320, 42}} {
		x, y := furnace[0], furnace[1]
		tower(x, y, func(y int) int { return min(max(y/2-1, 5), 17) })
		c.fill(x-14, y+21, 28, 2, '1')
		c.paint(x-14, y+17, 28, 4, func(x, y int) byte { return "1..."[min(x%3, y)] })
		c.paint(x-8, y+32, 16, 7, func(x, y int) byte { return "4567761"[max(y%6, x%4/3*6)] })
	}
	c.paint(0, 82, tile, 46, func(x, y int) byte {
		switch roof := x % 24 / 3; {
		case y < roof:
			return 0
		case y == roof:
			return '3'
		case y > 10 && y < 15 && x%6 > 2 && x%24 > 6:
			return "2245"[hash(x/6, 0, 4)]
		default:
			return ramp("22110", float64(y)/42, x, y)
		}
	})
	return c
}

// quay is one span of the floor: an iron deck on a brick arch, lit from below.
func quay() canvas {
	return painting(32, 32, func(x, y int) byte {
		arch, row := distance(x, y, 16, 24), (y-6)/4
		switch {
		case y > 0 && y < 5 && x%16 == 0:
			return 'n'
		case y == 3 && (x%16 == 3 || x%16 == 13):
			return 'l'
		case y < 7:
			return "flsddnk"[y]
		case arch < 11:
			return 0
		case arch < 12:
			return 'o'
		case (y-6)%4 == 0 || (x+row*4)%8 == 0:
			return ramp("kBR", float64(y-8)/16, x, y)
		default:
			return ramp("BRbr", float64(y-8+hash((x+row*4)/8%4, row, 6))/22, x, y)
		}
	})
}

// girder is a ledge, with the chains that it hangs by.
func girder() canvas {
	c := newCanvas(66, 106)
	c.paint(1, 96, 64, 9, func(x, y int) byte {
		if y > 2 && y < 7 && x > 1 && x < 62 && x%8 != y+1 && 7-x%8 != y+1 {
			return 'n'
		}
		return "ctTttTTtT"[y]
	}).outlined('k')
	for _, x := range []int{5, 58} {
		c.paint(x, 0, 3, 96, func(x, y int) byte { return ".n..n.ndnn.nn.nnnn"[y%6*3+x] })
	}
	return c
}

func rail() canvas {
	return painting(32, 14, func(x, y int) byte {
		if y > 2 && y < 10 && x < 3 {
			return "sdk"[x]
		}
		if (y == 4 || y == 8) && (x == 5 || x == 29) {
			return 's'
		}
		return "ksdknnnnnnsd4k"[y]
	})
}
