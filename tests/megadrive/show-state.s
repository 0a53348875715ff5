; Writes the VDP state that follows it through the ports, and idles.

	include	md-hardware.s
	include	md-start.s

Main:
	lea	State(pc),a2
	moveq	#18,d1			; registers 0 to 18, as commands
SetRegister:
	move.w	(a2)+,VDP_CONTROL
	dbra	d1,SetRegister
	move.l	#VDP_CRAM_WRITE,d0
	moveq	#63,d1
	bsr.s	Copy
	move.l	#VDP_VSRAM_WRITE,d0
	moveq	#39,d1
	bsr.s	Copy
	move.l	#VDP_VRAM_WRITE,d0
	move.w	#$7FFF,d1
	bsr.s	Copy
Idle:
	bra.s	Idle

Copy:
	move.l	d0,VDP_CONTROL
CopyWord:
	move.w	(a2)+,VDP_DATA
	dbra	d1,CopyWord
	rts

State:
