/* Cells lifted off a surface: the clipboard, a selection being moved, a brush of many tiles.
 * Paste one with pf_clip_paste; move a selection by cutting it and pasting it elsewhere. */
#pragma once

#include "pf-marquee.h"

typedef struct
{
  PfNode node;
  const PfGrid *cells;
  const PfGrid *mask; /* the same size, 0 where the clip has a hole; NULL if it has none */
} PfClip;
PF_DECLARE_NODE (PfClip, pf_clip_type)

/* Shares @cells. */
PfClip *pf_clip_new (const PfGrid *cells);

/* A NULL @selection is the whole surface. */
PfClip *pf_clip_copy (const PfSurface *surface, const PfMarquee *selection);

/* The same, leaving @blank behind. */
PfClip *pf_clip_cut (const PfSurface *surface, const PfMarquee *selection, PfCell blank);

static inline gboolean
pf_clip_has (const PfClip *clip, int32_t x, int32_t y)
{
  return clip->mask != NULL ? pf_grid_get (clip->mask, x, y) != 0
                            : pf_rect_contains (pf_grid_bounds (clip->cells), x, y);
}

void pf_clip_paste (const PfClip *clip, const PfSurface *surface, PfPoint corner);

/* The cells that pasting at @corner covers, on the surface or off it. */
PfMarquee *pf_clip_select (const PfClip *clip, PfPoint corner);

/* Mirrored. A cell that has a tile also gets @toggle inverted: a map's flip bit, or 0. */
PfClip *pf_clip_flipped (const PfClip *clip, gboolean vertically, PfCell toggle);

/* Both return where the selection is afterwards. */
PfMarquee *pf_marquee_move (const PfMarquee *selection, const PfSurface *surface, PfPoint by,
                            PfCell blank);
PfMarquee *pf_marquee_flip (const PfMarquee *selection, const PfSurface *surface,
                            gboolean vertically, PfCell toggle, PfCell blank);
