#include "pf-runtime.h"

static const PfRuntimeFile *
find_file (const char *stem, const char *extension)
{
  g_autofree char *name = g_strconcat (stem, extension, NULL);

  for (const PfRuntimeFile *file = pf_runtime_files; file->name != NULL; file++)
    if (g_str_equal (file->name, name))
      return file;
  g_error ("%s is not part of the runtime", name);
}

GBytes *
pf_runtime_binary (const char *program)
{
  const PfRuntimeFile *file = find_file (program, ".bin");

  return g_bytes_new_static (file->data, file->size);
}

uint32_t
pf_runtime_symbol (const char *program, const char *symbol)
{
  const gsize length = strlen (symbol);

  /* Each line is "NAME TYPE HEX". */
  for (const char *line = (const char *) find_file (program, ".sym")->data; *line != '\0';
       line = strchr (line, '\n') + 1)
    if (strncmp (line, symbol, length) == 0 && line[length] == ' ')
      return (uint32_t) g_ascii_strtoull (line + length + strlen (" t "), NULL, 16);
  g_error ("%s has no symbol %s", program, symbol);
}

const char *
pf_runtime_text (const char *name)
{
  return (const char *) find_file (name, ".s")->data;
}
