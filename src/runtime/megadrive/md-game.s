; The game that Run builds. Free to use without attribution.
;
; The export follows this program in the ROM, and then the game's own table. A pass of the loop is
; one field: the player and the camera move in each, and the waves in every second one.

	include	md-hardware.s
	include	md-start.s
	include	md-pad.s
	include	md-scene.s
	include	md-sprites.s
	include	path-player.s
	include	collision.s

; The game's table
GAME_FREEZE	equ	0	; long: the field to stay at, or -1
GAME_SCROLLED	equ	4	; long: half pixels, at the start
GAME_WAVES	equ	8	; long: the list to start with
GAME_FIRST_WAVE	equ	12	; its place in that list, or -1 for the level's start
GAME_FIRST_SCENE	equ	14
GAME_SCENES	equ	16

SCENE_SCREEN	equ	0	; five longs
SCENE_RULES	equ	4
SCENE_GRID	equ	8
SCENE_MARKERS	equ	12
SCENE_WAVES	equ	16
SCENE_SHIP_X	equ	20	; an axis: its place at rest, least, most, and on the screen at 0
SCENE_SHIP_Y	equ	28
SCENE_SIZE	equ	36

AXIS_REST	equ	0
AXIS_LEAST	equ	2
AXIS_MOST	equ	4
AXIS_ORIGIN	equ	6

SHIP_SPEED	equ	2	; pixels a field
CAMERA_SPEED	equ	4	; in a scene with no player
CAMERA_WRAP	equ	6553600

; RAM
Pictures	equ	MD_RAM		; long: shown since power-on
Fields	equ	Pictures+4	; long: played in this scene
Scrolled	equ	Fields+4	; long: half pixels
Camera	equ	Scrolled+4	; two longs
Ship	equ	Camera+8	; two words
Walker	equ	Ship+4
View	equ	Walker+WALKER_SIZE
Paths	equ	View+MD_VIEW_SIZE

GameTable:
	dc.l	0			; the builder puts its address here

; From here on a4 is the scene's screen table, a5 the view, and a6 the scene.
Main:
	lea	View,a5
	movea.l	GameTable(pc),a2
	move.w	GAME_FIRST_SCENE(a2),d0
	bsr	ChooseScene
	move.l	GAME_SCROLLED(a2),Scrolled
	movea.l	GAME_WAVES(a2),a1
	move.w	GAME_FIRST_WAVE(a2),d2
	movea.l	SCENE_RULES(a6),a0
	movem.l	RULES_START_X(a0),d0-d1	; not used if the scene has no player
	bsr	StartScene

NextField:
	bsr	PlaceCamera
	bsr	MdScroll
	bsr	AddPlayer
	lea	Paths+PATH_SLOTS,a0
	bsr	MdAddAliens
	bsr	MdWaitBlank
	bsr	MdShow
	addq.l	#1,Pictures

	moveq	#0,d0			; a game that will freeze has no input
	movea.l	GameTable(pc),a2
	move.l	GAME_FREEZE(a2),d1
	bpl.s	CheckFreeze
	bsr	MdReadPad
	bra.s	Play
CheckFreeze:
	cmp.l	Fields,d1
	beq.s	NextField
Play:
	addq.l	#1,Fields
	bsr	MovePlayer
	btst	#0,Fields+3
	bne.s	NextField
	lea	Paths,a0
	movem.w	Ship,d0-d1
	bsr	PathLevelTick
	bra.s	NextField

; Sets a4 and a6 for scene d0.w.
ChooseScene:
	movea.l	GameTable(pc),a6
	mulu	#SCENE_SIZE,d0
	lea	GAME_SCENES(a6,d0.l),a6
	movea.l	SCENE_SCREEN(a6),a4
	rts

; Starts the chosen scene with the player at d0.l, d1.l, and wave d2.w of the list at a1.
StartScene:
	clr.l	Fields
	clr.l	Camera
	clr.l	Camera+4
	move.w	SCENE_SHIP_X+AXIS_REST(a6),Ship
	move.w	SCENE_SHIP_Y+AXIS_REST(a6),Ship+2
	tst.l	MD_SCREEN_PLAYER(a4)
	beq.s	StartScreen
	movea.l	SCENE_RULES(a6),a0
	lea	Walker,a3
	bsr	WalkerStart
StartScreen:
	movea.l	a4,a0
	bsr	MdLoadScene
	lea	Paths,a0
	move.w	d2,d0
	bmi	PathStartLevel
	bra	PathStartLevelAt

; d0.w holds the buttons.
MovePlayer:
	tst.w	MD_SCREEN_SCROLL(a4)
	bne.s	Fly
	tst.l	MD_SCREEN_PLAYER(a4)
	beq	Look
	movem.l	SCENE_RULES(a6),a0-a2
	lea	Walker,a3
	bsr	WalkerStep
	beq.s	Moved
	movea.l	d0,a2			; an exit
	move.w	MARKER_TO_SCENE(a2),d0
	bmi.s	Moved
	bsr	ChooseScene
	clr.l	Scrolled
	movem.l	MARKER_TO_X(a2),d0-d1
	movea.l	SCENE_WAVES(a6),a1
	moveq	#-1,d2
	bra	StartScene
Moved:
	rts

Fly:
	moveq	#0,d1
	move.w	MD_SCREEN_SCROLL(a4),d1
	add.l	Scrolled,d1
	cmpi.l	#2*CAMERA_WRAP,d1
	bcs.s	KeepScrolled
	subi.l	#2*CAMERA_WRAP,d1
KeepScrolled:
	move.l	d1,Scrolled
	lea	Ship+2,a0
	lea	SCENE_SHIP_Y(a6),a1
	bsr.s	FlyAxis
	lea	Ship,a0
	lea	SCENE_SHIP_X(a6),a1
FlyAxis:
	bsr.s	NextAxis
	muls	#SHIP_SPEED,d1
	add.w	(a0),d1
	cmp.w	AXIS_LEAST(a1),d1
	blt.s	Moved
	cmp.w	AXIS_MOST(a1),d1
	bgt.s	Moved
	move.w	d1,(a0)
	rts

; With nobody to walk, the pad moves the camera.
Look:
	lea	Camera+4,a0
	bsr.s	LookAxis
	lea	Camera,a0
LookAxis:
	bsr.s	NextAxis
	muls	#CAMERA_SPEED,d1
	add.l	d1,(a0)
	rts

; Shifts two buttons out of d0.w, and gives d1.w = -1, 0 or 1 for them.
NextAxis:
	moveq	#0,d1
	lsr.w	#1,d0
	subx.w	d1,d1
	lsr.w	#1,d0
	bcc.s	AxisRead
	addq.w	#1,d1
AxisRead:
	rts

; Gives the camera in d0.l and d1.l.
PlaceCamera:
	move.l	Scrolled,d0
	lsr.l	#1,d0
	moveq	#0,d1
	tst.w	MD_SCREEN_SCROLL(a4)
	bne.s	CameraPlaced
	movem.l	Camera,d0-d1
	move.l	MD_SCREEN_PLAYER(a4),d2
	beq.s	CameraChosen
	movea.l	d2,a0
	movem.w	MD_SHAPE_WIDTH(a0),d0-d1
	movem.w	MD_SCREEN_WIDTH(a4),d2-d3
	sub.l	d2,d0
	sub.l	d3,d1
	asr.l	#1,d0
	asr.l	#1,d1
	add.l	Walker+WALKER_X,d0
	add.l	Walker+WALKER_Y,d1
CameraChosen:
	bsr	MdKeepInScene
CameraPlaced:
	movem.l	d0-d1,Camera
	rts

AddPlayer:
	move.l	MD_SCREEN_PLAYER(a4),d0
	beq.s	PlayerAdded
	movea.l	d0,a0
	move.w	MD_SCREEN_PLAYER+4(a4),d2
	tst.w	MD_SCREEN_SCROLL(a4)
	bne.s	AddShip
	movem.l	Walker+WALKER_X,d0-d1
	sub.l	Camera,d0
	sub.l	Camera+4,d1
	move.w	Walker+WALKER_FRAME,d3
	bra	MdAddSprite
AddShip:
	movem.w	Ship,d0-d1
	add.w	SCENE_SHIP_X+AXIS_ORIGIN(a6),d0
	add.w	SCENE_SHIP_Y+AXIS_ORIGIN(a6),d1
	moveq	#0,d3
	bra	MdAddSprite
PlayerAdded:
	rts
