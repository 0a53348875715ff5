; Reads the Mega Drive's first pad. Free to use without attribution.
; Needs md-hardware.s, and the port set up as md-start.s leaves it.

; MdReadPad gives d0.w with a bit set for each that is held: 0 up, 1 down, 2 left, 3 right,
; 4 B, 5 C. Keeps every other register.
MdReadPad:
	move.b	IO_PAD_DATA,d0
	not.b	d0
	andi.w	#$3F,d0
	rts
