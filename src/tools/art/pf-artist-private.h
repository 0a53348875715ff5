/* Shared by the artist's gestures and its floating piece. */
#pragma once

#include "pf-artist.h"

gboolean pf_artist_is_on_map (const PfArtist *artist);
void pf_artist_keep_marquee (const PfMarquee **slot, const PfMarquee *marquee);

/* Starts an edit of @project, from which each new draft is copied. */
void pf_artist_begin_edit (PfArtist *artist, const PfProject *project, const char *label);

/* The subject in the draft. Closing it passes any error to the artist. */
PfPixelEasel pf_artist_open_easel (const PfArtist *artist);
void pf_artist_close_easel (PfArtist *artist, PfPixelEasel *easel);

/* Begins an edit whose base lacks the floating piece. FALSE if there is nothing to lift. */
gboolean pf_artist_lift (PfArtist *artist, gboolean leaves_copy, const char *label);
void pf_artist_drag_piece (PfArtist *artist, PfArtistTouch touch);

/* Leaves the piece where it lies, for good. */
void pf_artist_sink (PfArtist *artist);
