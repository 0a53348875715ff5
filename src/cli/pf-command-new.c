#include "pf-cli.h"

static char *target, *preset_id, *output;

static gboolean
find_preset (const PfMachine *machine, const PfPreset **preset, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (*preset = machine->presets; (*preset)->id != NULL; (*preset)++)
    {
      if (preset_id == NULL || g_ascii_strcasecmp ((*preset)->id, preset_id) == 0)
        return TRUE;
      g_string_append_printf (ids, ids->len > 0 ? ", %s" : "%s", (*preset)->id);
    }
  return pf_misuse (error, _ ("--%s cannot be “%s”; choose from %s"), "preset", preset_id,
                    ids->str);
}

static gboolean
run (char **files, GError **error)
{
  const PfMachine *machine = NULL;
  const PfPreset *preset;

  if (target == NULL)
    return pf_misuse (error, _ ("say which machine, with --target"));
  if (!pf_cli_machine (target, &machine, error) || !find_preset (machine, &preset, error)
      || !pf_cli_check_output (output, NULL, error))
    return FALSE;

  g_autoptr (PfProject) project = pf_project_new_from_preset (machine, preset);

  return pf_cli_save_new (project, output, error);
}

const PfCommand pf_command_new = {
  .name = "new",
  .parameters = N_ ("--target MACHINE -o PROJECT"),
  .summary = N_ ("Make a project with one empty scene"),
  .examples = "  playfield-cli new --target amiga -o level.playfield\n"
              "  playfield-cli new --target megadrive --preset street -o town.playfield\n",
  .options =
      (const GOptionEntry[]){
          PF_OPTION ("target", 0, target, "amiga|megadrive", N_ ("The machine")),
          PF_OPTION ("preset", 0, preset_id, N_ ("NAME"), N_ ("The kind of scene to start with")),
          PF_OPTION ("output", 'o', output, N_ ("PROJECT"), N_ ("The project to write")),
          { 0 },
      },
  .run = run,
};
