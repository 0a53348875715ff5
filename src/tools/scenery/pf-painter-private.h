#pragma once

#include "pf-painter.h"

/* Notes that @before was selected without @draft, and that the present pick goes with it. */
void pf_painter_remember (PfPainter *painter, const PfProject *draft, PfPick before);

/* With a reference of its own to the marquee. */
PfPick pf_pick_ref (PfPick pick);
