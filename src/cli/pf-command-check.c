#include "pf-cli.h"
#include "pf-compile.h"

static gboolean
run (char **files, GError **error)
{
  g_autoptr (PfProject) project = pf_cli_load (files[0], error);

  if (project == NULL)
    return FALSE;

  g_autoptr (PfProblems) problems = pf_project_check (project);

  for (guint i = 0; i < problems->len; i++)
    {
      const PfProblem *problem = problems->pdata[i];

      fprintf (stderr, "%s: %s: %s [%s]\n", files[0],
               problem->severity == PF_OVER_LIMIT ? _ ("error") : _ ("warning"), problem->message,
               problem->code);
    }
  return problems->len == 0
         || pf_fail (error, ngettext ("%s: %u problem", "%s: %u problems", problems->len), files[0],
                     problems->len);
}

const PfCommand pf_command_check = {
  .name = "check",
  .parameters = N_ ("PROJECT"),
  .summary = N_ ("List a project's problems, and fail if there are any"),
  .examples = "  playfield-cli check game.playfield\n",
  .min_files = 1,
  .max_files = 1,
  .options = (const GOptionEntry[]){ { 0 } },
  .run = run,
};
