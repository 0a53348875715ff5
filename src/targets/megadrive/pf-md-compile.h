/* The export: palettes, tiles, sprites, patterns, maps, and the tables that md-scene.s reads. */
#pragma once

#include "pf-md-plan.h"

/* An export in the making. */
typedef struct
{
  const PfProject *project;
  PfBundle *bundle;
  GHashTable *labels;             /* an item's id -> its colours, tiles or screen table */
  GHashTable *shapes;             /* a sprite's id -> its shape */
  GHashTable *patterns;           /* a pattern's id -> its tables, for pf-md-patterns.c */
  const char *black, *blank_tile; /* written when a scene first needs them */
} PfMdExport;

/* Returns the label of each scene's screen table, by the scene's id. */
GHashTable *pf_md_compile (const PfProject *project, PfBundle *bundle);

/* The size of an exported map entry. */
int pf_md_map_bits (const PfExportSettings *settings);

/* A whole layer's entries, row by row. */
uint16_t *pf_md_read_map (const PfMdPlan *plan, PfLayerRole role);

void pf_md_write_patterns (PfMdExport *export);
void pf_md_write_placements (PfMdExport *export, const PfMdPlan *plan, PfLayerRole role);
void pf_md_write_scene (PfMdExport *export, const PfMdPlan *plan);

/* "PlaneA" and so on, for labels. */
const char *pf_md_layer_word (PfLayerRole role);

/* One line of one word, and of several in decimal. */
void pf_md_put_word (PfListing *listing, int32_t value, const char *comment);
void pf_md_put_numbers (PfListing *listing, const int32_t *values, gsize count,
                        const char *comment);
#define PF_MD_PUT_NUMBERS(listing, comment, ...)                                                   \
  pf_md_put_numbers ((listing), (const int32_t[]){ __VA_ARGS__ },                                  \
                     G_N_ELEMENTS (((const int32_t[]){ __VA_ARGS__ })), (comment))

/* One line of a label's address, or of 0 for NULL. */
void pf_md_put_address (PfListing *listing, const char *symbol, const char *comment);

static inline const char *
pf_md_label (GHashTable *labels, PfId id)
{
  return g_hash_table_lookup (labels, GINT_TO_POINTER (id));
}
