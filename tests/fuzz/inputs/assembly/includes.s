 incdir lib
 include "a.s"
 incbin b,1,2
