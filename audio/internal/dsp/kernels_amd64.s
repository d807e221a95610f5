//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define BLOCK_BYTES (4*const_BlockSize)

// func hasAVX2() bool
TEXT ·hasAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	XORL AX, AX
	CPUID
	CMPL AX, $7
	JB   done
	MOVL $1, AX
	CPUID
	ANDL $0x18000000, CX // OSXSAVE and AVX
	CMPL CX, $0x18000000
	JNE  done
	XORL CX, CX
	XGETBV
	ANDL $6, AX          // the state of XMM and YMM
	CMPL AX, $6
	JNE  done
	MOVL $7, AX
	XORL CX, CX
	CPUID
	BTL  $5, BX
	SETCS ret+0(FP)

done:
	RET

// func accumulateAVX2(out, in *Block, gain, slope float32)
TEXT ·accumulateAVX2(SB), NOSPLIT, $0-24
	MOVQ         out+0(FP), DI
	MOVQ         in+8(FP), SI
	VBROADCASTSS gain+16(FP), Y0
	VBROADCASTSS slope+20(FP), Y1
	MOVL         slope+20(FP), AX
	TESTL        AX, AX
	JZ           steady
	MOVQ         $0x0706050403020100, AX
	VMOVQ        AX, X2
	VPMOVZXBD    X2, Y2                  // each lane's frame
	MOVL         $8, AX
	VMOVD        AX, X3
	VPBROADCASTD X3, Y3
	XORL         AX, AX

eight:
	VCVTDQ2PS Y2, Y4
	VMULPS    Y1, Y4, Y4
	VADDPS    Y0, Y4, Y4
	VMULPS    (SI)(AX*1), Y4, Y4
	VADDPS    (DI)(AX*1), Y4, Y4
	VMOVUPS   Y4, (DI)(AX*1)
	VPADDD    Y3, Y2, Y2
	ADDQ      $32, AX
	CMPQ      AX, $BLOCK_BYTES
	JB        eight
	VZEROUPPER
	RET

steady:
	VMULPS  (SI)(AX*1), Y0, Y4
	VMULPS  32(SI)(AX*1), Y0, Y5
	VADDPS  (DI)(AX*1), Y4, Y4
	VADDPS  32(DI)(AX*1), Y5, Y5
	VMOVUPS Y4, (DI)(AX*1)
	VMOVUPS Y5, 32(DI)(AX*1)
	ADDQ    $64, AX
	CMPQ    AX, $BLOCK_BYTES
	JB      steady
	VZEROUPPER
	RET

// The resamplers keep the table in R8, the bytes in a row's weights in R9, the number of
// phases in R10, the position in R11 and the step in R12. X7 is zero.

// LOCATE leaves the row in AX, the way to the next row in Y0 and the frame in BX, and steps on.
#define LOCATE \
	MOVL         R11, AX; \
	IMULQ        R10, AX; \
	MOVL         AX, BX; \
	VCVTSI2SSQ   BX, X7, X0; \
	VBROADCASTSS X0, Y0; \
	SHRQ         $32, AX; \
	IMULQ        R9, AX; \
	LEAQ         (R8)(AX*2), AX; \
	MOVQ         R11, BX; \
	SHRQ         $32, BX; \
	ADDQ         R12, R11

// WEIGHTS works out eight weights, in Y.
#define WEIGHTS(eighth, Y) \
	VMULPS (64*eighth+32)(AX), Y0, Y; \
	VADDPS (64*eighth)(AX), Y, Y

// FIRST_24 applies the weights in Y1 to Y3 to the frames at P, leaving eight sums in Y.
#define FIRST_24(P, Y) \
	VMULPS (P), Y1, Y; \
	VMULPS 32(P), Y2, Y6; \
	VADDPS Y6, Y, Y; \
	VMULPS 64(P), Y3, Y6; \
	VADDPS Y6, Y, Y

// func monoAVX2(out *Block, in, table *float32, taps, phases int, position, step uint64)
TEXT ·monoAVX2(SB), NOSPLIT, $0-56
	MOVQ   out+0(FP), DI
	MOVQ   in+8(FP), SI
	MOVQ   table+16(FP), R8
	MOVQ   taps+24(FP), R9
	MOVQ   phases+32(FP), R10
	MOVQ   position+40(FP), R11
	MOVQ   step+48(FP), R12
	SHLQ   $2, R9
	LEAQ   BLOCK_BYTES(DI), R13
	VXORPS X7, X7, X7

frame:
	LOCATE
	LEAQ (SI)(BX*4), BX
	WEIGHTS(0, Y1)
	WEIGHTS(1, Y2)
	WEIGHTS(2, Y3)
	FIRST_24(BX, Y4)
	MOVL $96, CX
	CMPQ CX, R9
	JAE  sum

more:
	VMULPS 32(AX)(CX*2), Y0, Y1
	VADDPS (AX)(CX*2), Y1, Y1
	VMULPS (BX)(CX*1), Y1, Y1
	VADDPS Y1, Y4, Y4
	ADDQ   $32, CX
	CMPQ   CX, R9
	JB     more

sum:
	VEXTRACTF128 $1, Y4, X1
	VADDPS       X1, X4, X4
	VMOVHLPS     X4, X4, X1
	VADDPS       X1, X4, X4
	VMOVSHDUP    X4, X1
	VADDSS       X1, X4, X4
	VMOVSS       X4, (DI)
	ADDQ         $4, DI
	CMPQ         DI, R13
	JB           frame
	VZEROUPPER
	RET

// func stereoAVX2(out *[2]Block, left, right, table *float32, taps, phases int, position, step uint64)
TEXT ·stereoAVX2(SB), NOSPLIT, $0-64
	MOVQ   out+0(FP), DI
	MOVQ   left+8(FP), SI
	MOVQ   table+24(FP), R8
	MOVQ   taps+32(FP), R9
	MOVQ   phases+40(FP), R10
	MOVQ   position+48(FP), R11
	MOVQ   step+56(FP), R12
	SHLQ   $2, R9
	LEAQ   BLOCK_BYTES(DI), R13
	VXORPS X7, X7, X7

frame:
	LOCATE
	MOVQ right+16(FP), DX
	LEAQ (DX)(BX*4), DX
	LEAQ (SI)(BX*4), BX
	WEIGHTS(0, Y1)
	WEIGHTS(1, Y2)
	WEIGHTS(2, Y3)
	FIRST_24(BX, Y4)
	FIRST_24(DX, Y5)
	MOVL $96, CX
	CMPQ CX, R9
	JAE  sum

more:
	VMULPS 32(AX)(CX*2), Y0, Y1
	VADDPS (AX)(CX*2), Y1, Y1
	VMULPS (BX)(CX*1), Y1, Y2
	VADDPS Y2, Y4, Y4
	VMULPS (DX)(CX*1), Y1, Y2
	VADDPS Y2, Y5, Y5
	ADDQ   $32, CX
	CMPQ   CX, R9
	JB     more

sum:
	VUNPCKLPS    Y5, Y4, Y1               // left and right in turn
	VUNPCKHPS    Y5, Y4, Y4
	VADDPS       Y1, Y4, Y4
	VEXTRACTF128 $1, Y4, X1
	VADDPS       X1, X4, X4
	VMOVHLPS     X4, X4, X1
	VADDPS       X1, X4, X4
	VMOVSS       X4, (DI)
	VEXTRACTPS   $1, X4, BLOCK_BYTES(DI)
	ADDQ         $4, DI
	CMPQ         DI, R13
	JB           frame
	VZEROUPPER
	RET
