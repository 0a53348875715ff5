/* Blocks of lines that are read again, or never: macros, repeats and remarks. */
#include "pf-asm-private.h"

#define MAX_ARGUMENTS 36
#define REPEAT_COST_BYTES 256 /* which allows a few hundred thousand repetitions */

typedef struct
{
  PfSpan items[MAX_ARGUMENTS];
  guint count;
} Arguments;

/* Moves past the line that closes a block, and gives the lines before it. */
static gboolean
take_block (PfAsmReader *reader, const char *opener, const char *closer, PfAsmSource *body,
            GError **error)
{
  PfAsmSource ahead = *reader->source;
  guint depth = 1;
  PfAsmLine line;
  PfSpan text;

  *body = ahead;
  while (pf_asm_next_line (&ahead, &text))
    {
      if (!pf_asm_spend (reader, text.end - text.at + PF_ASM_LINE_COST_BYTES, error))
        return FALSE;
      pf_asm_split_line (text, &line);
      depth += pf_span_is (line.operation, opener);
      if (pf_span_is (line.operation, closer) && --depth == 0)
        {
          body->rest.end = line.operation.at;
          *reader->source = ahead;
          return TRUE;
        }
    }
  return pf_fail (error, _ ("this “%s” does not end; add “%s”"), opener, closer);
}

gboolean
pf_asm_repeat (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  PfAsmValue count;
  PfAsmSource body;

  if (!pf_asm_read_operand (reader, line, &count, error)
      || !take_block (reader, "rept", "endr", &body, error))
    return FALSE;

  /* Charged in advance as well, so that a runaway count is refused before any of it is read. */
  const gsize each = MIN (body.rest.end - body.rest.at, 1 << 16) + REPEAT_COST_BYTES;

  if (!pf_asm_spend (reader,
                     MIN ((uint64_t) MAX (count.value, 0) * each, PF_ASSEMBLY_MAX_TEXT_BYTES + 1),
                     error))
    {
      reader->source->line = body.line;
      return FALSE;
    }

  const int32_t outer = reader->repetition;

  for (int32_t i = 0; i < count.value && !reader->is_leaving; i++)
    {
      reader->repetition = i;
      if (!pf_asm_read_source (reader, body, error))
        return FALSE;
    }
  reader->repetition = outer;
  return count.known || pf_asm_leave_hole (reader, error);
}

gboolean
pf_asm_skip_remark (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  PfAsmSource body;

  return take_block (reader, "rem", "erem", &body, error);
}

/* It is kept as a line that names its parameters, and then its body. */
gboolean
pf_asm_define_macro (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  PfSpan parameters = line->operands;
  const PfSpan name = pf_span_is_empty (line->label) ? pf_asm_take_name (&parameters) : line->label;
  PfAsmSource body;

  if (pf_span_is_empty (name))
    return pf_fail (error, _ ("the macro has no name; put one before “macro”"));
  if (!take_block (reader, "macro", "endm", &body, error))
    return FALSE;
  pf_span_skip_blanks (&parameters);

  GString *text = g_string_new_len (parameters.at, parameters.end - parameters.at);

  g_string_append_len (g_string_append_c (text, '\n'), body.rest.at, body.rest.end - body.rest.at);
  g_hash_table_insert (reader->macros, g_ascii_strdown (name.at, name.end - name.at),
                       g_string_free_to_bytes (text));
  return TRUE;
}

PfSpan
pf_asm_take_argument (PfSpan *span)
{
  const char *start = span->at;
  const char *closer =
      pf_span_peek (span, 0) == '<' ? memchr (start, '>', span->end - start) : NULL;
  int brackets = 0;
  char quote = '\0';

  if (closer != NULL)
    {
      span->at = closer + 1;
      return (PfSpan){ start + 1, closer };
    }
  for (; span->at < span->end; span->at++)
    {
      const char c = *span->at;

      if (c == quote)
        quote = '\0';
      else if (quote != '\0')
        continue;
      else if (c == '\'' || c == '"')
        quote = c;
      else if (brackets <= 0 && (c == ',' || c == ';' || pf_asm_is_blank (c)))
        break;
      else
        brackets += (c == '(') - (c == ')');
    }
  return (PfSpan){ start, span->at };
}

/* FALSE if there are too many. */
static gboolean
take_arguments (PfSpan *span, Arguments *arguments)
{
  const char *start = span->at;

  *arguments = (Arguments){ 0 };
  do
    {
      if (arguments->count == MAX_ARGUMENTS)
        return FALSE;
      arguments->items[arguments->count++] = pf_asm_take_argument (span);
    }
  while (pf_asm_take_comma (span));
  if (span->at == start)
    arguments->count = 0;
  return TRUE;
}

/* Takes the digit or the parameter's name that follows a backslash, and returns its place; or -1.
 */
static int
take_parameter (PfSpan *body, const Arguments *parameters)
{
  const char first = pf_span_peek (body, 0);
  gsize length = 0;

  if (first >= '1' && first <= '9')
    return *body->at++ - '1';
  while (g_ascii_isalnum (pf_span_peek (body, length)) || pf_span_peek (body, length) == '_')
    length++;
  for (guint i = 0; i < parameters->count && length > 0; i++)
    if ((gsize) (parameters->items[i].end - parameters->items[i].at) == length
        && g_ascii_strncasecmp (parameters->items[i].at, body->at, length) == 0)
      {
        body->at += length;
        return (int) i;
      }
  return -1;
}

static gboolean
substitute (PfAsmReader *reader, PfSpan macro, char size, const Arguments *arguments, GString *text,
            GError **error)
{
  PfSpan heading = { macro.at, memchr (macro.at, '\n', macro.end - macro.at) };
  PfSpan body = { heading.end + 1, macro.end };
  Arguments parameters;

  take_arguments (&heading, &parameters);
  while (!pf_span_is_empty (body))
    if (!pf_span_take (&body, '\\'))
      g_string_append_c (text, *body.at++);
    else if (pf_span_take (&body, '@'))
      g_string_append_printf (text, "_%06u", reader->expansions);
    else if (pf_span_take (&body, '0'))
      g_string_append_c (text, size);
    else
      {
        const int index = take_parameter (&body, &parameters);
        const PfSpan value =
            index >= 0 ? arguments->items[index] : (PfSpan){ body.at - 1, body.at };

        if (!pf_asm_spend (reader, value.end - value.at, error))
          return FALSE;
        g_string_append_len (text, value.at, value.end - value.at);
      }
  return TRUE;
}

gboolean
pf_asm_expand_macro (PfAsmReader *reader, PfAsmLine *line, GBytes *macro, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const int32_t outer_count = reader->argument_count;
  Arguments arguments;
  gsize length;
  const char *start = g_bytes_get_data (macro, &length);

  if (!take_arguments (&line->operands, &arguments))
    return pf_refuse (error, _ ("a macro takes at most %d arguments; remove some"), MAX_ARGUMENTS);
  reader->expansions++;
  if (!pf_asm_end_operands (reader, line->operands, error) || !pf_asm_spend (reader, length, error)
      || !substitute (reader, (PfSpan){ start, start + length }, line->size ?: 'w', &arguments,
                      text, error))
    return FALSE;

  const PfAsmSource expansion = {
    { text->str, text->str + text->len }, reader->source->path, reader->source->line, TRUE
  };

  reader->argument_count = (int32_t) arguments.count;
  if (!pf_asm_read_source (reader, expansion, error))
    return FALSE;
  reader->argument_count = outer_count;
  reader->is_leaving = FALSE;
  return TRUE;
}

gboolean
pf_asm_leave_macro (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  reader->is_leaving = TRUE;
  return reader->source->expanded || pf_fail (error, _ ("“mexit” is outside a macro; remove it"));
}
