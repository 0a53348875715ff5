/* Rows of cells are most of a large project, and Jansson reads text a byte at a time. So they are
 * set aside before it parses the rest, in which a ticket stands for each. */
#pragma once

#include <glib.h>

typedef struct
{
  GString *json; /* everything else, on the same lines as before */
  GPtrArray *rows;
} PfRowShelf;

PfRowShelf pf_row_shelf_new (const char *text, gsize length);
void pf_row_shelf_clear (PfRowShelf *shelf);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PfRowShelf, pf_row_shelf_clear)

/* The row that @text is the ticket for, or else @text itself. */
const char *pf_row_shelf_get (const PfRowShelf *shelf, const char *text);
