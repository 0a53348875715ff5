/* One pass over the lines: conditions, repeats, macros and symbols. */
#include "pf-asm-private.h"
#include "pf-input.h"

#define LINE_COST_BYTES 16
#define MAX_MACRO_ARGUMENTS 9

typedef struct
{
  gboolean active;  /* lines are being read */
  gboolean decided; /* no later branch may be */
  guint line;
} Condition;

typedef struct
{
  Condition open[PF_ASSEMBLY_MAX_NESTING];
  guint count;
} Conditions;

/* The signs of its value that make each `if` true. */
static const struct
{
  const char *name;
  gboolean negative, zero, positive;
} comparisons[] = {
  { "if", TRUE, FALSE, TRUE },    { "ifne", TRUE, FALSE, TRUE }, { "ifeq", FALSE, TRUE, FALSE },
  { "ifgt", FALSE, FALSE, TRUE }, { "ifge", FALSE, TRUE, TRUE }, { "iflt", TRUE, FALSE, FALSE },
  { "ifle", TRUE, TRUE, FALSE },
};

static const char *const if_words[] = { "if",  "ifne", "ifeq",  "ifgt",   "ifge", "iflt", "ifle",
                                        "ifd", "ifnd", "ifdef", "ifndef", "ifc",  "ifnc", NULL };
static const char *const else_words[] = { "else", "elseif", NULL };
static const char *const endif_words[] = { "endif", "endc", NULL };

/* These speak to the linker or the printed listing, and change no data. */
static const char *const inert_words[] = { "xdef", "xref",   "public", "global",  "section",
                                           "data", "data_c", "code",   "code_c",  "text",
                                           "opt",  "list",   "nolist", "page",    "nopage",
                                           "ttl",  "idnt",   "output", "mc68000", NULL };

static gboolean read_source (PfAsmReader *reader, PfAsmSource source, GError **error);

static gboolean
is_one_of (PfSpan word, const char *const *words)
{
  for (; *words != NULL; words++)
    if (pf_span_is (word, *words))
      return TRUE;
  return FALSE;
}

gboolean
pf_asm_is_directive (PfSpan operation)
{
  static const char *const block_words[] = { "rept", "endr", "macro", "endm", NULL };

  return pf_asm_find_data_action (operation) != NULL || is_one_of (operation, if_words)
         || is_one_of (operation, else_words) || is_one_of (operation, endif_words)
         || is_one_of (operation, block_words);
}

gboolean
pf_asm_spend (PfAsmReader *reader, gsize text_bytes, GError **error)
{
  reader->text_bytes += text_bytes;
  return reader->text_bytes <= PF_ASSEMBLY_MAX_TEXT_BYTES
         || pf_refuse (error,
                       _ ("with its includes, macros and repeats the text is over the limit of %zu "
                          "MB; split it"),
                       PF_ASSEMBLY_MAX_TEXT_BYTES >> 20);
}

static gboolean
read_operand (PfAsmReader *reader, PfAsmLine *line, PfAsmValue *value, GError **error)
{
  return pf_asm_evaluate (reader, &line->operands, value, error)
         && pf_asm_end_operands (reader, line->operands, error);
}

static gboolean
test_condition (PfAsmReader *reader, PfAsmLine *line, PfAsmValue *truth, GError **error)
{
  const PfSpan word = line->operation;
  const gboolean is_elseif = pf_span_is (word, "elseif");

  for (gsize i = 0; i < G_N_ELEMENTS (comparisons); i++)
    if (is_elseif || pf_span_is (word, comparisons[i].name))
      {
        if (!read_operand (reader, line, truth, error))
          return FALSE;
        truth->value = (truth->value < 0 && comparisons[i].negative)
                       || (truth->value == 0 && comparisons[i].zero)
                       || (truth->value > 0 && comparisons[i].positive);
        return truth->known || pf_asm_leave_hole (reader, error);
      }
  if (pf_span_is (word, "ifc") || pf_span_is (word, "ifnc"))
    return pf_fail (error, _ ("comparing text is not supported; use “if” with a number"));

  const PfSpan name = pf_asm_take_name (&line->operands);
  const gboolean wanted = g_ascii_tolower (word.at[2]) == 'd';

  if (pf_span_is_empty (name))
    return pf_fail (error, _ ("the name of a symbol is missing; add it"));
  *truth = (PfAsmValue){ pf_asm_is_defined (reader, name) == wanted, TRUE };
  return TRUE;
}

static gboolean
enter_branch (PfAsmReader *reader, PfAsmLine *line, Condition *condition, GError **error)
{
  /* Devpac spells "else" as a bare "elseif". */
  const char next = pf_span_peek (&line->operands, 0);
  const gboolean is_else =
      pf_span_is (line->operation, "else")
      || (pf_span_is (line->operation, "elseif") && (next == '\0' || next == ';'));
  PfAsmValue truth = { TRUE, TRUE };

  if (!condition->decided && !is_else && !test_condition (reader, line, &truth, error))
    return FALSE;
  condition->active = !condition->decided && truth.known && truth.value;
  condition->decided |= !truth.known || truth.value;
  return TRUE;
}

static gboolean
is_active (const Conditions *conditions)
{
  return conditions->count == 0 || conditions->open[conditions->count - 1].active;
}

static gboolean
read_condition (PfAsmReader *reader, PfAsmLine *line, Conditions *conditions, GError **error)
{
  if (is_one_of (line->operation, if_words))
    {
      const Condition opened = { .decided = !is_active (conditions), .line = reader->source->line };

      if (conditions->count == PF_ASSEMBLY_MAX_NESTING)
        return pf_refuse (error,
                          _ ("conditions are nested more than %d deep; look for a missing “endif”"),
                          PF_ASSEMBLY_MAX_NESTING);
      conditions->open[conditions->count++] = opened;
    }
  if (conditions->count == 0)
    return pf_fail (error, _ ("there is no “if” before this line; add one, or remove the line"));
  if (!is_one_of (line->operation, endif_words))
    return enter_branch (reader, line, &conditions->open[conditions->count - 1], error);
  conditions->count--;
  return TRUE;
}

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
      if (!pf_asm_spend (reader, text.end - text.at + LINE_COST_BYTES, error))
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

static gboolean
read_repeat (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  PfAsmValue count;
  PfAsmSource body;

  if (!read_operand (reader, line, &count, error)
      || !pf_asm_spend (reader, (gsize) CLAMP (count.value, 0, 1 << 24) * LINE_COST_BYTES, error)
      || !take_block (reader, "rept", "endr", &body, error))
    return FALSE;
  for (int32_t i = 0; i < count.value; i++)
    if (!read_source (reader, body, error))
      return FALSE;
  return count.known || pf_asm_leave_hole (reader, error);
}

static gboolean
define_macro (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  const PfSpan name =
      pf_span_is_empty (line->label) ? pf_asm_take_name (&line->operands) : line->label;
  PfAsmSource body;

  if (pf_span_is_empty (name))
    return pf_fail (error, _ ("the macro has no name; put one before “macro”"));
  if (!take_block (reader, "macro", "endm", &body, error))
    return FALSE;
  g_hash_table_insert (reader->macros, g_ascii_strdown (name.at, name.end - name.at),
                       g_bytes_new (body.rest.at, body.rest.end - body.rest.at));
  return TRUE;
}

/* Up to a comma or a blank that is outside quotes and brackets. */
static PfSpan
take_argument (PfSpan *span)
{
  const char *start = span->at;
  int brackets = 0;
  char quote = '\0';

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

static gboolean
expand_macro (PfAsmReader *reader, PfAsmLine *line, GBytes *macro, GError **error)
{
  const char size = line->size != '\0' ? line->size : 'w';
  PfSpan arguments[MAX_MACRO_ARGUMENTS + 1] = { { &size, &size + 1 } };
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = 0;
  gsize length;
  const char *body = g_bytes_get_data (macro, &length);

  do
    arguments[++count] = take_argument (&line->operands);
  while (count < MAX_MACRO_ARGUMENTS && pf_asm_take_comma (&line->operands));
  if (!pf_asm_end_operands (reader, line->operands, error) || !pf_asm_spend (reader, length, error))
    return FALSE;
  reader->expansions++;
  for (gsize i = 0; i < length; i++)
    {
      const char next = body[i] == '\\' && i + 1 < length ? body[i + 1] : '\0';

      if (next == '@')
        g_string_append_printf (text, "_%06u", reader->expansions);
      else if (g_ascii_isdigit (next))
        {
          const PfSpan argument = arguments[next - '0'];

          if (!pf_asm_spend (reader, argument.end - argument.at, error))
            return FALSE;
          g_string_append_len (text, argument.at, argument.end - argument.at);
        }
      else
        g_string_append_c (text, body[i]);
      i += next == '@' || g_ascii_isdigit (next);
    }
  return read_source (
      reader,
      (PfAsmSource){
          { text->str, text->str + text->len }, reader->source->path, reader->source->line, TRUE },
      error);
}

static gboolean
read_assignment (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  PfAsmValue value;

  if (pf_span_is_empty (line->label))
    return pf_fail (error, _ ("the name of a symbol is missing; add it"));
  /* "=" is "equ" to vasm and "set" to asm68k; a file that suits either reads the same as "set". */
  return read_operand (reader, line, &value, error)
         && pf_asm_define (reader, line->label, value, !pf_span_is (line->operation, "equ"), error);
}

static gboolean
fail_unknown (PfSpan text, GError **error)
{
  g_autofree char *quoted = pf_asm_quote (text);

  return pf_fail (error,
                  _ ("“%s” is not a data directive or a macro; correct it, or put “;” before it if "
                     "it is a comment or code"),
                  quoted);
}

static gboolean
read_other (PfAsmReader *reader, PfAsmLine *line, GError **error)
{
  const PfSpan word = line->operation;
  g_autofree char *name = g_ascii_strdown (word.at, word.end - word.at);
  GBytes *macro = g_hash_table_lookup (reader->macros, name);

  if (macro != NULL)
    return expand_macro (reader, line, macro, error);
  if (pf_span_is (word, "rept"))
    return read_repeat (reader, line, error);
  if (pf_span_is (word, "end"))
    reader->source->rest.at = reader->source->rest.end;
  else if (pf_span_is (word, "org"))
    return reader->out->growing->len == 0
           || pf_fail (error, _ ("“org” after data would leave a gap of unknown content; remove "
                                 "it, or split the file there"));
  else if (!is_one_of (word, inert_words))
    return fail_unknown ((PfSpan){ word.at, line->operands.end }, error);
  return TRUE;
}

static gboolean
read_line (PfAsmReader *reader, PfSpan text, Conditions *conditions, GError **error)
{
  static const char *const assignment_words[] = { "equ", "=", "set", NULL };
  PfAsmLine line;
  const gboolean understood = pf_asm_split_line (text, &line);
  const PfSpan word = line.operation;

  if (is_active (conditions))
    {
      if (!understood)
        return fail_unknown (text, error);
      if (is_one_of (word, assignment_words))
        return read_assignment (reader, &line, error);
      if (pf_span_is (word, "macro"))
        return define_macro (reader, &line, error);
      if (!pf_span_is_empty (line.label) && !pf_span_is (word, "rs")
          && !pf_asm_define_label (reader, line.label, error))
        return FALSE;

      const PfAsmAction action = pf_asm_find_data_action (word);

      if (action != NULL)
        return action (reader, &line, error);
    }
  if (is_one_of (word, if_words) || is_one_of (word, else_words) || is_one_of (word, endif_words))
    return read_condition (reader, &line, conditions, error);
  return !is_active (conditions) || pf_span_is_empty (word) || read_other (reader, &line, error);
}

static gboolean
read_lines (PfAsmReader *reader, GError **error)
{
  Conditions conditions = { .count = 0 };
  PfSpan text;

  while (pf_asm_next_line (reader->source, &text))
    {
      if (memchr (text.at, '\0', text.end - text.at) != NULL)
        return pf_fail (error,
                        _ ("this is not plain text; if it is assembly, save it as UTF-8 or ASCII"));
      if (!pf_asm_spend (reader, text.end - text.at + LINE_COST_BYTES, error)
          || !read_line (reader, text, &conditions, error))
        return FALSE;
    }
  if (conditions.count == 0)
    return TRUE;
  reader->source->line = conditions.open[conditions.count - 1].line;
  return pf_fail (error, _ ("this “%s” does not end; add “%s”"), "if", "endif");
}

static gboolean
read_source (PfAsmReader *reader, PfAsmSource source, GError **error)
{
  PfAsmSource *outer = reader->source;
  const guint depth = reader->depth;

  if (depth > PF_ASSEMBLY_MAX_NESTING)
    return pf_refuse (error,
                      _ ("includes, macros and repeats are nested more than %d deep; look for one "
                         "that uses itself"),
                      PF_ASSEMBLY_MAX_NESTING);
  reader->source = &source;
  reader->depth++;

  const gboolean done = read_lines (reader, error);

  /* After an error the depth stays, so only the innermost source gives its place. */
  if (done)
    reader->depth--;
  else if (reader->depth == depth + 1)
    pf_error_place (error, source.path, source.line);
  reader->source = outer;
  return done;
}

gboolean
pf_asm_read_file (PfAsmReader *reader, GBytes *text, const char *path, GError **error)
{
  gsize length;
  const char *start = pf_input_text (text, &length);

  return read_source (reader,
                      (PfAsmSource){ { start, start + length },
                                     g_string_chunk_insert_const (reader->out->strings, path) },
                      error);
}
