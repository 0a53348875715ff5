/* What every importer is given. Importers only add to a draft: when one fails, the draft is
 * dropped and nothing has changed. */
#pragma once

#include "pf-project.h"

typedef struct
{
  const char *path; /* for messages, names and neighbouring files */
  GBytes *bytes;
  const char *kind;  /* --as: "scene", "tiles", "sprite", "palette", "collision"...; or NULL */
  PfId scene;        /* the one that takes collision, waves or a palette; 0 for the first */
  PfPoint frame_px;  /* of a sprite sheet; 0 x 0 if not given */
  gboolean no_flips; /* keeps mirrored tiles apart */
  gboolean link;     /* the art follows its file */

  GPtrArray *notes; /* of char *: what the user should be told was changed or left out */
  PfId result;      /* set to the item most worth showing */
} PfImport;

/* @project may be empty, without even a scene or a palette. */
typedef gboolean (*PfImportFunc) (PfImport *import, PfProject *project, GError **error);
