SceneHall:
 dc.w 3,0
 dc.l A,B
 dc.w 1
 dc.l Colours
 dc.w 0
 dc.l Rug
 dc.w $2000,2
 dc.l $407C0003
 dc.w 0
 dc.l Hello
 dc.w $8090
 dc.l $61000003
 dc.w 0,5,$2090,$2090
 dc.w 1
 dc.l A
 dc.w SCENE_ID_HALL,$FFFF,$FFFF,$FFFF
 dc.w 0,200,200,0,0
 dc.l A
 dc.w 0
 dc.l 0
SCENE_ID_HALL=3
FontTilesStart:
PlayerSpriteTilesStart:
A: dcb.b 3072,$11
B:
FontTilesEnd:
PlayerSpriteTilesEnd:
Colours: dcb.w 16,$0E00
Rug: dc.w 0,3,0,1,1,0
Hello: dc.b '! ',3
