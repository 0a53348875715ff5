n equ 2
m=(n+1)*3<<1
pair macro
l\@ dc.\0 \1,\2
 endm
a.1: dc.w a.2-*,$FF&%101,'ab' ; note
 if m>1
 pair.b 1,-2
 else
 ds.l n
 endif
 rept 2
 dcb.b 3,@7
 endr
 even
a.2 dc.l a.1
 cnop 0,4
 rsreset
x rs.w 2
