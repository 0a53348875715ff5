/* Animations and sheets as sprites. */
#pragma once

#include "pf-art-file.h"
#include "pf-import.h"

gboolean pf_import_sprite (PfImport *import, PfProject *project, PfArtFile *art, GError **error);

/* Gives a linked sprite the frames of @art, read as its link says. */
gboolean pf_reload_sprite (PfImport *import, PfProject *project, PfSprite *sprite, PfArtFile *art,
                           GError **error);
