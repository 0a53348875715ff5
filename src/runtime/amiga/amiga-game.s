; The game on a disk that Playfield builds: scrolling playfields, waves of BOBs and a ship.
; Free to use in any game, without attribution.
;
; A tick lasts two fields. While one tick is on show the main loop prepares the next, in the
; hidden buffer and in the Next... variables. Below the picture the copper raises an interrupt,
; which writes what is due into the copper list.

	ds.b	$400			; the 68000's vectors: the disk holds what follows them
	bra.w	GameStart

	include	bobs.s
	include	scroll.s
	include	path-player.s

; Registers
JOY1DAT		equ	$00C
COP1LC		equ	$080
COPJMP1		equ	$088
DMACON		equ	$096
INTENA		equ	$09A
INTREQ		equ	$09C
BPLCON3		equ	$106
FMODE		equ	$1FC

DMA_TO_PREPARE	equ	$86C0		; copper, and blitter with priority over the 68000
DMA_TO_SHOW	equ	$8120		; bitplanes and sprites
INT_COPPER	equ	$0010
INT_ENABLE	equ	$C000
LEVEL_3_VECTOR	equ	$6C
CHIP_RAM_END	equ	$80000

ALIEN_LEFT	equ	40		; an alien's x at the window's left edge
WINDOW_WIDTH	equ	334
SHIP_LEFT	equ	128		; HSTART of a ship whose x is 0
SHIP_SPEED	equ	4
STEPS_A_PIXEL	equ	200

; A layer's place
SCROLL_POSITION	equ	0		; l  its pixel at the window's left edge
SCROLL_REST	equ	4		; w  and the steps past that
SCROLL_STEP	equ	6		; w  steps a field
SCROLL_SIZE	equ	8

; One of the two buffers that BOBs are drawn in
BUFFER_RING	equ	0
BUFFER_SCREEN	equ	RING_SIZE
BUFFER_SAVES	equ	BUFFER_SCREEN+SCREEN_SIZE	; l  a save area for each slot
BUFFER_SIZE	equ	BUFFER_SAVES+4

; What RingLocate gives
VIEW_POINTER	equ	0		; l
VIEW_DELAY	equ	4		; w
VIEW_SIZE	equ	6

GameStart
	lea	StackTop,sp
	lea	$DFF000,a6
	move.w	#$0C00,BPLCON3(a6)	; later Amigas behave like the first
	move.w	#0,FMODE(a6)
	move.l	#GameEnd,COP1LC(a6)	; the copper list follows the program
	move.w	d0,COPJMP1(a6)
	move.w	#DMA_TO_PREPARE,DMACON(a6)
	bsr.w	SetUpPlayfields
	bsr.w	StartLevel
	move.l	#Interrupt,LEVEL_3_VECTOR
	move.w	#INT_COPPER,INTREQ(a6)
	move.w	#INT_ENABLE+INT_COPPER,INTENA(a6)
	move.w	#$2000,sr
	bra.s	GamePresent

GameLoop
	addq.l	#1,GameTick
	bsr.w	DrawAliens		; where the last tick left them
	bsr.w	FlyShip
	bsr.w	AnimateShip
	lea	PathState,a0
	movem.w	ShipX,d0-d1
	bsr.w	PathLevelTick
GamePresent
	bsr.w	ScrollPlayfields
	bsr.w	ChooseColors
	WAITBLIT
	st	TickIsReady
GameWait
	tst.b	TickIsReady
	bne.s	GameWait
GameSwap
	move.l	HiddenBuffer,d0
	move.l	ShownBuffer,HiddenBuffer
	move.l	d0,ShownBuffer
	move.l	GameTick,d0
	cmp.l	GameFreezeTick,d0
	bne.s	GameLoop

	st	GameIsFrozen
	move.w	Fields,d0
	addq.w	#3,d0
GameSettle
	cmp.w	Fields,d0
	bne.s	GameSettle
GameFrozen
	exg	a7,a7			; does nothing: a debugger can stop at it
	bra.s	GameFrozen

StartLevel
	lea	PathState,a0
	move.l	GameWaves,a1
	move.w	GameFirstWave,d0
	bmi.w	PathStartLevel
	bra.w	PathStartLevelAt

SetUpPlayfields
	move.l	GameBuffers,a0
	moveq	#0,d0
ClearBuffers
	move.w	d0,(a0)+
	cmp.l	#CHIP_RAM_END,a0
	bcs.s	ClearBuffers
	move.w	GameBlockRows,d6
	lsl.w	#4,d6			; d6 = rows
	move.w	d6,d7
	addq.w	#1,d7
	mulu	#RING_ROW_BYTES,d7	; d7 = a plane's bytes, with its spare row
	move.l	d7,PlaneBytes
	move.l	GameSaves,d5
	lea	Buffer0,a1
	move.l	GameBobRing0,d1
	bsr.s	SetUpBuffer
	lea	Buffer1,a1
	move.l	GameBobRing1,d1
	bsr.s	SetUpBuffer
	lea	FrontRing,a1
	move.l	GameFrontScroll+SCROLL_POSITION,d0
	move.l	GameFrontMap,d2
	move.l	GameFrontRing,d1
	bne.s	SetUpRing
	rts

; a1 = buffer, d1.l = its planes, d5.l = its save areas, which it moves past
SetUpBuffer
	lea	BUFFER_SCREEN(a1),a0
	move.l	d1,SCREEN_ORIGIN(a0)
	move.l	d7,SCREEN_PLANE_BYTES(a0)
	move.w	#RING_ROW_BYTES,SCREEN_ROW_BYTES(a0)
	move.w	d6,SCREEN_ROWS(a0)
	move.w	GamePlanes,SCREEN_PLANES(a0)
	move.w	GameSceneryPlanes,SCREEN_SCENERY_PLANES(a0)
	move.l	GameScratch,SCREEN_SCRATCH(a0)
	move.l	d5,BUFFER_SAVES(a1)
	move.l	GameSaveBytes,d0
	mulu	#12,d0
	add.l	d0,d5
	move.l	GameBobScroll+SCROLL_POSITION,d0
	move.l	GameBobMap,d2

; a1 = ring, d0.l = position, d1.l = its planes, d2.l = its map
SetUpRing
	move.l	d1,RING_PLANES(a1)
	move.l	d7,RING_PLANE_BYTES(a1)
	move.l	d2,RING_MAP(a1)
	move.w	GameBlockRows,RING_BLOCK_ROWS(a1)
	bsr.w	RingStart
	bra.w	RingFill

; Moves scroll a0 on by a field, and gives d0.l = its position.
ScrollField
	moveq	#0,d0
	move.w	SCROLL_REST(a0),d0
	add.w	SCROLL_STEP(a0),d0
	divu	#STEPS_A_PIXEL,d0
	swap	d0
	move.w	d0,SCROLL_REST(a0)
	clr.w	d0
	swap	d0
	add.l	SCROLL_POSITION(a0),d0
	move.l	d0,SCROLL_POSITION(a0)
	rts

; Stores at a2 how to show position d0.l of ring a1, and moves a2 past that.
StoreView
	bsr.w	RingLocate
	move.l	d0,(a2)+
	move.w	d1,(a2)+
	rts

; Fills in the views of the coming tick. BOBs would drift if their playfield moved between the
; two fields, so it moves once a tick, and the foreground twice.
ScrollPlayfields
	lea	NextViews,a2
	lea	GameBobScroll,a0
	move.l	HiddenBuffer,a1
	move.l	SCROLL_POSITION(a0),d0
	bsr.s	StoreView
	bsr.s	ScrollField
	bsr.s	ScrollField
	tst.l	GameFrontRing
	beq.s	ScrollDone
	lea	GameFrontScroll,a0
	lea	FrontRing,a1
	move.l	SCROLL_POSITION(a0),d0
	bsr.s	StoreView
	bsr.s	ScrollField
	bsr.w	RingFill
	bsr.s	StoreView
	bra.s	ScrollField
ScrollDone
	rts

; Brings the hidden buffer up to date: scenery, then aliens.
DrawAliens
	move.l	HiddenBuffer,a4
	lea	BUFFER_SCREEN(a4),a1
	move.l	BUFFER_SAVES(a4),a2
	moveq	#11,d7
RestoreAlien
	tst.w	SAVE_BLTSIZE(a2)
	beq.s	RestoreNext
	bsr.w	BobRestore
RestoreNext
	add.l	GameSaveBytes,a2
	dbra	d7,RestoreAlien

	move.l	GameBobScroll+SCROLL_POSITION,d0
	exg	a1,a4
	bsr.w	RingFill
	exg	a1,a4
	move.w	d0,d6
	subq.w	#8,d6
	and.w	#16*RING_COLUMNS-1,d6
	addq.w	#8,d6			; d6 = the window's left edge in the ring

	move.l	BUFFER_SAVES(a4),a2
	lea	PathState+PATH_SLOTS,a3
	clr.l	-(sp)			; the aliens to draw are stacked on this, so slot 0 comes last
	moveq	#11,d7
SaveAlien
	move.w	(a3)+,d0		; x
	move.w	(a3)+,d1		; y
	move.w	(a3)+,d2		; sprite and frame
	tst.w	d0
	beq.s	SaveNext
	move.b	-2(a3),d3
	bsr.s	FindBob
	beq.s	SaveNext
	cmp.w	#ALIEN_LEFT+WINDOW_WIDTH,d0
	bge.s	SaveNext
	move.w	BOB_WORDS(a0),d3
	lsl.w	#4,d3
	add.w	d0,d3
	cmp.w	#ALIEN_LEFT,d3
	ble.s	SaveNext
	sub.w	#ALIEN_LEFT,d0
	add.w	d6,d0
	bsr.w	BobSave
	add.l	GameSaveBytes,a2
	movem.w	d0-d2,-(sp)
	move.l	a0,-(sp)
SaveNext
	dbra	d7,SaveAlien
DrawAlien
	move.l	(sp)+,d0
	beq.s	DrawDone
	move.l	d0,a0
	move.w	(sp)+,d0
	move.w	(sp)+,d1
	move.b	(sp),d3
	move.w	(sp)+,d2
	and.w	#$FF,d2
	bsr.w	BobDraw
	bra.s	DrawAlien
DrawDone
	rts

; Gives a0 = the BOB of sprite number d3.b. If there is none, `beq` branches. Uses d3.
FindBob
	and.w	#$7F,d3
	cmp.w	GameBobCount,d3
	bcc.s	FindNoBob
	mulu	#BOB_SIZE,d3
	move.l	GameBobTable,a0
	add.w	d3,a0
	tst.w	BOB_FRAMES(a0)
	rts
FindNoBob
	moveq	#0,d3
	rts

; The scene's colours, under those of the sprite that leads the wave.
ChooseColors
	lea	NextColors,a1
	movem.l	GameColors,d0-d7
	movem.l	d0-d7,(a1)
	movem.l	GameColors+32,d0-d7
	movem.l	d0-d7,32(a1)
	move.w	PathState+PATH_FIRST_SPRITE,d3
	bmi.s	ColorsDone
	bsr.s	FindBob
	beq.s	ColorsDone
	move.w	BOB_COLOR_COUNT(a0),d0
	move.l	BOB_COLORS(a0),a0
	cmp.w	GameWaveColors,d0
	bls.s	ColorNext
	move.w	GameWaveColors,d0
	bra.s	ColorNext
ColorLoad
	move.w	(a0)+,(a1)+
ColorNext
	dbra	d0,ColorLoad
ColorsDone
	rts

; The joystick in port 2. Right and left are bits 1 and 9; for down and up, each of those
; differs from the bit below it.
FlyShip
	move.w	JOY1DAT(a6),d2
	lea	ShipX,a0
	move.w	GameShipMaxX,d1
	bsr.s	FlyAxis
	move.w	d2,d0
	add.w	d0,d0
	eor.w	d0,d2
	move.w	GameShipMaxY,d1

; Moves the word at a0 between 0 and d1.w, up on bit 1 of d2 and down on bit 9; moves a0 past it.
FlyAxis
	move.w	(a0),d0
	btst	#1,d2
	beq.s	FlyBack
	addq.w	#SHIP_SPEED,d0
	cmp.w	d1,d0
	ble.s	FlyBack
	move.w	d1,d0
FlyBack
	btst	#9,d2
	beq.s	FlyDone
	subq.w	#SHIP_SPEED,d0
	bpl.s	FlyDone
	moveq	#0,d0
FlyDone
	move.w	d0,(a0)+
	rts

AnimateShip
	movem.w	ShipFrame,d0-d1
	addq.w	#1,d1
	cmp.w	GameShipFrameTicks,d1
	bcs.s	AnimateDone
	moveq	#0,d1
	addq.w	#1,d0
	cmp.w	GameShipFrames,d0
	bcs.s	AnimateDone
	moveq	#0,d0
AnimateDone
	movem.w	d0-d1,ShipFrame
	rts

; Once a field, after the picture.
Interrupt
	movem.l	d0-d4/a0-a1,-(sp)
	move.w	#INT_COPPER,$DFF000+INTREQ
	addq.w	#1,Fields
	tst.b	GameIsFrozen
	bne.s	InterruptDone
	bclr	#0,SecondFieldIsDue
	bne.s	InterruptSecondField
	tst.b	TickIsReady
	bne.s	InterruptNewTick
	tst.l	GameTick
	beq.s	InterruptDone
	addq.w	#1,MissedFields
	bra.s	InterruptDone
InterruptSecondField
	lea	ShownViews+2*VIEW_SIZE,a0
	bsr.s	ShowPlayfields
	bra.s	InterruptDone
InterruptNewTick
	movem.l	NextViews,d0-d4
	movem.l	d0-d4,ShownViews
	lea	ShownViews+VIEW_SIZE,a0
	bsr.s	ShowPlayfields
	bsr.w	ShowShip
	bsr.w	ShowColors
	move.w	#DMA_TO_SHOW,$DFF000+DMACON
	move.b	#1,SecondFieldIsDue
	sf	TickIsReady
InterruptDone
	movem.l	(sp)+,d0-d4/a0-a1
InterruptReturn
	rte

; Writes BPLCON1 and the six plane pointers. a0 = the foreground's view, if there is one.
ShowPlayfields
	move.l	PlaneBytes,d4
	move.l	ShownViews+VIEW_POINTER,d0	; d0, d1 = the odd and the even planes
	move.l	VIEW_POINTER(a0),d1
	move.w	VIEW_DELAY(a0),d2
	tst.l	GameFrontRing
	bne.s	ShowDelays
	move.l	d0,d1			; a single playfield has both
	add.l	d4,d1
	add.l	d4,d4
	move.w	ShownViews+VIEW_DELAY,d2
ShowDelays
	lsl.w	#4,d2
	or.w	ShownViews+VIEW_DELAY,d2
	move.l	GameCopperScroll,a1
	move.w	d2,2(a1)
	addq.l	#4,a1
	moveq	#5,d3
ShowPlane
	move.w	d0,6(a1)
	swap	d0
	move.w	d0,2(a1)
	swap	d0
	addq.l	#8,a1
	add.l	d4,d0
	exg	d0,d1
	dbra	d3,ShowPlane
	rts

; Writes the pointers and the control words of each attached pair.
ShowShip
	move.l	GameShipFrameBytes,d0
	lsr.l	#2,d0
	mulu	ShipFrame,d0
	lsl.l	#2,d0
	add.l	GameShip,d0
	move.l	d0,a0
	move.l	GameCopperSprites,a1
	move.w	GameShipRows,d4
	move.w	ShipY,d0
	add.w	GameShipTop,d0		; VSTART
	move.w	d0,d1
	add.w	d4,d1			; VSTOP
	moveq	#0,d2
	lsl.w	#8,d0
	addx.b	d2,d2			; their ninth bits, and then HSTART's lowest
	lsl.w	#8,d1
	addx.b	d2,d2
	move.w	ShipX,d3
	add.w	#SHIP_LEFT,d3
	lsr.w	#1,d3
	addx.b	d2,d2
	move.b	d3,d0			; d0 = POS
	move.b	d2,d1			; d1 = CTL
	addq.w	#2,d4
	lsl.w	#2,d4			; d4 = a sprite's bytes
	move.w	GameShipPairs,d3
	bra.s	ShowNextPair
ShowPair
	bclr	#7,d1
	bsr.s	ShowSprite
	bset	#7,d1			; attached
	bsr.s	ShowSprite
	addq.b	#8,d0
ShowNextPair
	dbra	d3,ShowPair
	rts
ShowSprite
	movem.w	d0-d1,(a0)
	move.l	a0,d2
	move.w	d2,6(a1)
	swap	d2
	move.w	d2,2(a1)
	addq.l	#8,a1
	add.w	d4,a0
	rts

ShowColors
	lea	NextColors,a0
	move.l	GameCopperColors,a1
	addq.l	#2,a1
	moveq	#31,d0
ShowColor
	move.w	(a0)+,(a1)
	addq.l	#4,a1
	dbra	d0,ShowColor
	rts

; Settings, which Playfield fills in as it builds the disk
	even
GameFreezeTick		dc.l	0	; -1 to play for ever
GameWaves		dc.l	0	; the list of a paths file
GameFirstWave		dc.w	0	; -1 for the level's own start
GameBuffers		dc.l	0	; they reach to the end of chip RAM
GameBobRing0		dc.l	0
GameBobRing1		dc.l	0
GameFrontRing		dc.l	0	; 0 with a single playfield
GameSaves		dc.l	0
GameSaveBytes		dc.l	0
GameScratch		dc.l	0
GameBobMap		dc.l	0
GameFrontMap		dc.l	0
GameBobTable		dc.l	0
GameBobCount		dc.w	0
GameBlockRows		dc.w	0
GamePlanes		dc.w	0
GameSceneryPlanes	dc.w	0
GameBobScroll		ds.b	SCROLL_SIZE
GameFrontScroll		ds.b	SCROLL_SIZE
GameCopperSprites	dc.l	0
GameCopperScroll	dc.l	0
GameCopperColors	dc.l	0
GameColors		ds.w	32
GameWaveColors		dc.w	0	; the most that a wave may load
GameShip		dc.l	0
GameShipFrameBytes	dc.l	0
GameShipFrames		dc.w	0
GameShipFrameTicks	dc.w	0
GameShipPairs		dc.w	0
GameShipRows		dc.w	0
GameShipTop		dc.w	0	; VSTART of a ship whose y is 0
GameShipMaxX		dc.w	0
GameShipMaxY		dc.w	0

; Variables
ShipX			dc.w	0
ShipY			dc.w	0
ShipFrame		dc.w	0
ShipFrameTick		dc.w	0
GameTick		dc.l	0
Fields			dc.w	0
MissedFields		dc.w	0	; in which a tick was due, and not ready
TickIsReady		dc.b	0
SecondFieldIsDue	dc.b	0
GameIsFrozen		dc.b	0
	even
PlaneBytes		dc.l	0
HiddenBuffer		dc.l	Buffer0
ShownBuffer		dc.l	Buffer1
Buffer0			ds.b	BUFFER_SIZE
Buffer1			ds.b	BUFFER_SIZE
FrontRing		ds.b	RING_SIZE
NextViews		ds.l	5	; the BOBs' playfield, then the foreground in each field
ShownViews		ds.l	5
NextColors		ds.w	32
PathState		ds.b	PATH_STATE_SIZE
	even
			ds.b	512
StackTop
GameEnd
