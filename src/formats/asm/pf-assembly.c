/* Repeats the pass until every symbol has settled, and answers questions about the result. */
#include "pf-asm-private.h"
#include "pf-input.h"

#define MAX_PASSES 32

static PfAssembly *
assembly_new (const char *path)
{
  PfAssembly *assembly = g_new0 (PfAssembly, 1);

  assembly->growing = g_byte_array_sized_new (4096);
  assembly->strings = g_string_chunk_new (4096);
  assembly->symbols = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  assembly->folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  assembly->labels = g_array_new (FALSE, FALSE, sizeof (PfAssemblyLabel));
  assembly->origins = g_array_new (FALSE, FALSE, sizeof (PfAsmMark));
  assembly->references = g_array_new (FALSE, FALSE, sizeof (PfAsmMark));
  assembly->holes = g_array_new (FALSE, FALSE, sizeof (PfAsmMark));
  assembly->path = g_string_chunk_insert_const (assembly->strings, path);
  return assembly;
}

void
pf_assembly_free (PfAssembly *assembly)
{
  if (assembly == NULL)
    return;
  g_clear_pointer (&assembly->growing, g_byte_array_unref);
  g_clear_pointer (&assembly->bytes, g_bytes_unref);
  g_hash_table_unref (assembly->symbols);
  g_hash_table_unref (assembly->folded);
  g_array_unref (assembly->labels);
  g_array_unref (assembly->origins);
  g_array_unref (assembly->references);
  g_array_unref (assembly->holes);
  g_string_chunk_free (assembly->strings);
  g_free (assembly);
}

static void
reader_clear (PfAsmReader *reader)
{
  pf_assembly_free (reader->out);
  g_hash_table_unref (reader->macros);
  g_ptr_array_unref (reader->folders);
  g_free (reader->doubt);
  g_free (reader->first_doubt);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PfAsmReader, reader_clear)

static GHashTable *
bytes_table_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
}

static gboolean
has_settled (const PfAsmReader *reader)
{
  GHashTableIter iter;
  gpointer name, data;

  if (!reader->looked_ahead)
    return TRUE;
  if (reader->previous == NULL
      || g_hash_table_size (reader->previous->symbols) != g_hash_table_size (reader->out->symbols))
    return FALSE;
  g_hash_table_iter_init (&iter, reader->out->symbols);
  while (g_hash_table_iter_next (&iter, &name, &data))
    {
      const PfAsmSymbol *now = data,
                        *before = g_hash_table_lookup (reader->previous->symbols, name);

      if (before == NULL || before->value.known != now->value.known
          || before->value.value != now->value.value)
        return FALSE;
    }
  return TRUE;
}

/* Games are built from their top folder, so includes are also sought above the file. */
static gboolean
read_roots (PfAsmReader *reader, const char *const *paths, GError **error)
{
  for (; *paths != NULL; paths++)
    {
      char *folder = g_path_get_dirname (*paths);

      g_ptr_array_set_size (reader->folders, 0);
      g_ptr_array_add (reader->folders, folder);
      g_ptr_array_add (reader->folders, g_build_filename (folder, "..", NULL));
      g_ptr_array_add (reader->folders, g_build_filename (folder, "..", "..", NULL));
      if (!pf_asm_read_file (reader, g_hash_table_lookup (reader->files, *paths), *paths, error))
        return FALSE;
    }
  return TRUE;
}

static PfAssembly *
assemble (const char *const *paths, GHashTable *files, gboolean partial, GError **error)
{
  g_autoptr (PfAssembly) previous = NULL;
  gsize all_text_bytes = 0;

  for (guint pass = 0; pass < MAX_PASSES && all_text_bytes <= 2 * PF_ASSEMBLY_MAX_TEXT_BYTES;
       pass++)
    {
      g_auto (PfAsmReader) reader = { .out = assembly_new (paths[0]),
                                      .previous = previous,
                                      .partial = partial,
                                      .scope = "",
                                      .repetition = -1,
                                      .macros = bytes_table_new (),
                                      .folders = g_ptr_array_new_with_free_func (g_free),
                                      .files = files };

      if (!read_roots (&reader, paths, error))
        return NULL;
      if (has_settled (&reader))
        {
          if (reader.first_doubt != NULL && !partial)
            {
              g_set_error_literal (error, PF_ERROR, PF_ERROR_INVALID, reader.first_doubt);
              return NULL;
            }
          reader.out->bytes = g_byte_array_free_to_bytes (g_steal_pointer (&reader.out->growing));
          return g_steal_pointer (&reader.out);
        }
      all_text_bytes += reader.text_bytes + reader.out->growing->len;
      pf_assembly_free (previous);
      previous = g_steal_pointer (&reader.out);
    }
  g_set_error (
      error, PF_ERROR, PF_ERROR_LIMIT,
      _ ("the symbols depend on one another and do not settle; define each before it is used"));
  pf_error_place (error, paths[0], 0);
  return NULL;
}

static PfAssembly *
parse (GBytes *text, const char *path, gboolean partial, GError **error)
{
  g_autoptr (GHashTable) files = bytes_table_new ();

  g_hash_table_insert (files, g_strdup (path), g_bytes_ref (text));
  return assemble ((const char *[]){ path, NULL }, files, partial, error);
}

PfAssembly *
pf_assembly_parse (GBytes *text, const char *path, GError **error)
{
  return parse (text, path, FALSE, error);
}

PfAssembly *
pf_assembly_parse_part (GBytes *text, const char *path, GError **error)
{
  return parse (text, path, TRUE, error);
}

PfAssembly *
pf_assembly_read (const char *path, GError **error)
{
  g_autoptr (GBytes) text = pf_input_read (path, error);

  return text != NULL ? pf_assembly_parse (text, path, error) : NULL;
}

PfAssembly *
pf_assembly_read_part (const char *const *paths, GError **error)
{
  g_autoptr (GHashTable) files = bytes_table_new ();

  for (const char *const *path = paths; *path != NULL; path++)
    {
      GBytes *text = pf_input_read (*path, error);

      if (text == NULL)
        return NULL;
      g_hash_table_insert (files, g_strdup (*path), text);
    }
  return assemble (paths, files, TRUE, error);
}

GBytes *
pf_assembly_bytes (const PfAssembly *assembly)
{
  return assembly->bytes;
}

const PfAssemblyLabel *
pf_assembly_labels (const PfAssembly *assembly, guint *count)
{
  *count = assembly->labels->len;
  return (const PfAssemblyLabel *) assembly->labels->data;
}

static gsize
mark_offset (const GArray *marks, guint index)
{
  return g_array_index (marks, PfAsmMark, index).offset;
}

static gsize
label_offset (const GArray *labels, guint index)
{
  return g_array_index (labels, PfAssemblyLabel, index).offset;
}

/* How many elements start at or before @offset. */
static guint
count_up_to (const GArray *array, gsize (*offset_of) (const GArray *, guint), gsize offset)
{
  guint low = 0, high = array->len;

  while (low < high)
    {
      const guint middle = low + (high - low) / 2;

      if (offset_of (array, middle) <= offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static const PfAsmMark *
mark_before (const GArray *marks, gsize offset)
{
  const guint count = count_up_to (marks, mark_offset, offset);

  return count > 0 ? &g_array_index (marks, PfAsmMark, count - 1) : NULL;
}

const char *
pf_assembly_label_at (const PfAssembly *assembly, gsize offset)
{
  const guint count = count_up_to (assembly->labels, label_offset, offset);

  if (count == 0 || label_offset (assembly->labels, count - 1) != offset)
    return NULL;
  return g_array_index (assembly->labels, PfAssemblyLabel, count - 1).name;
}

gsize
pf_assembly_next_label (const PfAssembly *assembly, gsize offset)
{
  for (guint i = count_up_to (assembly->labels, label_offset, offset); i < assembly->labels->len;
       i++)
    if (!g_array_index (assembly->labels, PfAssemblyLabel, i).is_local)
      return label_offset (assembly->labels, i);
  return g_bytes_get_size (assembly->bytes);
}

const char *
pf_assembly_symbol_at (const PfAssembly *assembly, gsize offset)
{
  const PfAsmMark *mark = mark_before (assembly->references, offset);

  return mark != NULL && mark->offset == offset ? mark->text : NULL;
}

gboolean
pf_assembly_lookup (const PfAssembly *assembly, const char *name, uint32_t *value)
{
  g_autofree char *folded = g_ascii_strdown (name, -1);
  const PfAsmSymbol *symbol = g_hash_table_lookup (assembly->symbols, name);

  if (symbol == NULL)
    symbol = g_hash_table_lookup (assembly->folded, folded);
  if (symbol == NULL || !symbol->value.known)
    return FALSE;
  *value = (uint32_t) symbol->value.value;
  return TRUE;
}

const char *
pf_assembly_locate (const PfAssembly *assembly, gsize offset, guint *line)
{
  const PfAsmMark *origin = mark_before (assembly->origins, offset);

  *line = origin != NULL ? origin->number : 1;
  return origin != NULL ? origin->text : assembly->path;
}

void
pf_assembly_place_error (const PfAssembly *assembly, gsize offset, GError **error)
{
  guint line;
  const char *path = pf_assembly_locate (assembly, offset, &line);

  pf_error_place (error, path, line);
}

PfWidth
pf_assembly_width_at (const PfAssembly *assembly, gsize offset)
{
  const PfAsmMark *origin = mark_before (assembly->origins, offset);

  return origin != NULL ? origin->width : PF_BYTE;
}

gboolean
pf_assembly_check_range (const PfAssembly *assembly, gsize offset, gsize length, GError **error)
{
  const PfAsmMark *hole = length > 0 ? mark_before (assembly->holes, offset + length - 1) : NULL;

  return hole == NULL || hole->offset + hole->number <= offset || pf_fail (error, "%s", hole->text);
}
