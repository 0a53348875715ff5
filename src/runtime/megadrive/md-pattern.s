; Draws patterns into a Mega Drive plane. Free to use without attribution.
; Needs md-hardware.s.

; MdDrawPattern writes every cell of one table, wrapping at the plane's edges.
;   a1    the table of offsets       d0.w  base word, added to each
;   d1.w  rows-1                     d2.w  columns-1
;   d3.l  write command of the top left cell
;   d4.w  the plane's columns        d5.w  the plane's rows
; Keeps every register.
MdDrawPattern:
	movem.l	d1/d3-d7/a1-a3,-(sp)
	swap	d3			; the low word now counts bytes within 16 KB
	add.w	d4,d4
	movea.w	d4,a2			; bytes in a row
	mulu	d4,d5
	subq.w	#1,d4			; the address bits of the column
	subq.w	#1,d5			; and of the whole cell
MdPatternRow:
	movea.l	d3,a3
	move.w	d2,d6
MdPatternCell:
	move.l	d3,d7
	swap	d7
	move.l	d7,VDP_CONTROL
	move.w	(a1)+,d7
	add.w	d0,d7
	move.w	d7,VDP_DATA
	move.w	d3,d7			; step, with no carry out of the column
	addq.w	#2,d7
	eor.w	d3,d7
	and.w	d4,d7
	eor.w	d7,d3
	dbra	d6,MdPatternCell
	move.l	a3,d3
	move.w	d3,d7			; step, with no carry out of the plane
	add.w	a2,d7
	eor.w	d3,d7
	and.w	d5,d7
	eor.w	d7,d3
	dbra	d1,MdPatternRow
	movem.l	(sp)+,d1/d3-d7/a1-a3
	rts

; MdDrawPlacements draws a layer's list of placed patterns, in order.
;   a0    the list
;   d4.w  the plane's columns        d5.w  the plane's rows
; Keeps every register.
MdDrawPlacements:
	movem.l	d0-d3/d6/a0-a1,-(sp)
	move.w	(a0)+,d6
	bra.s	MdPlacementsLeft
MdPlacement:
	movea.l	(a0)+,a1
	movem.w	(a0)+,d0-d2
	move.l	(a0)+,d3
	bsr	MdDrawPattern
MdPlacementsLeft:
	dbra	d6,MdPlacement
	movem.l	(sp)+,d0-d3/d6/a0-a1
	rts
