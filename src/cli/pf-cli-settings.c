/* The export settings as options: the field label_prefix is --label-prefix, and a switch such as
 * --optimize also has --no-optimize. */
#include "pf-cli.h"

typedef struct
{
  const PfField *field;
  char *option, *text;
} Given;

static GArray *given;

static char *
option_name (const PfField *field)
{
  return g_strdelimit (g_strdup (field->key), "_", '-');
}

static gboolean
remember (const char *option, const char *text, gpointer data, GError **error)
{
  const gboolean negated = g_str_has_prefix (option, "--no-");
  g_autofree char *key = g_strdelimit (g_strdup (option + (negated ? 5 : 2)), "-", '_');
  const Given row = { pf_type_find_field (&pf_export_settings_type, key), g_strdup (option + 2),
                      g_strdup (text ?: (negated ? "0" : "1")) };

  g_array_append_val (given, row);
  return TRUE;
}

static void
add_option (GOptionGroup *group, const char *name, GOptionFlags flags, const char *help,
            const char *value)
{
  const GOptionEntry entries[] = {
    { g_intern_string (name), 0, (int) flags, G_OPTION_ARG_CALLBACK, remember, help,
      g_intern_string (value) },
    { 0 },
  };

  g_option_group_add_entries (group, entries);
}

GOptionGroup *
pf_cli_settings_group (void)
{
  GOptionGroup *group =
      g_option_group_new ("settings", _ ("Export settings (a switch also has a --no- form):"),
                          _ ("Show the export settings"), NULL, NULL);

  given = g_array_new (FALSE, FALSE, sizeof (Given));
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  for (const PfField *field = pf_export_settings_type.fields; field->key != NULL; field++)
    {
      g_autofree char *name = option_name (field);
      g_autofree char *negated = g_strconcat ("no-", name, NULL);
      g_autofree char *choices =
          field->kind == PF_FIELD_ENUM ? pf_cli_list_choices (field->choices, "|") : NULL;
      const char *value = field->kind == PF_FIELD_INT ? N_ ("N") : N_ ("NAME");

      if (field->label == NULL)
        continue;
      if (field->kind != PF_FIELD_BOOL)
        {
          add_option (group, name, G_OPTION_FLAG_FILENAME, field->label, choices ?: value);
          continue;
        }
      add_option (group, name, G_OPTION_FLAG_NO_ARG, field->label, NULL);
      add_option (group, negated, G_OPTION_FLAG_NO_ARG | G_OPTION_FLAG_HIDDEN, NULL, NULL);
    }
  return group;
}

static gboolean
apply (const Given *row, PfProject *project, GError **error)
{
  const PfField *field = row->field;
  PfExportSettings *settings = PF_EDIT (project->export);
  int32_t *number = &PF_FIELD_VALUE (int32_t, settings, field);

  switch (field->kind)
    {
    case PF_FIELD_STRING:
      pf_string_set (&PF_FIELD_VALUE (char *, settings, field), row->text);
      return pf_node_check (settings, NULL, error);
    case PF_FIELD_ENUM:
      return pf_cli_choice (row->option, row->text, field->choices, number, error);
    case PF_FIELD_ID:
      return pf_cli_find_wave (project, row->text, number, error);
    case PF_FIELD_BOOL:
      *number = *row->text == '1';
      return TRUE;
    default:
      return pf_cli_number (row->option, row->text, field->min, field->max, number, error);
    }
}

gboolean
pf_cli_settings_apply (PfProject *project, GError **error)
{
  for (guint i = 0; i < given->len; i++)
    if (!apply (&g_array_index (given, Given, i), project, error))
      return FALSE;
  return TRUE;
}
