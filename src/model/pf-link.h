/* The file that a tileset or a sprite was imported from, and follows. */
#pragma once

#include "pf-node.h"

#define PF_NO_KEY (-1)
#define PF_MAX_SHEET_GAP_PX 4096

typedef enum
{
  PF_COLORS_AUTOMATIC, /* keeps the indices, in a palette line with room; or else fits */
  PF_COLORS_KEEP,      /* keeps the indices, and leaves the project's palette alone */
  PF_COLORS_REPLACE,   /* keeps the indices, and overwrites the palette's entries */
  PF_COLORS_FIT,       /* goes by colour, whatever the indices are */
} PfColorChoice;

typedef struct
{
  PfNode node;
  char *path;     /* absolute here; the project file holds it relative to itself */
  char *checksum; /* of the file as it was last read */

  /* How to read it again. */
  PfColorChoice colors;
  int32_t line_shift; /* added to the palette lines of its indices */
  int32_t line;       /* the only one that its colours are fitted to, or -1 */
  gboolean no_flips;
  int32_t piece_width_px, piece_height_px; /* of a frame, or of a tile between gaps; or 0 */
  int32_t margin_px, spacing_px;
  int32_t key;      /* the 0xRRGGBB that is transparent, or PF_NO_KEY */
  PfId scene;       /* whose colours it uses */
  int32_t layer;    /* a PfLayerRole */
  gboolean has_map; /* the file is a picture of that whole layer */

  /* A hash of what each cell of a sheet held, which tells a moved tile from a redrawn one. */
  int32_t columns;
  PfNumbers cells;
} PfLink;
PF_DECLARE_NODE (PfLink, pf_link_type)
