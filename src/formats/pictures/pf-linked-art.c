#include "pf-linked-art.h"

#include "pf-error.h"
#include "pf-formats.h"
#include "pf-linked-sheet.h"
#include "pf-sprite-import.h"

#include <glib/gi18n.h>

static const PfLink **
link_of (gconstpointer item)
{
  return &PF_FIELD_VALUE (const PfLink *, item,
                          pf_type_find_field (((const PfNode *) item)->type, "link"));
}

GStrv
pf_linked_art_paths (const PfProject *project)
{
  const PfList *lists[] = { &project->tilesets, &project->sprites };
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    PF_LIST_FOR_EACH (PfItem, item, lists[i])
      if (*link_of (item) != NULL && g_hash_table_add (seen, (*link_of (item))->path))
        g_strv_builder_add (paths, (*link_of (item))->path);
  return g_strv_builder_end (paths);
}

static gboolean
reload_item (PfImport *import, PfProject *project, PfItem *item, GError **error)
{
  if (item->node.type == &pf_tileset_type)
    return pf_linked_sheet_reload (import, project, (PfTileset *) item, error);

  g_autoptr (PfArtFile) art = pf_art_file_decode (import->bytes, error);
  PfImport quiet = { import->path, import->bytes };

  if (art == NULL || !pf_reload_sprite (&quiet, project, (PfSprite *) item, art, error))
    return FALSE;
  pf_import_note (import, _ ("“%s” was reloaded."), item->name);
  return TRUE;
}

static gboolean
reload_file (PfProject *project, const char *path, GPtrArray *notes, GError **error)
{
  PfList *lists[] = { &project->tilesets, &project->sprites };
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) bytes = pf_format_read (path, &cause);
  PfImport import = { path, bytes, .notes = notes };

  if (bytes == NULL)
    {
      pf_import_note (&import, _ ("The linked art stays as it was. %s"), cause->message);
      return TRUE;
    }

  g_autofree char *checksum = pf_link_checksum (bytes);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint index = 0; index < lists[i]->len; index++)
      {
        const PfLink *link = *link_of (pf_list_get (lists[i], index));

        if (link == NULL || !g_str_equal (link->path, path)
            || g_str_equal (link->checksum, checksum))
          continue;

        PfItem *item = pf_list_edit (lists[i], index);

        if (!reload_item (&import, project, item, error))
          {
            pf_error_place (error, path, 0);
            return FALSE;
          }
        pf_string_set (&((PfLink *) PF_EDIT (*link_of (item)))->checksum, checksum);
      }
  return TRUE;
}

gboolean
pf_linked_art_reload (PfProject *project, const char *path, GPtrArray *notes, GError **error)
{
  g_auto (GStrv) paths = pf_linked_art_paths (project);

  for (guint i = 0; paths[i] != NULL; i++)
    if ((path == NULL || g_str_equal (path, paths[i]))
        && !reload_file (project, paths[i], notes, error))
      return FALSE;
  return TRUE;
}
