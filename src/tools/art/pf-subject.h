/* What the pixel tools draw on: a tile, a sprite's frame, or a layer as it shows. */
#pragma once

#include "pf-easel.h"
#include "pf-tile-care.h"

typedef enum
{
  PF_SUBJECT_TILE,
  PF_SUBJECT_FRAME,
  PF_SUBJECT_MAP,
} PfSubjectKind;

typedef struct
{
  PfSubjectKind kind;
  PfSite site;   /* the layer to draw on, or else the one whose colours are preferred */
  PfId item;     /* the tileset or the sprite; on a map, the layer's tileset */
  int32_t index; /* of the tile or the frame */
  int32_t line;  /* the palette line of a tile, and of new cells in a map */
} PfSubject;

/* NULL on a map, and if there is no such tile or frame. */
const PfPixels *pf_subject_pixels (const PfProject *project, PfSubject subject);

/* Empty if there is nothing to draw on. */
PfRect pf_subject_bounds (const PfProject *project, PfSubject subject);

/* The colours that it can hold, as a scene that shows it has them. */
PfColorRange pf_subject_colors (const PfProject *project, PfSubject subject);

/* A surface of pixels. Each is a PfCell with the value for its tile and, unless it is clear, the
 * palette line. On a map, a colour from one line becomes the nearest in the line of its cell. */
typedef struct
{
  PfSurface surface;
  GError *error; /* the tileset is full */

  /* Private. */
  PfProject *draft;
  PfSubject subject;
  PfEasel cells;
  const PfTileUse *uses;
  guint known_tiles;
} PfPixelEasel;

#define PF_PIXEL_BITS 0xFFU

/* It lasts until the draft is next copied or shown. An empty cell of a map gets a new tile. */
PfPixelEasel pf_pixel_easel_new (PfProject *draft, PfSubject subject);

/* On a map, gives a cell a copy of its tile before changing it, if other cells use that tile.
 * @uses were counted when the tileset had @tiles; later ones are such copies already. */
void pf_pixel_easel_unshare (PfPixelEasel *easel, const PfTileUse *uses, guint tiles);

void pf_pixel_easel_clear (PfPixelEasel *easel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PfPixelEasel, pf_pixel_easel_clear)
