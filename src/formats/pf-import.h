/* What every importer is given. Importers only add to a draft: when one fails, the draft is
 * dropped and nothing has changed. */
#pragma once

#include "pf-art-options.h"
#include "pf-project.h"

typedef struct
{
  const char *path;  /* for messages, names and neighbouring files */
  GBytes *bytes;     /* empty for a folder */
  const char *kind;  /* --as: "scene", "tiles", "sprite", "palette", "collision"...; or NULL */
  PfId scene;        /* the one that takes collision, waves or a palette; 0 for the first */
  PfPoint frame_px;  /* of a sprite sheet; 0 x 0 if not given */
  gboolean no_flips; /* keeps mirrored tiles apart */
  gboolean link;     /* the art follows its file */
  PfArtOptions art;

  /* A game's own data says little about itself. The rest of its layout is project->export. */
  int32_t depth;     /* bitplanes; 0 for the usual number */
  PfPoint cells;     /* the size of a map or a pattern; a side that is 0 is worked out */
  int32_t base_word; /* added to each entry of a map or a pattern */

  GPtrArray *notes; /* of char *: what the user should be told was changed or left out */
  PfId result;      /* set to the item most worth showing */
  PfArtReport report;
} PfImport;

/* @project may be empty, without even a scene or a palette. */
typedef gboolean (*PfImportFunc) (PfImport *import, PfProject *project, GError **error);

void pf_import_note (PfImport *import, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The file's name without its folder and extensions, as UTF-8. */
char *pf_import_name (const PfImport *import);

/* The scene that import->scene names, or the first, or else a new one; writable. */
PfScene *pf_import_scene (const PfImport *import, PfProject *project);
