/* A project and its history, which is a list of whole projects that share what they can. */
#pragma once

#include "pf-project.h"

#define PF_MAX_HISTORY_BYTES ((gsize) 256 << 20)

typedef struct PfDocument PfDocument;

PfDocument *pf_document_new (const PfProject *project);
void pf_document_free (PfDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PfDocument, pf_document_free)

const PfProject *pf_document_get_project (const PfDocument *document);

/* A copy of the project to edit. Commit it, or drop it and nothing has happened. */
PfProject *pf_document_begin (const PfDocument *document);

/* Makes @draft the project, as one undo step called @label; it must not be written afterwards.
 * A draft that changes nothing adds no step, and one that could not be loaded again is refused.
 * Steps in a row that have the same @merge_key, unless it is NULL, become one. */
gboolean pf_document_commit (PfDocument *document, const PfProject *draft, const char *label,
                             const char *merge_key, GError **error);

/* NULL when there is nothing to undo or redo. */
const char *pf_document_get_undo_label (const PfDocument *document);
const char *pf_document_get_redo_label (const PfDocument *document);
gboolean pf_document_undo (PfDocument *document);
gboolean pf_document_redo (PfDocument *document);

/* Says which project the file on disk holds; NULL if none. */
void pf_document_set_saved (PfDocument *document, const PfProject *saved);
gboolean pf_document_is_modified (const PfDocument *document);

/* About how much memory the undo steps hold. The oldest go when it passes the limit. */
gsize pf_document_get_history_bytes (const PfDocument *document);
