package art

import "github.com/ingot3d/ingot/asset"

// Icon draws the picture of a name, and panics if there is none.
func Icon(name string) *asset.Image { return outlined(icons[name]) }

var icons = map[string]string{
	"sword": `...........##s ..........##sS .........##sS. ........##sS.. .......##sS... ..y...##sS.... ..yy.##sS.....
		...yy#sS...... ....yyS....... ...oOYyy...... ..oO..YYY..... yoO........... yY............ YY............`,
	"axe": `.......ss..oO. ......s#sSoO.. .....s#ssSSS.. .....#sssSSSS. .....#ssoOSS.. .....#soO.S... ......oO......
		.....oO....... ....oO........ ...oO......... ..rR.......... .rR........... oO............ O.............`,
	"shield": `.ssssssssssss. .sbbbbyYBBBBS. .sbbbbyYBBBBS. .sbbbbyYBBBBS. .syyyyyYYYYYS. .sYYYYYYYYYYS. .sBBBByYDDDDS.
		.sBBBByYDDDDS. ..sBBByYDDDS.. ..sBBByYDDDS.. ...sBByYDDS... ....sByYDS.... .....sSSS..... ......SS......`,
	"helm": `......rrR..... .....rrR...... ....ssssSS.... ...s##sssSS... ..s##sssssSS.. ..s#ssssssSS.. ..yyyyyyYYYY..
		..snnnsSnnnS.. ..snnnsSnnnS.. ..ssnnsSnnSS.. ..s#snnnnSSS.. ..sssn..nSSS.. ...ss....SS... ..............`,
	"potion": `.....ooOO..... .....ooOO..... ....ssssSS.... .....s..S..... .....s..S..... ....s....S.... ...s#rrrrRS...
		..s#rrrrrrRS.. ..s#rrrrwrRS.. ..srrrrrrRRS.. ..srrwrrRRRS.. ...sRRRRRRS... ....SSSSSS.... ..............`,
	"key": `.............. .............. .............. .yyyy......... yywyyY........ yy..yY........ yy..yyyyyyyyyy
		yy..yYYYYYYYYY yyyyYY...yY.yY .YYYY....yY.yY .........Y..Y. .............. .............. ..............`,
	"gem": `.............. .............. ...b##bbbbB... ..b##bbbbBbB.. .b##bbbbbBBbB. .BBBBBBBDDDDD. .b#bbbbbBBBDD.
		..b#bbbbBBDD.. ...bbbbBBDD... ....bbbBDD.... .....bbDD..... ......bD...... .............. ..............`,
	"apple": `........gg.... .......OgGG... ......O....... ...rrrOrrrR... ..rrwrrrrrrR.. .rrwwrrrrrrRR. .rrwrrrrrrrRR.
		.rrrrrrrrrrRR. .rrrrrrrrrRRR. ..rrrrrrrRRR.. ..RrrrrRRRRR.. ...RRRRRRRR... ....RR..RR.... ..............`,
	"scroll": `...wwwwwwwwwf. ..wwwwwwwwwfee ..wwwwwwwwwfee ..wooowooowf.. ..wwwwwwwwwf.. ..woowoooowf.. ..wwwwwwwwwf..
		..wooooowwwf.. ..wwwwwwrrwf.. ..wwwwwwrRwf.. ffffffffeRwf.. feeeeeeeewwf.. .eeeeeeeeff... ..............`,
	"coin": `..yyyy.. .ywwyyY. ywyYYyyY ywyYyyyY yyyYyyyY yyyyyyyY .yyyyyY. ..YYYY..`,
	"pin":  `.rrr. rr#rR rrrRR .rRR. ..R..`,
	"town": `..R.. .RRR. RRRRR .www. .wOw.`,
	"wren": `......GGGGGG...... ....GGggggGGGG.... ...GggggggGGGGF... ..GggGGGGGGGGGFF.. ..GgGooooooOOGFF.. .GgGoooooooOOOGFF.
		.GgGooffofffOOGFF. .GGGofffffffeOGFF. .GGFff#kff#keeFFF. .GGFffBkffBkeeFFF. .GGFffffffffeeFFF. ..GFfrfffffreeFF..
		..GGFfffRRfeeFFF.. ...GGFffffeeFFF... ..GGGGFFeeFFFFFF.. .GgggGGGyYGGGGFFF. GgggGGGGYYGGGGGFFF GggGGGGGFFGGGGGFFF`,
	"ferryman": `......YYYYYo...... .....YyyyYYYo..... ....YyyyYYYYYo.... ....RRRRRRRRRR.... YYyyyyYYYYYYYYYYoo .oooooooooooooooO.
		...seeeeeeeeeeS... ...sfsssffsssfS... ...sff#kff#kfeS... ...sffffeefffeS... ...swfffeeffesS... ...swwwwwwwwwsS...
		...swwwOOOOwwsS... ..BBswwwwwwwsSDD.. .BBBBswwwwwsSDDDD. BbBBBBswwwsSBBDDDD BbBBBBBswsSBBBDDDD BbBBBBBBsSBBBBDDDD`,
}
