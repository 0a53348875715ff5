#include "pf-document.h"

typedef struct
{
  const PfProject *project;
  char *label; /* of the edit that led here */
  gsize bytes;
} Step;

struct PfDocument
{
  GArray *steps;
  guint current;
  gsize history_bytes;
  char *merge_key;
  const PfProject *saved;
};

static Step *
step_at (const PfDocument *document, guint index)
{
  return &g_array_index (document->steps, Step, index);
}

static void
clear_step (gpointer data)
{
  Step *step = data;

  pf_node_unref (step->project);
  g_free (step->label);
}

static void
remove_step (PfDocument *document, guint index)
{
  document->history_bytes -= step_at (document, index)->bytes;
  g_array_remove_index (document->steps, index);
}

PfDocument *
pf_document_new (const PfProject *project)
{
  PfDocument *document = g_new0 (PfDocument, 1);
  const Step first = { pf_node_ref (project) };

  document->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (document->steps, clear_step);
  g_array_append_val (document->steps, first);
  document->saved = pf_node_ref (project);
  return document;
}

void
pf_document_free (PfDocument *document)
{
  g_array_unref (document->steps);
  g_free (document->merge_key);
  pf_node_unref (document->saved);
  g_free (document);
}

const PfProject *
pf_document_get_project (const PfDocument *document)
{
  return step_at (document, document->current)->project;
}

PfProject *
pf_document_begin (const PfDocument *document)
{
  return pf_node_copy (pf_document_get_project (document));
}

static void
push_step (PfDocument *document, const PfProject *project, const char *label)
{
  const Step step = { pf_node_ref (project), g_strdup (label),
                      pf_node_weigh (project, pf_document_get_project (document)) };

  g_array_append_val (document->steps, step);
  document->current++;
  document->history_bytes += step.bytes;
  for (; document->history_bytes > PF_MAX_HISTORY_BYTES && document->current > 1;
       document->current--)
    remove_step (document, 0);
}

gboolean
pf_document_commit (PfDocument *document, const PfProject *draft, const char *label,
                    const char *merge_key, GError **error)
{
  if (pf_node_equal (draft, pf_document_get_project (document)))
    return TRUE;
  if (!pf_node_check (draft, pf_document_get_project (document), error))
    return FALSE;

  if (merge_key != NULL && g_strcmp0 (merge_key, document->merge_key) == 0)
    document->current--;
  while (document->steps->len > document->current + 1)
    remove_step (document, document->steps->len - 1);
  g_clear_pointer (&document->merge_key, g_free);

  /* Merged steps can cancel out. */
  if (merge_key == NULL || !pf_node_equal (draft, pf_document_get_project (document)))
    {
      push_step (document, draft, label);
      document->merge_key = g_strdup (merge_key);
    }
  return TRUE;
}

const char *
pf_document_get_undo_label (const PfDocument *document)
{
  return document->current > 0 ? step_at (document, document->current)->label : NULL;
}

const char *
pf_document_get_redo_label (const PfDocument *document)
{
  return document->current + 1 < document->steps->len
             ? step_at (document, document->current + 1)->label
             : NULL;
}

static gboolean
go_to (PfDocument *document, guint index)
{
  if (index >= document->steps->len)
    return FALSE;
  document->current = index;
  g_clear_pointer (&document->merge_key, g_free);
  return TRUE;
}

gboolean
pf_document_undo (PfDocument *document)
{
  return go_to (document, document->current - 1);
}

gboolean
pf_document_redo (PfDocument *document)
{
  return go_to (document, document->current + 1);
}

void
pf_document_set_saved (PfDocument *document, const PfProject *saved)
{
  PF_SHARE (document->saved, saved);
  g_clear_pointer (&document->merge_key, g_free);
}

gboolean
pf_document_is_modified (const PfDocument *document)
{
  return !pf_node_equal (document->saved, pf_document_get_project (document));
}

gsize
pf_document_get_history_bytes (const PfDocument *document)
{
  return document->history_bytes;
}
