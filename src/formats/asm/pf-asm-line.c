/* Cuts text into lines, and a line into its label, operation and operands. */
#include "pf-asm-private.h"

#define MAX_QUOTED_BYTES 60

gboolean
pf_asm_next_line (PfAsmSource *source, PfSpan *text)
{
  PfSpan *rest = &source->rest;

  if (pf_span_is_empty (*rest))
    return FALSE;
  text->at = rest->at;
  while (rest->at < rest->end && *rest->at != '\n' && *rest->at != '\r')
    rest->at++;
  text->end = rest->at;
  pf_span_take (rest, '\r');
  pf_span_take (rest, '\n');
  source->line += !source->expanded;
  return TRUE;
}

static gboolean
starts_name (char c)
{
  return g_ascii_isalpha (c) || c == '_' || c == '.' || c == '@' || (guchar) c >= 0x80;
}

/* A local label may end with a dollar sign, and is then often a number. */
PfSpan
pf_asm_take_name (PfSpan *span)
{
  const char *start = span->at;
  gsize digits = 0;

  while (g_ascii_isdigit (pf_span_peek (span, digits)))
    digits++;
  if (digits > 0 ? pf_span_peek (span, digits) == '$' : starts_name (pf_span_peek (span, 0)))
    {
      while (starts_name (pf_span_peek (span, 0)) || g_ascii_isdigit (pf_span_peek (span, 0)))
        span->at++;
      pf_span_take (span, '$');
    }
  return (PfSpan){ start, span->at };
}

gboolean
pf_asm_take_string (PfSpan *span, GString *text, GError **error)
{
  const char quote = *span->at++;

  while (!pf_span_is_empty (*span))
    {
      const char c = *span->at++;

      if (c == quote && !pf_span_take (span, quote))
        return TRUE;
      g_string_append_c (text, c);
    }
  return pf_fail (error, _ ("the quoted text does not end; add the closing %c"), quote);
}

gboolean
pf_asm_take_comma (PfSpan *span)
{
  if (!pf_span_take (span, ','))
    return FALSE;
  pf_span_skip_blanks (span);
  return TRUE;
}

char *
pf_asm_quote (PfSpan span)
{
  g_autofree char *cut = g_strndup (span.at, MIN (span.end - span.at, MAX_QUOTED_BYTES));

  for (char *at = cut; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  return g_utf8_make_valid (g_strstrip (cut), -1);
}

static gboolean
is_comment (PfSpan text)
{
  return pf_span_is_empty (text) || *text.at == ';' || *text.at == '*';
}

static PfSpan
without_size (PfSpan word)
{
  if (word.end - word.at > 2 && word.end[-2] == '.')
    word.end -= 2;
  return word;
}

/* A word in the first column is a label, unless it is a directive that has lost its indent. */
static gboolean
is_label (PfSpan word, PfSpan rest)
{
  pf_span_skip_blanks (&rest);

  const gboolean is_setting =
      !is_comment (rest) && (pf_span_is (word, "org") || pf_span_is (word, "xdef"));

  if (!is_setting && !pf_asm_is_directive (without_size (word)))
    return TRUE;

  const PfSpan next = without_size (pf_asm_take_name (&rest));

  return pf_span_peek (&rest, 0) == '=' || pf_asm_is_directive (next) || pf_span_is (next, "equ");
}

gboolean
pf_asm_split_line (PfSpan text, PfAsmLine *line)
{
  const gboolean indented = pf_asm_is_blank (pf_span_peek (&text, 0));

  pf_span_skip_blanks (&text);
  *line = (PfAsmLine){ .operands = { text.end, text.end } };

  PfSpan after = text;
  const PfSpan word = pf_asm_take_name (&after);
  PfSpan ahead = after;

  pf_span_skip_blanks (&ahead);
  if (!pf_span_is_empty (word)
      && (pf_span_peek (&after, 0) == ':' || pf_span_peek (&ahead, 0) == '='
          || pf_span_is (pf_asm_take_name (&ahead), "equ")
          || (!indented && is_label (word, after))))
    {
      line->label = word;
      text = after;
      pf_span_take (&text, ':');
      pf_span_take (&text, ':');
      pf_span_skip_blanks (&text);
    }
  if (is_comment (text))
    return TRUE;
  if (pf_span_take (&text, '='))
    line->operation = (PfSpan){ text.at - 1, text.at };
  else
    {
      const PfSpan operation = pf_asm_take_name (&text);

      line->operation = without_size (operation);
      if (line->operation.end != operation.end)
        line->size = g_ascii_tolower (operation.end[-1]);
    }
  pf_span_skip_blanks (&text);
  line->operands = text;
  return !pf_span_is_empty (line->operation);
}
