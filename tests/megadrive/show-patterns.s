; Draws plane A of an exported scene called Shop from its placed patterns alone.

	include	routines/md-start.s
	include	all.s

Main:
	lea	MD_RAM+4,a5
	lea	ShopScreen,a0
	bsr	MdLoadScene
	movem.w	MD_SCREEN_PLANE_COLUMNS(a0),d4-d5
	lea	ShopPlaneAPatterns,a0
	bsr	MdDrawPlacements
Idle:
	bsr	MdWaitBlank
	bsr	MdShow
	addq.l	#1,MD_RAM
	bra.s	Idle
