/* The three spellings of a bundle. All hold the bytes of pf_bundle_link. */
#pragma once

#include "pf-export-settings.h"
#include "pf-file-set.h"
#include "pf-listing.h"

/* all.s, and NAME.s for each listing. */
void pf_write_assembly (const PfBundle *bundle, PfDialect dialect, PfFileSet *files);

/* all.s, and NAME.bin for each listing. Raw bytes cannot be relocated, so all.s takes a listing
 * that holds addresses from a NAME.s instead. */
void pf_write_binary (const PfBundle *bundle, PfDialect dialect, PfFileSet *files);

/* all.h, and NAME.c for each listing. It adds the arrays' names to @bundle's symbols. */
void pf_write_c (PfBundle *bundle, PfFileSet *files);

/* Exported text is the same in every language, so that it does not depend on who exports it. */
#define PF_EXPORT_NOTICE "Exported by Playfield. The next export replaces this file."
