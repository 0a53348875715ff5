m macro a,b
 ifc "\2",""
 dc.w \a,narg
 mexit
 endc
1$ dw [\b]
 endm
x m 1
 m <1,2>,3
 rept 2
 db reptn
 endr
 rem
 x
 erem
