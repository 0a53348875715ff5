 dc.l dive,dive,0,dive
dive dc.w done-*
first dc.w last-*,100,50,0,22
 dc.b 7,0,3,3,4,0,0,2,3,1,3,0
 dc.w $2C19,$E002,$E200,$0102,$E100,$E200,$E400,$0803,$E902,$0304,$E700,sub-first,0
sub dc.w $1010,$E800
last dc.w 0,0
done
