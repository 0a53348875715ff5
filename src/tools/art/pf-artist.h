/* The pixel editor without its window: gestures in pixels go in, and drafts come out. */
#pragma once

#include "pf-clip.h"
#include "pf-draw.h"
#include "pf-subject.h"

#define PF_MAX_NIB_PX 16

typedef enum
{
  PF_ARTIST_PENCIL,
  PF_ARTIST_ERASER,
  PF_ARTIST_LINE,
  PF_ARTIST_RECTANGLE,
  PF_ARTIST_BOX,
  PF_ARTIST_FILL,
  PF_ARTIST_EYEDROPPER,
  PF_ARTIST_SELECT,
  PF_ARTIST_WAND,
  PF_ARTIST_MOVE,
} PfArtistTool;

typedef struct
{
  PfPoint px;
  gboolean secondary, shift, control, alt;
} PfArtistTouch;

typedef struct
{
  /* Settings, which the caller may change between gestures. */
  PfArtistTool tool;
  int32_t values[2]; /* what the primary and the secondary button draw */
  int32_t nib_px;
  gboolean unshares; /* on a map, a stroke changes copies of shared tiles */
  gboolean wraps;    /* what leaves a tile or a frame comes in at the other side */

  /* To read. */
  const PfProject *project;
  PfSubject subject;        /* the eyedropper changes its line */
  const PfMarquee *marquee; /* or NULL */
  const PfClip *clipboard;  /* or NULL */
  PfProject *draft;         /* the edit so far; NULL if there is none */
  const char *label;        /* translated, for that edit */
  GError *error;            /* why there is no draft after all */

  /* Private. */
  gboolean pressed, dragged;
  PfArtistTool acting;
  PfArtistTouch start;
  PfPoint last_px, copied_from_px;
  gboolean has_last_px;
  const PfMarquee *marquee_before;
  const PfProject *base;
  PfTileUse *uses;
  /* A moved or pasted piece floats: until something else changes, it can move on without harm to
   * what lies under it. */
  struct
  {
    const PfProject *under, *over;
    const PfClip *clip;
  } floating;
} PfArtist;

PfArtist *pf_artist_new (void);
void pf_artist_free (PfArtist *artist);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PfArtist, pf_artist_free)

/* Call it first, and whenever the committed project or the subject may have changed. */
void pf_artist_follow (PfArtist *artist, const PfProject *project, PfSubject subject);

void pf_artist_press (PfArtist *artist, PfArtistTouch touch);
void pf_artist_drag (PfArtist *artist, PfArtistTouch touch);
void pf_artist_cancel (PfArtist *artist);

/* Ends a gesture or a command, and returns the draft to commit under `label`, or NULL. */
PfProject *pf_artist_finish (PfArtist *artist, GError **error);

/* The pixels that the nib covers. */
PfRect pf_artist_nib (const PfArtist *artist, PfPoint at);

/* Takes @marquee, which may be NULL. */
void pf_artist_select (PfArtist *artist, const PfMarquee *marquee);

/* Commands. They work on the selection, or else on the whole of a tile or a frame. */
void pf_artist_copy (PfArtist *artist);
void pf_artist_erase (PfArtist *artist);
void pf_artist_flip (PfArtist *artist, gboolean vertically);
void pf_artist_shift (PfArtist *artist, PfPoint by); /* what falls off comes in opposite */

/* Where it was copied from if that lies within @view_px, and otherwise in the middle. */
void pf_artist_paste (PfArtist *artist, PfRect view_px);
