#include "pf-input.h"

#include "pf-error.h"

#include <glib/gi18n.h>

static gboolean
check_file (GFile *file, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "standard::type,standard::size", G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (info == NULL)
    return pf_fail (error, _ ("cannot find this file; check its name and folder"));
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return pf_fail (error, _ ("this is a folder or a device; name a file instead"));
  if ((gsize) g_file_info_get_size (info) > PF_MAX_FILE_BYTES)
    return pf_refuse (error, _ ("the file is over the limit of %zu MB; split it"),
                      PF_MAX_FILE_BYTES >> 20);
  return TRUE;
}

GBytes *
pf_input_read (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GBytes *bytes = check_file (file, error) ? g_file_load_bytes (file, NULL, NULL, error) : NULL;

  if (bytes == NULL)
    pf_error_place (error, path, 0);
  return bytes;
}

static gboolean
read_to_end (GInputStream *stream, GByteArray *out, gsize max_bytes, GError **error)
{
  uint8_t block[16384];
  gssize count;

  while ((count = g_input_stream_read (stream, block, sizeof block, NULL, NULL)) > 0)
    {
      if (out->len + (gsize) count > max_bytes)
        return pf_refuse (error,
                          _ ("the compressed data unpacks to more than the %zu bytes allowed here; "
                             "check its stated size, or split the file"),
                          max_bytes);
      g_byte_array_append (out, block, (guint) count);
    }
  return count == 0
         || pf_fail (error, _ ("the compressed data is damaged or cut short; save the file again "
                               "from the program that made it"));
}

GBytes *
pf_input_inflate (GBytes *packed, GZlibCompressorFormat format, gsize max_bytes, GError **error)
{
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (format);
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (packed);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (source, G_CONVERTER (zlib));
  g_autoptr (GByteArray) out = g_byte_array_new ();

  if (!read_to_end (stream, out, max_bytes, error))
    return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&out));
}

const char *
pf_input_text (GBytes *bytes, gsize *length)
{
  const char *text = g_bytes_get_data (bytes, length);

  if (*length >= 3 && memcmp (text, "\xEF\xBB\xBF", 3) == 0)
    {
      *length -= 3;
      return text + 3;
    }
  return *length > 0 ? text : "";
}
