/* The selected cells. It never changes once made; release it with pf_node_unref. */
#pragma once

#include "pf-surface.h"

#define PF_ALL_BITS 0xFFFFFFFFU

typedef struct
{
  PfNode node;
  PfRect bounds;      /* tight, and never empty: the empty set is NULL */
  const PfGrid *mask; /* the size of the bounds, not 0 where selected; NULL if all of them are */
} PfMarquee;
PF_DECLARE_NODE (PfMarquee, pf_marquee_type)

typedef enum
{
  PF_SELECT_REPLACE,
  PF_SELECT_ADD,       /* Shift */
  PF_SELECT_SUBTRACT,  /* Ctrl */
  PF_SELECT_INTERSECT, /* both */
} PfSelectMode;

static inline PfSelectMode
pf_select_mode (gboolean shift, gboolean control)
{
  return (PfSelectMode) ((shift ? PF_SELECT_ADD : 0) | (control ? PF_SELECT_SUBTRACT : 0));
}

/* The part of @area that lies on the surface. */
PfMarquee *pf_marquee_new_rect (const PfSurface *surface, PfRect area);

/* Every cell whose @bits are those of the cell at @at. */
PfMarquee *pf_marquee_new_same (const PfSurface *surface, PfPoint at, PfCell bits);

/* Those of them that @at reaches by steps across and down, staying @within unless that is NULL. */
PfMarquee *pf_marquee_new_connected (const PfSurface *surface, PfPoint at, PfCell bits,
                                     const PfMarquee *within);

/* The cells of @mask that are not 0, with its corner at @corner. */
PfMarquee *pf_marquee_new_mask (const PfGrid *mask, PfPoint corner);

/* Either may be NULL. */
PfMarquee *pf_marquee_combine (const PfMarquee *old, const PfMarquee *other, PfSelectMode mode);

static inline gboolean
pf_marquee_contains (const PfMarquee *selection, int32_t x, int32_t y)
{
  return selection != NULL && pf_rect_contains (selection->bounds, x, y)
         && (selection->mask == NULL
             || pf_grid_get (selection->mask, x - selection->bounds.x, y - selection->bounds.y));
}

/* Gives each stretch of the outline that lies in @area, from one cell corner to another. */
typedef void (*PfEdgeFunc) (PfPoint from, PfPoint to, gpointer data);
void pf_marquee_outline (const PfMarquee *selection, PfRect area, PfEdgeFunc edge, gpointer data);
