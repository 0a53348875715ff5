#include "pf-step-text.h"

#include "pf-error.h"

#include <glib/gi18n.h>

char *
pf_step_numbers_to_text (const PfStep *step)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; step->kind == PF_STEP_OFFSETS && i + 1 < step->offsets.len; i += 2)
    g_string_append_printf (text, "%d,%d  ", step->offsets.values[i], step->offsets.values[i + 1]);
  for (guint i = 0; step->kind == PF_STEP_WORDS && i < step->words.len; i++)
    g_string_append_printf (text, "$%04X ", step->words.values[i]);
  return g_strchomp (g_string_free (text, FALSE));
}

gboolean
pf_step_numbers_from_text (PfStep *step, const char *text, GError **error)
{
  const gboolean is_words = step->kind == PF_STEP_WORDS;
  g_auto (GStrv) parts = g_strsplit_set (text, " \t\r\n,;", 0);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (int32_t));

  for (char **part = parts; *part != NULL; part++)
    {
      gint64 value;

      if (**part == '\0')
        continue;
      if (is_words
          && !g_ascii_string_to_signed (*part + (**part == '$'), 16, 0, UINT16_MAX, &value, NULL))
        return pf_fail (error, _ ("“%s” is not a word; write one from $0000 to $FFFF"), *part);
      if (!is_words && !g_ascii_string_to_signed (*part, 10, INT8_MIN, INT8_MAX, &value, NULL))
        return pf_fail (error, _ ("“%s” is not an offset; write a whole number from -128 to 127"),
                        *part);

      const int32_t number = (int32_t) value;

      g_array_append_val (numbers, number);
    }
  if (!is_words && numbers->len % 2 != 0)
    return pf_fail (error, _ ("offsets come in pairs; add or remove a number"));
  pf_numbers_set (is_words ? &step->words : &step->offsets, (int32_t *) numbers->data,
                  numbers->len);
  return TRUE;
}
