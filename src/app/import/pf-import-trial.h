/* An import tried on a copy of the project, with pictures of the file and of the result. */
#pragma once

#include "pf-formats.h"

#include <cairo.h>
#include <gio/gio.h>

typedef struct
{
  const PfProject *base;
  const PfExportSettings *layout;
  PfImport import;

  const PfFormat *format; /* NULL if the file could not be read */
  PfProject *draft;       /* NULL after an error */
  GError *error;
  cairo_surface_t *before, *after; /* either may be NULL */
  PfPoint before_origin_px;        /* of a picture too large to show whole */
  char *summary;
  char *excerpt; /* of a text file that failed: numbered lines round the fault */
} PfImportTrial;

/* It holds @base and @layout, and copies @options and @path. */
PfImportTrial *pf_import_trial_new (const PfProject *base, const PfExportSettings *layout,
                                    const PfImport *options, const char *path);
void pf_import_trial_free (PfImportTrial *trial);

/* Any thread may run it. Once @cancellable is cancelled, it stops after the step that it is in. */
void pf_import_trial_run (PfImportTrial *trial, GCancellable *cancellable);

/* The kind that was asked for, or else the one that the file turned out to be; or NULL. */
const PfImportKind *pf_import_trial_get_kind (const PfImportTrial *trial);
