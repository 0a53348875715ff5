/* The collision editor without its window: gestures in scene pixels go in, and drafts come out. */
#pragma once

#include "pf-clip.h"
#include "pf-draw.h"
#include "pf-kind-surface.h"
#include "pf-marker-tools.h"

typedef enum
{
  PF_COLLISION_DRAW, /* `shape` in `kind`; the secondary button makes cells free */
  PF_COLLISION_ERASE,
  PF_COLLISION_PICK,
  PF_COLLISION_SELECT,
  PF_COLLISION_WAND,
  PF_COLLISION_MOVE,
  PF_COLLISION_PASTE,
  PF_COLLISION_MARK_TILES, /* gives `kind` to the tile under the pointer, wherever it is used */
  PF_COLLISION_MOVE_MARKER,
  PF_COLLISION_ADD_MARKER, /* of `marker_kind` */
} PfCollisionTool;

typedef struct
{
  PfPoint px;
  gboolean secondary, shift, control; /* markers keep to the grid unless Control is held */
  int32_t slack_px;                   /* how near counts as on something */
} PfCollisionTouch;

typedef struct
{
  /* The caller may change these between gestures. */
  PfCollisionTool tool;
  PfShape shape;
  int32_t kind;
  PfMarkerKind marker_kind;
  const PfMarquee *selection; /* or NULL */
  PfId marker;                /* the selected one, or 0 */

  /* To read. */
  const PfClip *clipboard; /* or NULL */
  PfProject *draft;        /* the gesture so far; NULL if it edits nothing */
  const char *label;       /* of its undo step, translated */

  /* The gesture's beginning. */
  const PfProject *base;
  PfId scene;
  PfCollisionTouch first, last;
  const PfMarquee *old_selection;
  PfId old_marker;
  PfEdges edges;
} PfCollisionTools;

void pf_collision_tools_clear (PfCollisionTools *tools);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PfCollisionTools, pf_collision_tools_clear)

void pf_collision_tools_press (PfCollisionTools *tools, const PfProject *project, PfId scene,
                               PfCollisionTouch touch);
void pf_collision_tools_drag (PfCollisionTools *tools, PfCollisionTouch touch);

/* The draft to commit, or NULL. */
PfProject *pf_collision_tools_release (PfCollisionTools *tools);
void pf_collision_tools_cancel (PfCollisionTools *tools);

/* Where the clipboard's corner goes when the pointer is on this cell. */
PfPoint pf_collision_tools_paste_corner (const PfCollisionTools *tools, PfPoint cell);

typedef enum
{
  PF_CELLS_COPY,
  PF_CELLS_CUT,
  PF_CELLS_FILL,
  PF_CELLS_FREE,
  PF_CELLS_FLIP_ACROSS,
  PF_CELLS_FLIP_DOWN,
  /* With nothing selected, these apply to the whole scene. */
  PF_CELLS_INVERT,
  PF_CELLS_FOLLOW_SCENERY,
  PF_CELLS_KEEP, /* paints what the scenery gives, so that it no longer depends on it */
  PF_CELLS_CHECK_AGAIN,
} PfCellsCommand;

void pf_collision_tools_run (PfCollisionTools *tools, PfCellsCommand command, PfProject *draft,
                             PfId scene);
