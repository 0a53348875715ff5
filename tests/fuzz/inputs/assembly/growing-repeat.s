n equ 2
m=(n+1)*3<<1
paia.1: dc.w a.2-*,$FF&%101,'ab' ; note
 if m¾0ößž–Ñ• 1,-2 else
 ds.l n
 endif
 rept ²
 dcb.b 3,@7
 endr
 even
a.3 dc.l a.1
 cnop 0,4
 rsreset
x rs.w 2
Æ