/* IFF ILBM, as Deluxe Paint writes it, and its chunky relative PBM. */
#pragma once

#include "pf-picture.h"

gboolean pf_ilbm_detect (GBytes *bytes);

/* Up to 8 planes keep their indices. HAM, and 24 or 32 planes, become true colour. */
PfPicture *pf_ilbm_read (GBytes *bytes, GError **error);

/* An indexed picture in as few planes as its palette needs, packed with ByteRun1. */
GBytes *pf_ilbm_write (const PfPicture *picture, GError **error);
